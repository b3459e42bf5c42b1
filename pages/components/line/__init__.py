"""A line to drag, beside a panel about it: its loss, its errors, a prediction or its descent."""
