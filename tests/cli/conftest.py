from tests.process.conftest import bot, database_url, discord

__all__ = ["bot", "database_url", "discord"]
