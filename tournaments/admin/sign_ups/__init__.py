"""The organiser's pages for a sign-up. Each serves an event and a league alike."""
