"""One adapter for each game, between its rules and an event. A host returns values and never writes."""
