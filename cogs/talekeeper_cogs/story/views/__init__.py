"""The messages of `/story`. Nothing here talks to Discord or the database."""
