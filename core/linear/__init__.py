"""Linear models: least squares, the loss surface, gradient descent and logistic regression."""
