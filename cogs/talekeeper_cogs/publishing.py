"""Puts a saved passage in the channel, and keeps its messages in step when it is edited or removed."""

import logging
from collections.abc import Sequence

from talekeeper.table.outages import is_outage
from talekeeper.table.passages import Passage, Shown, shown
from talekeeper.table.session import Session
from talekeeper_cogs.ask import Ask
from talekeeper_cogs.views import passages
from talekeeper_cogs.views.text import small
from talekeeper_cogs.voices import Voices

log = logging.getLogger(__name__)


async def publish(
    ask: Ask, session: Session, passage: Passage, text: str, portrait: str | None = None
) -> Shown:
    """`text` is the passage as it was typed, mentions and all. No messages if Discord would not take it."""
    posted = None
    if passage.speaker and ask.in_guild and ask.interaction.app_permissions.manage_webhooks:
        await ask.keep_pressed()
        posted = await _of(ask).speak(
            ask.place, passage.speaker, portrait, passages.spoken(session, passage, text)
        )
    if posted is None:
        sent = [await ask.announce(page) for page in passages.posts(session, passage, text, portrait)]
        posted = Shown(tuple(filter(None, sent)))
    if posted.messages:
        await _note(ask, passage, posted)
    return posted


async def republish(ask: Ask, session: Session, passage: Passage, text: str) -> None:
    """In place where that can be done, and otherwise afresh."""
    if passage.kind not in ("narration", "speech"):
        return  # It is the player's own message, which only they can edit.
    old = shown(passage)
    portrait = next(
        (one.sheet.portrait for one in session.game.story.cast if one.name == passage.speaker), None
    )
    if old.webhook:
        pieces = passages.spoken(session, passage, text)
        if len(pieces) == len(old.messages) and await _of(ask).change(ask.place, old, pieces):
            return
    elif len(pages := passages.posts(session, passage, text, portrait)) == len(old.messages) and all(
        [await ask.edit(message, page) for message, page in zip(old.messages, pages, strict=True)]
    ):
        return
    await withdraw(ask, passage)
    await publish(ask, session, passage, text, portrait)


async def withdraw_all(ask: Ask, removed: Sequence[Passage]) -> str:
    """Says so if any is still in the channel."""
    if all([await withdraw(ask, one) for one in removed]):
        return ""
    return small("Its message is still in the channel: I cannot remove that one.")


async def withdraw(ask: Ask, passage: Passage) -> bool:
    """Whether it is now gone from the channel too."""
    old = shown(passage)
    if old.webhook:
        return await _of(ask).change(ask.place, old, None)
    return bool(old.messages) and all([await ask.delete(message) for message in old.messages])


async def _note(ask: Ask, passage: Passage, posted: Shown) -> None:
    """The passage is saved and posted by now, so an outage must not tell its author otherwise."""
    try:
        await ask.services.passages.note_shown(passage, posted)
    except Exception as error:
        if not is_outage(error):
            raise
        log.warning("The database failed to note the messages of passage %s.", passage.id)


def _of(ask: Ask) -> Voices:
    voices = ask.bot.get_cog(Voices.__name__)
    assert isinstance(voices, Voices)
    return voices
