"""Players' words: saved before they are shown, and never out of their author's reach."""

from dataclasses import dataclass, replace
from typing import Literal

from pydantic import TypeAdapter

from talekeeper.engine import rights
from talekeeper.engine.figures.own_figures import require_not_dropped
from talekeeper.engine.moves import Actor
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.rights import Role
from talekeeper.sessions.ledger import Ledger
from talekeeper.sessions.quotas import Quotas
from talekeeper.sessions.session import Session
from talekeeper_data.database import Database, new_id
from talekeeper_data.rows import PassageRow
from talekeeper_data.stores.chronicle_store import ChronicleStore
from talekeeper_data.stores.passage_store import PassageStore
from talekeeper_data.stores.story_store import Overtaken

__all__ = ["MAX_PASSAGE", "Passage", "Passages", "Shown", "Words", "checked", "restoring", "shown"]

Passage = PassageRow
MAX_PASSAGE = 4000
_INTERLEAVED = 20  # Passages that may start between the first and last messages of a long one.


@dataclass(frozen=True, slots=True)
class Words:
    """A passage on its way in. A `message` was added from the channel, and a `recorded` one follows it."""

    kind: Literal["narration", "speech", "message", "recorded"]
    author: Actor
    text: str
    speaker: str | None = None
    card: str | None = None
    revision: int | None = None  # The move that it tells.
    undone: bool = False  # That move was taken back while this was being written.
    interaction: int = 0
    message: int | None = None  # It goes into the story where this was written.
    written_at: float | None = None


@dataclass(frozen=True, slots=True)
class Shown:
    """The messages in which the bot posted a passage."""

    messages: tuple[int, ...] = ()
    webhook: int | None = None


_SHOWN = TypeAdapter(Shown)


def shown(passage: Passage) -> Shown:
    return _SHOWN.validate_json(passage.posts)


def restoring(passage: Passage) -> rights.Right:
    return rights.RESTORE_STRUCK if passage.struck else rights.RESTORE_UNDONE


def checked(text: str) -> str:
    if not text.strip():
        raise Refusal("empty", "There are no words in that. Write something, and send it again.")
    return text.strip()


class Passages:
    def __init__(
        self, database: Database, ledger: Ledger, chronicles: ChronicleStore, quotas: Quotas
    ) -> None:
        self._store, self._chronicles = PassageStore(database), chronicles
        self._quotas, self._clock, self._messages = quotas, ledger.clock, ledger.messages
        self.latest, self.removed = self._store.latest, self._store.removed
        self.telling, self.of_message = self._store.telling, self._store.of_message
        self.free_writers, self.everything = self._store.free_writers, self._store.everything

    async def write(self, session: Session, words: Words, receipt: str) -> Passage:
        await self._quotas.require_passage(session.id, words.author.user)
        revision = words.revision or session.revision
        if words.message:
            await self._messages.flush()
            revision = await self._chronicles.revision_before(session.id, words.message)
            if earlier := await self._store.before(session.id, words.message):
                revision = max(revision, earlier.revision)  # It may follow a move that no message shows.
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
            text=checked(words.text),
            made_at=words.written_at or self._clock(),
            message_id=words.message,
            position=words.message or words.interaction,
            hosted=not session.game.story.free_form,
            tells=words.revision is not None,
            undone=words.undone,
        )
        try:
            await self._store.add(passage, last=words.message is None)
        except Overtaken:
            raise Refusal("no_story", "That story has been deleted. /story start opens one.") from None
        return passage

    async def get(self, story_id: int, passage_id: int, *, even_removed: bool = False) -> Passage:
        passage = await self._store.get(story_id, passage_id)
        if passage is None or not passage.text:
            raise Refusal("no_passage", "That passage has been deleted from the story, or moved to another.")
        if not (passage.stands or even_removed):
            raise Refusal(
                "no_passage",
                "That passage has been taken out of the story. /passage restore gives it to its author.",
            )
        return passage

    async def shown_in(self, channel: int, message: int) -> Passage | None:
        """The passage that the message holds, or holds a part of."""
        near = await self._store.up_to_message(channel, message, _INTERLEAVED)
        return next((one for one in near if message in (one.message_id, *shown(one).messages)), None)

    async def roles(self, session: Session, actor: Actor, passage: Passage | None = None) -> Role:
        """What the actor is to that passage, or to one that is written now."""
        hosted = passage.hosted if passage else not session.game.story.free_form
        writers = frozenset[int]() if hosted else await self.free_writers(session.id)
        owner = passage is not None and passage.user_id == actor.user
        return rights.roles_over_writing(session.game, actor, writers, owner=owner)

    async def note_shown(self, passage: Passage, posted: Shown) -> None:
        first = posted.messages[0] if posted.messages else None
        await self._store.change(passage.id, posts=_SHOWN.dump_json(posted).decode(), message_id=first)

    async def edit(self, passage: Passage, user: int, text: str) -> Passage:
        rights.EDIT_PASSAGE.require(
            Role.OWNER if passage.user_id == user else Role.NONE, owner=passage.author
        )
        passage = replace(passage, text=checked(text))
        await self._store.change(passage.id, text=passage.text)
        return passage

    async def follow(self, passage: Passage, message_id: int, speaker: str | None, text: str) -> Passage:
        """Ties a recorded passage to another message. It keeps its place in the story."""
        text = checked(text)
        await self._store.change(passage.id, message_id=message_id, speaker=speaker, text=text)
        return replace(passage, message_id=message_id, speaker=speaker, text=text)

    async def remove(self, passage: Passage, session: Session, actor: Actor) -> None:
        """Its author deletes it. Anyone else who may remove it only strikes it."""
        rights.REMOVE_PASSAGE.require(await self.roles(session, actor, passage), owner=passage.author)
        if passage.user_id != actor.user:
            await self._store.change(passage.id, struck=True)
        elif passage.kind == "recorded":  # Without a trace of it, editing its message would record it again.
            await self._store.change(passage.id, struck=True, text="", speaker=None)
        else:
            await self.delete(passage)

    async def drop(self, passage: Passage, session: Session, actor: Actor) -> None:
        """Strikes it by the X-card, and stores nothing of who asked."""
        rights.DROP.require(await self.roles(session, actor, passage))
        await self._store.change(passage.id, struck=True)

    async def restore(self, passage: Passage, session: Session, actor: Actor) -> Passage:
        """Where what it told is gone, it comes back as a passage of its own."""
        if passage.stands:
            raise Refusal("no_change", "That passage is back in the story already.")
        restoring(passage).require(await self.roles(session, actor, passage), owner=passage.author)
        require_not_dropped(session.game, passage.speaker or "")
        orphaned = passage.undone or passage.card in session.game.plot.dropped
        mended = {"struck": False, "undone": False} | ({"card": None, "tells": False} if orphaned else {})
        if passage.undone:
            await self._store.move(passage.id, session.id, revision=session.revision, **mended)
        else:
            await self._store.change(passage.id, **mended)
        return await self.get(session.id, passage.id)

    async def move(self, passage: Passage, to: Session) -> Passage:
        """To the end of another story."""
        hosted = not to.game.story.free_form
        await self._store.move(passage.id, to.id, revision=to.revision, hosted=hosted, card=None, tells=False)
        return await self.get(to.id, passage.id)

    async def delete(self, passage: Passage) -> None:
        await self._store.delete(passage.id)
