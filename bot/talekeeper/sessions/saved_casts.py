"""The casts that players keep in a guild, to start new stories with."""

from dataclasses import dataclass, replace

from talekeeper.engine.figures import saved_cast
from talekeeper.engine.figures.authors import words_of
from talekeeper.engine.figures.saved_cast import SavedCast
from talekeeper.engine.formats import CAST, FORMAT
from talekeeper.engine.game import Game
from talekeeper.engine.names import counted, exactly, find, fold, is_blank, listed
from talekeeper.engine.refusal import Refusal, Unconfirmed
from talekeeper.engine.state import Figure
from talekeeper.sessions.change import Change
from talekeeper.sessions.ledger import Ledger
from talekeeper.sessions.session import Place, Session
from talekeeper_data.database import Database
from talekeeper_data.schema import casts
from talekeeper_data.stores.saved_store import NameTaken, SavedStore, TooMany, revising
from talekeeper_data.stores.story_store import crediting

MAX_SAVED_CASTS = 25
MAX_IN_A_CAST = 80  # A story takes more, so that the table can still add to it.
MAX_CAST_NAME = 40  # Also keeps a name inside a button's address.
_LOOKED_BACK = 5  # Stories of a channel, for the last with a cast.
_MOST_PARTS = 50


@dataclass(frozen=True, slots=True)
class Kept:
    """A player's saved cast, as its last story has left it."""

    space: int
    user: int
    cast: SavedCast
    body: str  # As it is stored.

    def bring_into(self, change: Change, seat: int) -> list[Figure]:
        """Call it on a game that is the change's own copy. From now on, that story is the cast's last."""
        joined = saved_cast.bring_in(change.game, seat, self.cast)
        now = _dumped(replace(self.cast, story=change.row.id))
        change.also.append(revising(casts, self.space, self.user, self.body, now))
        credit_authors(change)
        return joined


def credit_authors(change: Change) -> None:
    """Lets erasure find the story for those who typed its figures somewhere else."""
    if authors := {
        user for one in change.game.story.figures for user in (one.author, one.note_author) if user
    }:
        change.also.append(crediting(change.row.id, authors))


