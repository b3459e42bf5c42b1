"""The views of /forest."""
