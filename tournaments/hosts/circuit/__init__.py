"""What the games with tiles, fixed rounds, a stand-in and a final between the best two have in common."""
