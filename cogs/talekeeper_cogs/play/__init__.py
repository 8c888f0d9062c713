"""The plot game's commands and buttons, and showing any move in the channel."""
