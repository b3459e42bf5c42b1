"""A class of learners on one server: `python -m benchmarks.load`."""
