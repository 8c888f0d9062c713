"""The queries, with one store for each kind of thing that is kept."""
