"""What a story looks like in the channel. Nothing here talks to Discord or the database."""
