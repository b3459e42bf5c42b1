"""Choosing, reading and describing a table."""
