"""`/spark` and `/oracle`, for a storyteller who does not know what comes next."""
