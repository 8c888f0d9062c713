"""All that is stored about one user, in every guild: given to them, or erased."""

import asyncio
import json
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Any

from talekeeper.engine import rights
from talekeeper.engine.figures.authors import author_of, words_of
from talekeeper.engine.formats import CAST
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Actor, HandOver, Leave, Lend
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.rights import Role
from talekeeper.engine.state import Figure, Story
from talekeeper.sessions.archive import place_of
from talekeeper.sessions.change import Change
from talekeeper.sessions.erasure import without_player
from talekeeper.sessions.goal_erasure import erase_goal
from talekeeper.sessions.ledger import Damaged, Ledger, retried
from talekeeper.sessions.saved_casts import SavedCasts
from talekeeper.sessions.saved_characters import SavedCharacters
from talekeeper.sessions.session import Place
from talekeeper_data.database import Database
from talekeeper_data.rows import MoveRow, StoryHeading
from talekeeper_data.stores.chronicle_store import ChronicleStore, erasing
from talekeeper_data.stores.passage_store import PassageStore
from talekeeper_data.stores.space_store import SpaceStore

log = logging.getLogger(__name__)

EXPORT_FORMAT = 1


@dataclass(frozen=True, slots=True)
class GoingOn:
    """A running story that someone has been erased from, and what its table must be told."""

    place: Place
    story_id: int
    was_playing: bool
    new_host: str | None
    new_title: str | None


class Privacy:
    def __init__(
        self,
        database: Database,
        ledger: Ledger,
        chronicles: ChronicleStore,
        sheets: SavedCharacters,
        casts: SavedCasts,
    ) -> None:
        self._ledger, self._chronicles, self._sheets, self._casts = ledger, chronicles, sheets, casts
        self._spaces, self._passages = SpaceStore(database), PassageStore(database)

    async def export(self, user: int) -> dict[str, Any]:
        """Their own part only: nothing that others wrote, and nothing that a story keeps secret."""
        kept = await self._spaces.of_user(user)
        return {
            "format": EXPORT_FORMAT,
            "user": str(user),
            **{
                table: [{"server": str(abs(space)), "content": _content(table, body)} for space, body in rows]
                for table, rows in kept.items()
            },
            "figures_kept_by_others": list(map(_typed, await self._kept_by_others(user))),
            "stories": [await self._part_in(one, user) for one in await self._ledger.store.of_user(user)],
        }

    async def erase(self, user: int) -> list[GoingOn]:
        await self._spaces.delete(user)  # Their direct messages.
        self._ledger.forget(user)
        await self._spaces.delete_of_user(user)
        await self._sheets.forget(user)
        await self._casts.erase_author(user)
        going_on, store = [], self._ledger.store
        for heading in {
            one.id: one for one in await store.of_user(user) + await store.crediting(user)
        }.values():
            told = await self._erase_from(place_of(heading), heading.id, user)
            if told and not heading.ended and heading.deleted_at is None:
                going_on.append(told)
        return going_on

    async def _kept_by_others(self, user: int) -> list[Figure]:
        """In their saved casts, and the stories begun with those. Where they are is the others' business."""
        figures, store = await self._casts.typed_by(user), self._ledger.store
        for heading in await store.crediting(user):
            if session := await self._ledger.readable(await store.get(heading.id, even_deleted=True)):
                figures += filter(
                    None, (words_of(user, one, one.author) for one in session.game.story.figures)
                )
        return figures

    async def _part_in(self, heading: StoryHeading, user: int) -> dict[str, Any]:
        passages = [one for one in await self._passages.everything(heading.id) if one.user_id == user]
        part: dict[str, Any] = {
            "title": heading.title,
            "server": str(abs(heading.space_id)),
            "channel": str(heading.channel_id),
            "deleted": heading.deleted_at is not None,
            "passages": [
                {"at": _when(one.made_at)} | {key: getattr(one, key) for key in _PASSAGE_FIELDS}
                for one in passages
            ],
        }
        row = await self._ledger.store.get(heading.id, even_deleted=True)
        with suppress(Damaged):
            session = await self._ledger.session(row) if row else None
            if session and (seat := session.game.seat_of(user)) is not None:
                story = session.game.story
                part |= asdict(story.players[seat]) | asdict(session.pacing.of(seat)) | {"user": str(user)}
                part["characters"] = [asdict(one) for one in story.cast if seat in (one.seat, one.lender)]
                theirs = (words_of(user, one, author_of(session.game, one)) for one in story.figures)
                part["figures"] = [_typed(one) for one in theirs if one]
                part["moves"] = [
                    {"at": _when(one.made_at), "undone": one.undone} | _brief(json.loads(one.move))
                    for one in await self._chronicles.everything(heading.id)
                    if one.seat == seat
                ]
        return part

    @retried
    async def _erase_from(self, place: Place, story_id: int, user: int) -> GoingOn | None:
        """None if the story was theirs alone, and has been deleted."""
        async with self._ledger.story(place, story_id) as row:
            if row is None:
                return None
            try:
                change = await self._ledger.open(row, f"erase/{row.id}/{row.revision}")
            except Damaged:
                log.error("Damaged story %s may still name a user who asked to be erased.", story_id)
                await self._chronicles.erase_passages(story_id, user)
                return None
            before, seat = change.game, change.game.seat_of(user)
            others_wrote = any(one.user_id != user for one in await self._passages.everything(story_id))
            if not others_wrote and all(one.user == user or one.is_erased for one in before.story.players):
                await self._ledger.store.purge(row)
                return None
            stored = await self._chronicles.everything(story_id)
            moves: Sequence[MoveRow] = stored
            if seat is not None:
                _bow_out(change, seat)
                moves = await erase_goal(change, seat, stored + change.moves)
                change.pacing.presence.pop(seat, None)
            story, rewritten = await asyncio.to_thread(without_player, change.game, user, moves)
            names = zip(_names(change.game.story), _names(story), strict=True)
            renamed = {was: now for was, now in names if was != now}
            change.game = Game(story, change.game.deck)
            change.note("erased")
            change.also += erasing(story_id, user, rewritten, renamed)
            await self._ledger.save(change)
        game = change.game
        return GoingOn(
            place,
            story_id,
            was_playing=Role.PLAYER in rights.roles_at(before, seat),
            new_host=game.host.name if game.story.host != before.story.host else None,
            new_title=game.title if game.title != before.title else None,
        )


