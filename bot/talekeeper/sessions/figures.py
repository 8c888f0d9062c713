"""The table's changes to a story's cast. They are notes and not moves, so an undo keeps them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from talekeeper.engine import rights
from talekeeper.engine.figures import own_figures
from talekeeper.engine.figures.own_figures import Typed
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Actor
from talekeeper.engine.names import find
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import Figure
from talekeeper.sessions.change import Change
from talekeeper.sessions.ledger import Ledger, retried
from talekeeper.sessions.openings import Openings
from talekeeper.sessions.saved_casts import Kept
from talekeeper.sessions.session import Place, Session
from talekeeper_data.stores.passage_store import renaming

T = TypeVar("T")


class Figures:
    def __init__(self, ledger: Ledger, openings: Openings) -> None:
        self._ledger, self._openings = ledger, openings

    async def add(
        self,
        place: Place,
        story_id: int | None,
        actor: Actor,
        typed: Typed,
        receipt: str,
        *,
        met: bool = False,
    ) -> tuple[Session, Figure]:
        """With no `story_id`, to the running story or else to a new free-form session."""
        return await self._change(
            place,
            story_id,
            actor,
            receipt,
            lambda change, seat: own_figures.add(change.game, seat, typed, met=met),
            joining=True,
        )

    async def edit(
        self, place: Place, story_id: int, actor: Actor, name: str, typed: Typed, receipt: str
    ) -> tuple[Session, Figure]:
        return await self._change(
            place,
            story_id,
            actor,
            receipt,
            lambda change, seat: _edit(change.game, seat, _named(change.game, name), typed),
        )

    async def remove(
        self, place: Place, story_id: int, actor: Actor, name: str, receipt: str
    ) -> tuple[Session, Figure]:
        def remove(change: Change, seat: int) -> Figure:
            figure = _named(change.game, name)
            own_figures.remove(change.game, figure)
            return figure

        return await self._change(place, story_id, actor, receipt, remove)

    async def answer(
        self, place: Place, story_id: int, actor: Actor, answers: Sequence[Typed], receipt: str
    ) -> tuple[Session, list[Figure]]:
        """The lobby's questions: all are taken, or none. Each replaces the player's earlier answer."""

        def answer(change: Change, seat: int) -> list[Figure]:
            return [_answer(change.game, seat, one) for one in answers]

        return await self._change(place, story_id, actor, receipt, answer)

    async def load(
        self, place: Place, actor: Actor, kept: Kept, receipt: str
    ) -> tuple[Session, list[Figure]]:
        """Into the running story, or else a new free-form session. Gives those who joined."""

        def load(change: Change, seat: int) -> list[Figure]:
            if joined := kept.bring_into(change, seat):
                return joined
            raise Refusal(
                "no_change",
                f"Nobody of {kept.cast.name} can join: their names are in use here, or the cast is full. "
                "/cast list shows it.",
            )

        return await self._change(place, None, actor, receipt, load, joining=True)

    @retried
    async def _change(
        self,
        place: Place,
        story_id: int | None,
        actor: Actor,
        receipt: str,
        make: Callable[[Change, int], T],
        *,
        joining: bool = False,
    ) -> tuple[Session, T]:
        """In a free-form session, `joining` makes a player of the actor."""
        ledger = self._ledger
        async with ledger.story(place, story_id) if story_id else ledger.latest(place, receipt) as row:
            if story_id is None and (row is None or row.ended):
                change = await self._openings.blank(place, actor, receipt, row)
            elif row is None or row.deleted_at is not None:
                raise Refusal("no_story", "That story has been deleted. /story start opens one.")
            else:
                change = await ledger.open(row, receipt)
            if not (joining and change.game.story.free_form):
                rights.CHANGE_CAST.require(rights.roles_of(change.game, actor))
            seat = change.seat(actor)
            names = {one.id: one.name for one in change.game.story.figures}
            made = make(change, seat)
            change.also += renaming(change.row.id, _new_names(change.game, names))
            change.note("cast", seat)
            await ledger.save(change)
        return change.session, made


def earlier_answer(game: Game, seat: int | None, role: str | None) -> Figure | None:
    """One who has a note or a past, as in the part before or a saved cast, is more than an answer."""
    own = (one for one in own_figures.listed(game) if seat is not None and one.maker == seat)
    answers = (one for one in own if not (one.seen or one.text or one.source or one.author))
    return next((one for one in answers if one.role == role and game.story.in_lobby), None)


def _new_names(game: Game, before: dict[int, str]) -> dict[str, str]:
    """By their old ones. What was said under a Character's name stays theirs."""
    characters = {one.name for one in game.story.cast}
    now = {before.get(one.id, one.name): one.name for one in game.story.figures}
    return {old: new for old, new in now.items() if old != new and old not in characters}


def _named(game: Game, name: str) -> Figure:
    return find(name, {one.name: one for one in own_figures.listed(game)}, "figure in the cast")


def _edit(game: Game, seat: int, figure: Figure, typed: Typed) -> Figure:
    own_figures.edit(game, seat, figure, typed)
    return game.figure(figure.id)


def _answer(game: Game, seat: int, typed: Typed) -> Figure:
    known, earlier = own_figures.called(game, typed.name or ""), earlier_answer(game, seat, typed.role)
    if known and known is not earlier and known.role == typed.role:
        return known  # Two players may share a home.
    if earlier is None:
        return own_figures.add(game, seat, typed)
    if typed.name != earlier.name or typed.pronouns not in (None, earlier.pronouns):
        return _edit(game, seat, earlier, replace(typed, role=None))
    return earlier