class SavedCasts:
    def __init__(self, database: Database, ledger: Ledger) -> None:
        self._database, self._store, self._ledger = database, SavedStore(database, casts), ledger

    async def of(self, space: int, user: int) -> dict[str, SavedCast]:
        """As they were stored, which is enough for their names and sizes."""
        return {one.name: one for one in map(CAST.validate_json, await self._store.of_user(space, user))}

    async def everywhere(self, user: int) -> list[tuple[int, SavedCast]]:
        """Each with its space."""
        return [(space, CAST.validate_json(body)) for space, body in await self._store.everywhere(user)]

    async def named(self, space: int, user: int, name: str) -> Kept:
        bodies = {CAST.validate_json(body).name: body for body in await self._store.of_user(space, user)}
        if not bodies:
            raise Refusal(
                "no_casts",
                "You have no saved cast here. /cast save keeps a story's, and /cast bring fetches one that "
                "you saved somewhere else.",
            )
        body = find(name, bodies, "saved cast of yours")
        return Kept(space, user, await self._as_left(space, CAST.validate_json(body)), body)

    async def save(
        self, place: Place, user: int, name: str, story_id: int | None = None, *, confirmed: bool = False
    ) -> tuple[SavedCast, Game]:
        """With no `story_id`, from the channel's last story that has a cast."""
        name, session = " ".join(name.split()), await self._with_a_cast(place, story_id)
        if is_blank(name) or len(name) > MAX_CAST_NAME or "·" in name:
            raise Refusal("bad_name", f"Give the cast a name of 1 to {MAX_CAST_NAME} characters, with no ·.")
        cast = SavedCast(name, saved_cast.taken_from(session.game), session.id)
        if len(cast.figures) > MAX_IN_A_CAST:
            raise Refusal(
                "too_many",
                f"A saved cast holds {MAX_IN_A_CAST} figures, and this story has {len(cast.figures)}. Leave "
                "some out with /cast remove.",
            )
        if not confirmed and (old := exactly(name, await self.of(place.space, user))):
            kept = {fold(one.name) for one in cast.figures}
            if lost := [one.name for one in old.figures if fold(one.name) not in kept]:
                raise WouldLose(session.id, old.name, lost)
        await self._keep(place.space, user, cast, replacing=fold(name))
        return cast, session.game

    async def bring(self, source: int, space: int, user: int, name: str) -> SavedCast:
        """Copies the user's own cast from another space. The copy follows no story of that one."""
        cast = replace((await self.named(source, user, name)).cast, story=None)
        await self._keep(space, user, cast, replacing=None)
        return cast

    async def delete(self, space: int, user: int, name: str) -> None:
        await self._store.delete(space, user, fold(name))

    async def typed_by(self, user: int) -> list[Figure]:
        """Their words in the casts that others have saved."""
        found = (CAST.validate_json(body) for _, owner, body in await self._crediting(user) if owner != user)
        theirs = (words_of(user, one.as_figure(), one.author) for cast in found for one in cast.figures)
        return list(filter(None, theirs))

    async def erase_author(self, user: int) -> None:
        """Goes on until none is left, since a cast that changes meanwhile is not rewritten."""
        while found := await self._crediting(user):
            async with self._database.write() as connection:
                for space, owner, body in found:
                    now = _dumped(saved_cast.without_author(CAST.validate_json(body), user))
                    await revising(casts, space, owner, body, now)(connection)

    async def _crediting(self, user: int) -> list[tuple[int, int, str]]:
        found = await self._store.holding(f'author":{user}')
        return [
            row
            for row in found
            if any(user in (one.author, one.note_author) for one in CAST.validate_json(row[2]).figures)
        ]

    async def _as_left(self, space: int, cast: SavedCast) -> SavedCast:
        """By its last story, and by each part that has gone on from that."""
        row = await self._ledger.store.get(cast.story) if cast.story else None
        for _ in range(_MOST_PARTS):
            if row is None or row.space_id != space or (session := await self._ledger.readable(row)) is None:
                break
            cast = saved_cast.as_left_by(session.game, cast)
            row = max(await self._ledger.store.sequels(row), key=lambda one: one.number, default=None)
        return cast

    async def _with_a_cast(self, place: Place, story_id: int | None) -> Session:
        store = self._ledger.store
        rows = (
            [await store.get(story_id)]
            if story_id
            else await store.latest(place.space, place.channel, _LOOKED_BACK)
        )
        for row in rows:
            here = row is not None and (row.space_id, row.channel_id) == (place.space, place.channel)
            session = await self._ledger.readable(row) if here else None
            if session and saved_cast.taken_from(session.game):
                return session
        raise Refusal("no_figure", "No recent story here has a cast to save. /cast add names someone.")

    async def _keep(self, space: int, user: int, cast: SavedCast, replacing: str | None) -> None:
        try:
            await self._store.save(
                space, user, fold(cast.name), FORMAT, _dumped(cast), replacing=replacing, most=MAX_SAVED_CASTS
            )
        except NameTaken:
            raise Refusal(
                "name_taken", f"You already keep a cast called {cast.name} here. /cast forget makes way."
            ) from None
        except TooMany:
            raise Refusal(
                "too_many", f"You keep {MAX_SAVED_CASTS} casts here. Make room with /cast forget."
            ) from None


class WouldLose(Unconfirmed):
    """Saving under that name would replace a cast with figures that the story lacks."""

    def __init__(self, story_id: int, name: str, lost: list[str]) -> None:
        named = listed([*lost[:5], counted(len(lost) - 5, "other")] if len(lost) > 5 else lost)
        super().__init__("loses", f"You already keep a cast called {name}. Replacing it loses {named}.")
        self.story_id = story_id


def _dumped(cast: SavedCast) -> str:
    return CAST.dump_json(cast).decode()
