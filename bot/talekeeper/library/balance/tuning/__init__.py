"""Finds the rounds, Setbacks and Thresholds at which sensible play wins a Goal as often as it should."""
