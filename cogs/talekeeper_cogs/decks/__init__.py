"""`/deck`: browsing, uploading, editing and playtesting a server's decks."""
