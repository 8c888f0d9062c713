"""Parses a file of any format into the tables of `reader.tables`. `file_types` chooses the parser."""
