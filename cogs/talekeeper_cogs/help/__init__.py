"""`/help`, and its lessons."""
