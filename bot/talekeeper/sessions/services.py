"""Builds every service on one database. It is all that the cogs are given."""

import secrets
from collections.abc import Callable

from talekeeper.sessions.archive import Archive
from talekeeper.sessions.deadlines import Deadlines
from talekeeper.sessions.departed_guilds import DepartedGuilds
from talekeeper.sessions.drafts import Drafts
from talekeeper.sessions.figures import Figures
from talekeeper.sessions.guild_settings import Guilds
from talekeeper.sessions.history import History
from talekeeper.sessions.ledger import Ledger
from talekeeper.sessions.openings import Openings
from talekeeper.sessions.passages import Passages
from talekeeper.sessions.privacy import Privacy
from talekeeper.sessions.quotas import Quotas
from talekeeper.sessions.recording import Recording
from talekeeper.sessions.saved_casts import SavedCasts
from talekeeper.sessions.saved_characters import SavedCharacters
from talekeeper.sessions.shelf import Shelf
from talekeeper.sessions.stories import Stories
from talekeeper.sessions.undo import Undo
from talekeeper.sessions.workers import Workers
from talekeeper.sessions.xcard import XCard
from talekeeper_data.database import Database
from talekeeper_data.stores.chronicle_store import ChronicleStore
from talekeeper_data.stores.fact_store import FactStore


def new_seed() -> str:
    """Whoever knew it could foresee every card and die."""
    return secrets.token_hex()


class Services:
    def __init__(self, database: Database, clock: Callable[[], float], seeds: Callable[[], str]) -> None:
        self._database = database
        self.shelf = Shelf(database, clock)
        self.guilds = Guilds(database)
        self.clock = clock
        ledger, moves = Ledger(database, clock), ChronicleStore(database)
        quotas = Quotas(database)
        self.passages = Passages(database, ledger, moves, quotas)
        self.messages, self.seeds = ledger.messages, seeds
        self.openings = Openings(ledger, self.shelf, self.guilds, self.passages, quotas, seeds)
        self.stories = Stories(ledger, self.openings, self.passages, quotas)
        self.figures = Figures(ledger, self.openings)
        self.deadlines = Deadlines(ledger, self.passages)
        self.undo = Undo(ledger, moves, self.passages)
        self.history = History(database, ledger, moves)
        self.xcard = XCard(ledger, self.history, self.passages)
        self.recording = Recording(ledger)
        self.archive = Archive(ledger, self.passages)
        self.sheets = SavedCharacters(database)
        self.casts = SavedCasts(database, ledger)
        self.privacy = Privacy(database, ledger, moves, self.sheets, self.casts)
        self.departures = DepartedGuilds(database, ledger)
        self.drafts = Drafts(database, clock)
        self.facts = FactStore(database)
        self.workers = Workers()

    @classmethod
    async def open(cls, url: str, clock: Callable[[], float], seeds: Callable[[], str]) -> "Services":
        return cls(await Database.open(url), clock, seeds)

    async def close(self) -> None:
        await self.workers.close()
        await self.messages.flush()
        await self._database.close()
