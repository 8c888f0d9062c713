from tests.cogs.conftest import bot_options, empty_database, jobs, world

__all__ = ["bot_options", "empty_database", "jobs", "world"]
