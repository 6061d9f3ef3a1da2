"""Results, ties and points, and what follows from them."""
