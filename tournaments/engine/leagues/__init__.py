"""What a league works out: ratings, series tables, promotion and fixture nights."""
