"""Webhooks: what a change has to tell, how it is worded and stored, and how it is sent."""
