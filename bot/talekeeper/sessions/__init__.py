"""Runs stories: locks, loads, changes and saves them. It is the only way to storage, and knows no Discord."""
