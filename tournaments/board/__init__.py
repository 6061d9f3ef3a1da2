"""The public documents, and their cache."""
