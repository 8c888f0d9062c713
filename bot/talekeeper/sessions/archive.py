"""A guild's stories, running and finished: finding, deleting and restoring them."""

from dataclasses import dataclass

from talekeeper.engine import rights
from talekeeper.engine.moves import Actor
from talekeeper.engine.refusal import Refusal
from talekeeper.sessions import quotas
from talekeeper.sessions.change import Note, bare_note
from talekeeper.sessions.ledger import Ledger, retried
from talekeeper.sessions.passages import Passages
from talekeeper.sessions.session import Place
from talekeeper_data.rows import Statement, StoryHeading, StoryRow
from talekeeper_data.stores.story_store import changing

__all__ = ["RESTORE_DAYS", "Archive", "Restored", "StoryHeading", "place_of"]

RESTORE_DAYS = 30


@dataclass(frozen=True, slots=True)
class Restored:
    running: bool = False
    closed: bool = False  # It was being played, but another story has taken its channel.
    session_closed: bool = False  # A free-form session has made way for it.


class Archive:
    def __init__(self, ledger: Ledger, passages: Passages) -> None:
        self._ledger, self._store, self._passages = ledger, ledger.store, passages

    async def headings(self, space: int | None) -> list[StoryHeading]:
        """Running stories first, and the most recent first. Only an operator asks for every space's."""
        return await self._store.headings(space, quotas.STORIES_IN_A_GUILD)

    async def deleted(self, space: int) -> list[StoryHeading]:
        """Those that can still be restored, the last to be deleted first."""
        found = await self._store.headings(space, quotas.STORIES_IN_A_GUILD, deleted=True)
        kept = (one for one in found if (one.deleted_at or 0) > self._purge_line())
        return sorted(kept, key=lambda one: one.deleted_at or 0, reverse=True)

    async def heading(self, space: int, story_id: int) -> StoryHeading | None:
        row = await self._store.get(story_id)
        return heading_of(row) if row and row.space_id == space else None

    async def played_by(self, user: int) -> set[int]:
        return {one.id for one in await self._store.of_user(user)}

    async def require_deletable(self, story: StoryHeading, actor: Actor) -> StoryRow:
        if (row := await self._store.get(story.id)) is None:
            raise Refusal("no_story", "That story has already been deleted.")
        # A moderator needs nothing from the record, and so can delete a damaged one.
        if not rights.DELETE_OTHERS_WRITING.allows(rights.roles_of(None, actor)):
            game = (await self._ledger.session(row)).game
            roles = rights.roles_over_writing(game, actor)
            rights.DELETE_STORY.require(roles, game)
            if await self._passages.free_writers(row.id) - {actor.user}:
                rights.DELETE_OTHERS_WRITING.require(roles, game)
        return row

    @retried
    async def delete(self, story: StoryHeading, actor: Actor) -> None:
        async with self._ledger.story(place_of(story), story.id):
            row, now = await self.require_deletable(story, actor), self._ledger.clock()
            await self._save_bare(row, "deleted", changing(row.id, deleted_at=now, deleted_by=actor.user))

    @retried
    async def restore(self, story: StoryHeading, actor: Actor) -> Restored:
        """A story that was being played goes on, unless another with a host has taken its channel."""
        place = place_of(story)
        async with self._ledger.story(place, story.id) as row:
            if row is None or row.deleted_at is None:
                raise Refusal("no_change", "That story has been restored already.")
            rights.RESTORE_STORY.require(rights.roles_of(None, actor, owner=row.deleted_by == actor.user))
            current = await self._ledger.current(place)
            receipt = f"restored/{row.id}/{row.revision}"
            mine = await self._ledger.open_running(row, receipt)
            other = await self._ledger.open_running(current, f"{receipt}/end")
            session_closed = bool(mine and other and other.game.story.free_form)
            closed = bool(mine and other) and not session_closed
            outcome = Restored(bool(mine) and not closed, closed, session_closed)
            if mine and other:
                (other if session_closed else mine).close()
            back = [changing(row.id, deleted_at=None, deleted_by=None)]
            # Whichever is being played must be the channel's latest.
            if latest := row if outcome.running else current if other else None:
                number = await self._store.next_number(place.space, place.channel, current)
                back.append(changing(latest.id, number=number))
            if mine is None:
                await self._save_bare(row, "restored", *back)
            else:
                mine.pacing.restart(mine.game, mine.now)
                mine.note("restored")
                mine.also += back
                await self._ledger.save(*filter(None, [other, mine]))
        return outcome

    async def _save_bare(self, row: StoryRow, kind: Note, *also: Statement) -> None:
        await self._store.save([bare_note(row, kind, self._ledger.clock(), *also)])

    async def purge_deleted(self) -> None:
        while rows := await self._store.deleted_before(self._purge_line()):
            for row in rows:
                await self._ledger.purge(row)

    def _purge_line(self) -> float:
        return self._ledger.clock() - RESTORE_DAYS * 86_400


def heading_of(row: StoryRow) -> StoryHeading:
    return StoryHeading(*(getattr(row, name) for name in StoryHeading.__slots__))


def place_of(story: StoryHeading) -> Place:
    return Place(story.space_id, story.channel_id, parent=story.parent_id)
