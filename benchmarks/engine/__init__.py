"""The engine beside scikit-learn, LightGBM and YDF: `python -m benchmarks.engine [row ...]`."""
