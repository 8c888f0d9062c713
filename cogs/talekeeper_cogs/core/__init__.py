"""What every feature shares: routing a press, answering it, and building a message."""
