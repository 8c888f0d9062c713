"""`/cast`, and the lobby's three questions."""
