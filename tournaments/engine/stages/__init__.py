"""What a stage is: its kind, how it gets its entrants, and the places that it gives them."""
