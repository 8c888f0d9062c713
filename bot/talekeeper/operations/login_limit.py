"""Paces gateway logins. Discord resets a token that uses up its day's allowance, as a crash loop would."""

import asyncio
import logging

from discord import SessionStartLimits

log = logging.getLogger(__name__)


def delay(limits: SessionStartLimits, shard_count: int) -> float:
    """None while half the allowance is left. After that, enough to make the rest last until it is renewed.

    The count is Discord's own, so it covers every process, and needs nothing that a crash could lose.
    """
    starts_left = limits.remaining // shard_count
    if starts_left and limits.remaining * 2 >= limits.total:
        return 0
    return limits.reset_after / 1000 / max(starts_left, 1)


async def wait_for_turn(limits: SessionStartLimits, shard_count: int) -> None:
    if seconds := delay(limits, shard_count):
        log.warning(
            "Only %d of today's %d logins are left, so waiting %.0f seconds. Is the bot crashing repeatedly?",
            limits.remaining,
            limits.total,
            seconds,
        )
        await asyncio.sleep(seconds)
