"""The connection to Discord: the client, admission, the rate limit and the queue of edits."""