_PASSAGE_FIELDS = ("kind", "author", "speaker", "card", "text", "struck", "undone")


def _content(table: str, body: str) -> object:
    """A cast is given without the ids of those who typed its figures."""
    if table != "casts":
        return json.loads(body)
    cast = CAST.validate_json(body)
    return {"name": cast.name, "figures": [_typed(one.as_figure()) for one in cast.figures]}


def _typed(figure: Figure) -> dict[str, str]:
    return {"name": figure.name, "role": figure.role, "pronouns": figure.pronouns, "note": figure.text}


def _names(story: Story) -> list[str]:
    return [one.name for one in story.figures] + [one.name for one in story.cast]


def _bow_out(change: Change, seat: int) -> None:
    """So that no round waits for them, and the story still has a host."""
    game = change.game
    player = game.story.players[seat]
    actor = Actor(player.user, player.name)
    others = [one for one in game.story.players if not one.is_erased and one is not player]
    others.sort(key=lambda one: not game.owned(game.seat_of(one.user)))
    moves: list[Lend | Leave | HandOver] = [
        *(
            Lend(one.id, None)
            for one in game.present
            if one.lender is not None and seat in (one.seat, one.lender)
        ),
        Leave(),
    ]
    if others and seat == game.story.host:
        moves.append(HandOver(Actor(others[0].user, others[0].name)))
    for move in moves:
        with suppress(Refusal):
            change.play(actor, move, autopilot=True)


def _brief(move: dict[str, Any]) -> dict[str, Any]:
    """Without the ids of other people that it names."""
    return {
        key: _brief(value) if isinstance(value, dict) else value
        for key, value in move.items()
        if key != "user"
    }


def _when(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds")
