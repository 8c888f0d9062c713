"""The messages of `/deck`. Nothing here talks to Discord or the database."""
