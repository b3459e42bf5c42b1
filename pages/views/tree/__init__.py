"""The views of /tree, and the tree picture that other pages use too."""
