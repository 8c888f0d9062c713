"""Players' words: saved before they are shown, and changed only by their author or struck by the host."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import TypeAdapter

from talekeeper.engine.moves import Actor
from talekeeper.engine.refusal import Refusal
from talekeeper.table.session import Session
from talekeeper_data.chronicles import ChronicleStore
from talekeeper_data.database import Database, new_id
from talekeeper_data.passages import PassageStore
from talekeeper_data.rows import PassageRow
from talekeeper_data.stories import Overtaken

__all__ = ["MAX_PASSAGE", "Passage", "Passages", "Shown", "Words", "may_strike", "shown"]

Passage = PassageRow
MAX_PASSAGE = 4000


@dataclass(frozen=True, slots=True)
class Words:
    """A passage on its way in. A `message` was added from the channel, and a `recorded` one follows it."""

    kind: Literal["narration", "speech", "message", "recorded"]
    author: Actor
    text: str
    speaker: str | None = None
    card: str | None = None
    revision: int | None = None  # The move that it tells.
    message: int | None = None
    written_at: float | None = None  # For a message: it goes into the story where it was written.


@dataclass(frozen=True, slots=True)
class Shown:
    """The messages in which the bot posted a passage."""

    messages: tuple[int, ...] = ()
    webhook: int | None = None


_SHOWN = TypeAdapter(Shown)


def shown(passage: Passage) -> Shown:
    return _SHOWN.validate_json(passage.posts)


class Passages:
    def __init__(self, database: Database, chronicles: ChronicleStore, clock: Callable[[], float]) -> None:
        self._store, self._chronicles, self._clock = PassageStore(database), chronicles, clock
        self.latest, self.of_message = self._store.latest, self._store.of_message

    async def write(self, session: Session, words: Words, receipt: str) -> Passage:
        revision = words.revision or session.revision
        if words.written_at is not None and words.written_at < session.game.story.moved_at:
            revision = await self._chronicles.revision_at(session.id, words.written_at)
        passage = Passage(
            id=new_id(),
            story_id=session.id,
            revision=revision,
            receipt=receipt,
            kind=words.kind,
            user_id=words.author.user,
            author=words.author.name,
            speaker=words.speaker,
            card=words.card,
            text=_checked(words.text),
            made_at=words.written_at or self._clock(),
            message_id=words.message,
        )
        try:
            await self._store.add(passage)
        except Overtaken:
            raise Refusal("no_story", "That story has been deleted. /story start opens one.") from None
        return passage

    async def get(self, story_id: int, passage_id: int) -> Passage:
        passage = await self._store.get(story_id, passage_id)
        if passage is None or passage.struck:
            raise Refusal("no_passage", "That passage has been taken out of the story.")
        return passage

    async def note_shown(self, passage: Passage, posted: Shown) -> None:
        first = posted.messages[0] if posted.messages else None
        await self._store.change(passage.id, posts=_SHOWN.dump_json(posted).decode(), message_id=first)

    async def edit(self, passage: Passage, user: int, text: str) -> Passage:
        if passage.user_id != user:
            raise Refusal("not_yours", f"Only {passage.author}, who wrote that, can edit it.")
        passage = replace(passage, text=_checked(text))
        await self._store.change(passage.id, text=passage.text)
        return passage

    async def remove(self, passage: Passage, session: Session, actor: Actor) -> None:
        """Its author deletes it. The host or a moderator strikes it."""
        if passage.user_id == actor.user:
            # Without a trace of a recorded one, editing its message would record it again.
            if passage.kind == "recorded":
                await self._store.change(passage.id, struck=True, text="", speaker=None)
            else:
                await self.delete(passage)
            return
        if not may_strike(session, actor):
            raise Refusal(
                "not_yours",
                f"Only {passage.author}, who wrote that, or the host can take it out. If it troubles you, "
                "/xcard drops it without saying who asked.",
            )
        await self.strike(passage)

    async def strike(self, passage: Passage) -> None:
        """It leaves the story, but its author can still have the words from their own data."""
        await self._store.change(passage.id, struck=True)

    async def delete(self, passage: Passage) -> None:
        await self._store.delete(passage.id)


def may_strike(session: Session, actor: Actor) -> bool:
    return actor.moderator or session.game.host.user == actor.user


def _checked(text: str) -> str:
    if not text.strip():
        raise Refusal("empty", "There are no words in that. Write something, and send it again.")
    return text.strip()
