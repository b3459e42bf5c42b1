"""The views of /regression: least squares on several features."""
