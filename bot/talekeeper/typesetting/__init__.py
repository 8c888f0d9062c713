"""Turns data into PDF or PNG with Typst, for the cards, the chart and the book."""
