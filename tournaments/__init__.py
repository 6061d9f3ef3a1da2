"""The Django app: events, their matches, and every door onto them."""
