"""The diceless game's commands. Their results are shown by `play`, like any move."""
