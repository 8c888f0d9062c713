"""`/story`: starting, hosting, pacing, undoing and looking back, and the timer for deadlines."""
