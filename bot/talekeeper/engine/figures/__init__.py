"""Figures: the people, places and things that no player runs, and the cards' lines that name them."""
