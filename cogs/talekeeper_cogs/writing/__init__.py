"""Players' own words: `/narrate`, `/say`, Tell it, `/passage` and recording."""
