"""The `cupboard` command line."""
