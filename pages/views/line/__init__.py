"""One line through two columns."""
