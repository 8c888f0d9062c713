"""Makes a playable Goal of a player's sentence."""
