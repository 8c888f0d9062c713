"""A deck as real cards: a print-and-play PDF, sheets for Tabletop Simulator, and pictures."""
