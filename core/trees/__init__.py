"""Decision trees: impurity, growth, explanation and pruning."""
