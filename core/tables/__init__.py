"""From a file's bytes to a typed Table, and from a Table to a Dataset."""
