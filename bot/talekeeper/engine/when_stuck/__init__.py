"""Sparks and the oracle. Both are our additions, and neither touches a Goal or its deal."""
