"""What to say, given the belief: hand-crafted, by a grid of points, or by a network."""
