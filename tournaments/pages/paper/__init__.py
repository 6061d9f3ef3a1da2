"""What an event prints: its bracket, pairings, result slips and tiles."""
