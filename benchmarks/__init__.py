"""Speed, measured beside other libraries. Nothing here is a test."""
