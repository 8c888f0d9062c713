"""From events and passages to the paragraphs of a tale."""
