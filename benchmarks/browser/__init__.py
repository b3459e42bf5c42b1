"""The app as a visitor feels it, in Chromium: `python -m benchmarks.browser`."""
