"""From a file to a Table: bytes -> a grid of text -> header and body -> typed columns."""
