"""Puts a saved passage in the channel, and keeps its messages in step when it is edited or removed."""

import logging
from collections.abc import Sequence

from talekeeper.sessions.errors import Outage
from talekeeper.sessions.passages import Passage, Shown, shown
from talekeeper.sessions.session import Session
from talekeeper_cogs.core.pictures import picture_address
from talekeeper_cogs.core.request import Request
from talekeeper_cogs.core.text import small
from talekeeper_cogs.writing import views as passage_views
from talekeeper_cogs.writing.webhooks import Webhooks

log = logging.getLogger(__name__)


async def publish(
    request: Request, session: Session, passage: Passage, text: str, portrait: str | None = None
) -> Shown:
    """`text` is the passage as it was typed, mentions and all. No messages if Discord would not take it."""
    posted = None
    if passage.speaker and request.may_edit and request.interaction.app_permissions.manage_webhooks:
        await request.keep_pressed()
        posted = await _of(request).speak(
            request.place,
            passage.speaker,
            picture_address(portrait),
            passage_views.spoken(session, passage, text),
        )
    if posted is None:
        sent = [
            await request.announce(page) for page in passage_views.posts(session, passage, text, portrait)
        ]
        posted = Shown(tuple(filter(None, sent)))
    if posted.messages:
        await _note(request, passage, posted)
    return posted


async def republish(request: Request, session: Session, passage: Passage, text: str) -> None:
    """In place where that can be done, and otherwise afresh."""
    if passage.kind not in ("narration", "speech"):
        return  # It is the player's own message, which only they can edit.
    old = shown(passage)
    portrait = next(
        (one.sheet.portrait for one in session.game.story.cast if one.name == passage.speaker), None
    )
    if old.webhook:
        pieces = passage_views.spoken(session, passage, text)
        if len(pieces) == len(old.messages) and await _of(request).change(request.place, old, pieces):
            return
    elif len(pages := passage_views.posts(session, passage, text, portrait)) == len(old.messages) and all(
        [await request.edit(message, page) for message, page in zip(old.messages, pages, strict=True)]
    ):
        return
    await withdraw(request, passage)
    await publish(request, session, passage, text, portrait)


async def withdraw_all(request: Request, removed: Sequence[Passage]) -> str:
    """Says so if any is still in the channel."""
    if all([await withdraw(request, one) for one in removed]):
        return ""
    return small("Its message is still in the channel: I cannot remove that one.")


async def withdraw(request: Request, passage: Passage) -> bool:
    """Whether it is now gone from the channel too."""
    old = shown(passage)
    if old.webhook:
        return await _of(request).change(request.place, old, None)
    return bool(old.messages) and all([await request.delete(message) for message in old.messages])


async def _note(request: Request, passage: Passage, posted: Shown) -> None:
    """The passage is saved and posted by now, so an outage must not tell its author otherwise."""
    try:
        await request.services.passages.note_shown(passage, posted)
    except Outage:
        log.warning("The database failed to note the messages of passage %s.", passage.id)


def _of(request: Request) -> Webhooks:
    voices = request.bot.get_cog(Webhooks.__name__)
    assert isinstance(voices, Webhooks)
    return voices
