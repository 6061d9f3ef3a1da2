"""Turns an organiser's colour, description and logo into what is shown. Libraries load on first use."""
