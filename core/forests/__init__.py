"""Random forests: bagging, votes and cross-validated search."""
