"""Everything that the cogs reach storage through, opened and closed together."""

from collections.abc import Callable

from talekeeper.library.shelf import Shelf
from talekeeper.table.archive import Archive
from talekeeper.table.consent import Consent
from talekeeper.table.deadlines import Deadlines
from talekeeper.table.departures import Departures
from talekeeper.table.drafts import Drafts
from talekeeper.table.guilds import Guilds
from talekeeper.table.ledger import Ledger
from talekeeper.table.looking_back import Chronicles
from talekeeper.table.openings import Openings
from talekeeper.table.passages import Passages
from talekeeper.table.privacy import Privacy
from talekeeper.table.quotas import Quotas
from talekeeper.table.saved_sheets import SavedSheets
from talekeeper.table.tables import Tables
from talekeeper.table.undoing import Undo
from talekeeper.table.workers import Workers
from talekeeper_data.chronicles import ChronicleStore
from talekeeper_data.database import Database
from talekeeper_data.facts import FactStore


class Services:
    def __init__(self, database: Database, clock: Callable[[], float], seeds: Callable[[], str]) -> None:
        self._database = database
        self.shelf = Shelf(database, clock)
        self.guilds = Guilds(database)
        self.clock = clock
        ledger, moves = Ledger(database, clock), ChronicleStore(database)
        quotas = Quotas(database)
        self.passages = Passages(database, moves, quotas, clock)
        self.openings = Openings(ledger, self.shelf, self.guilds, self.passages, quotas, seeds)
        self.tables = Tables(ledger, self.openings, self.passages, quotas)
        self.deadlines = Deadlines(ledger, self.passages)
        self.undo = Undo(ledger, moves, self.passages)
        self.chronicles = Chronicles(database, ledger, moves)
        self.consent = Consent(ledger, self.chronicles, self.passages)
        self.archive = Archive(ledger, self.passages)
        self.privacy = Privacy(database, ledger, moves)
        self.departures = Departures(database, ledger)
        self.sheets = SavedSheets(database)
        self.drafts = Drafts(database, clock)
        self.facts = FactStore(database)
        self.workers = Workers()

    @classmethod
    async def open(cls, url: str, clock: Callable[[], float], seeds: Callable[[], str]) -> "Services":
        return cls(await Database.open(url), clock, seeds)

    async def close(self) -> None:
        await self.workers.close()
        await self._database.close()
