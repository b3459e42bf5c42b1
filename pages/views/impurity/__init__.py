"""The views of the impurity page."""
