"""Game rules. Nothing here imports Django or `tournaments`."""
