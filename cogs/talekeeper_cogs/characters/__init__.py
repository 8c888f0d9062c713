"""`/character`, and finding the Character that a player means."""
