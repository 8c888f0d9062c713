"""Who may change decks. Checked on each command, and again on each button and form."""

from talekeeper.engine import rights
from talekeeper_cogs.ask import Ask


async def may_change_decks(ask: Ask) -> bool:
    return rights.CHANGE_DECKS.allows(await ask.server_roles())


async def require_right(ask: Ask) -> None:
    rights.CHANGE_DECKS.require(await ask.server_roles())
