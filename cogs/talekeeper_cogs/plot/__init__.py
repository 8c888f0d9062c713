"""A plot on demand."""
