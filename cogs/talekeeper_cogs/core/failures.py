"""Turns every failure into a private answer, and hands back what the user wrote."""

import asyncio
import logging
import secrets
from contextlib import suppress

from talekeeper.engine.names import listed
from talekeeper.engine.refusal import Refusal
from talekeeper.operations import metrics
from talekeeper.sessions.errors import InDoubt, Outage, Repeated
from talekeeper.sessions.guild_settings import NotHere
from talekeeper_cogs.core.long_text import given_back
from talekeeper_cogs.core.post import BAD, OPEN, Post, note
from talekeeper_cogs.core.poster import FAILURES, code_of, is_discords_fault
from talekeeper_cogs.core.request import ACKNOWLEDGED, UNANSWERED, Request
from talekeeper_cogs.core.text import esc, small

log = logging.getLogger(__name__)

# An interaction takes one first answer. The delivery that made the move has these seconds to give it.
_GIVING_WAY = 1

_IN_DOUBT = Refusal(
    "in_doubt",
    "I lost touch with my storage, and cannot tell whether that was saved. In a minute, look at "
    "/story status or /story recap before you try it again.",
)
# True because whatever follows a commit deals with an Outage itself.
_NOT_SAVED = Refusal(
    "not_saved",
    "My storage is not working just now, so that was not done: no move was made, and the story is as it "
    "was. Try it again in a minute.",
)


async def answer_failure(request: Request, error: Exception) -> None:
    if code_of(error) == ACKNOWLEDGED:
        return  # Another delivery of this interaction has answered it.
    if isinstance(error, Repeated) or (isinstance(error, Refusal) and await _is_repeat(request)):
        await asyncio.sleep(_GIVING_WAY)
        posts = [note("That has already been done.", colour=OPEN)]
    else:
        if isinstance(error, Outage):
            log.error("The database failed.", exc_info=error)
            error = _IN_DOUBT if isinstance(error, InDoubt) else _NOT_SAVED
        posts = [_explanation(error), *_handed_back(request.words, error)]
    with suppress(*FAILURES):
        for post in posts:
            await request.say(post, private=True)


async def _is_repeat(request: Request) -> bool:
    """Whether another delivery of the interaction made its move, which is then why this one is refused."""
    with suppress(Outage):
        return await request.bot.has_receipt(str(request.interaction.id))
    return False


def _explanation(error: Exception) -> Post:
    if isinstance(error, Refusal):
        metrics.REFUSALS.labels(error.code).inc()
        where = isinstance(error, NotHere) and listed((f"<#{one}>" for one in error.channels), "or")
        return note(f"{error.message} {where}." if where else esc(error.message), colour=OPEN)
    if is_discords_fault(error):
        log.warning("Discord did not take an answer: %s, code %s", type(error).__name__, code_of(error))
        return note(UNANSWERED, colour=OPEN)
    metrics.ERRORS.inc()
    reference = secrets.token_hex(4)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    return note(
        "Sorry, something went wrong on my side. `/story status` shows where the story stands. "
        f"If you report this, give the reference `{reference}`.",
        colour=BAD,
    )


def _handed_back(words: str, error: Exception) -> list[Post]:
    """Only a refusal is sure to have come before the words were saved."""
    posts = given_back(words) if words.strip() else []
    if error is _IN_DOUBT or not isinstance(error, Refusal):
        for post in posts:
            post.blocks[0] = small("**Your words may not have been saved.** Here they are, to keep:")
    return posts
