"""What the games and the tournaments both need: refusals, text, options and chance."""
