"""Wakes when a reminder or a deadline is due, and tells the table what came of it."""

import asyncio
import logging

from discord.ext import commands

from talekeeper.engine import events as e
from talekeeper.engine.refusal import Refusal
from talekeeper.gateway.client import Talekeeper
from talekeeper.operations import metrics
from talekeeper.sessions.deadlines import Fired
from talekeeper.sessions.errors import Outage
from talekeeper.sessions.ledger import Damaged
from talekeeper.sessions.session import Place
from talekeeper_cogs.core.feature import FeatureCog
from talekeeper_cogs.core.post import OPEN, note
from talekeeper_cogs.core.poster import Poster
from talekeeper_cogs.core.text import bolds, clip, lines
from talekeeper_cogs.play import display
from talekeeper_cogs.play.views import clock
from talekeeper_cogs.play.views.round_end import RoundEnd, your_move
from talekeeper_cogs.story.views import presence

log = logging.getLogger(__name__)

# It is told of each deadline that this process saves. It also looks from time to time, more often at
# first, for those saved by the process that it is replacing.
_SOONEST_LOOK, _LATEST_LOOK = 150, 3600
_SOONEST_RETRY = 2  # After a failure. It doubles each time, up to the soonest look.
_TOLD_AT_ONCE = 10  # So that a slow channel holds up no other, and a backlog keeps to Discord's rate limit.


class TimerCog(FeatureCog):
    def __init__(self, bot: Talekeeper) -> None:
        super().__init__(bot)
        self._began = bot.services.clock()
        self._alarm: asyncio.Task[None] | None = None
        self._set_for: float | None = None
        self._retry = _SOONEST_RETRY
        self._working: asyncio.Task[None] | None = None
        self._telling = asyncio.Semaphore(_TOLD_AT_ONCE)
        self._again = self._unloaded = False

    async def cog_load(self) -> None:
        """Moves can come in before the bot is ready, while it still waits for guilds."""
        self.bot.services.deadlines.watch(self._wake_by, lambda place: Poster(self.bot, place).may_post)

    async def cog_unload(self) -> None:
        self._unloaded = True
        if self._alarm:
            self._alarm.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._alarm = self._alarm or asyncio.create_task(self._keep_watch())
        self._ring()

    @commands.Cog.listener("on_resumed")
    @commands.Cog.listener("on_guild_available")
    async def _back_in_touch(self, *_: object) -> None:
        if self.bot.is_ready():
            self._ring()

    @property
    def _stopped(self) -> bool:
        return self._unloaded or self.bot.stopping

    def _wake_by(self, moment: float) -> None:
        if self._set_for is None or moment < self._set_for:
            self._set_for = moment
            self.bot.dispatch("alarm_set")

    async def _keep_watch(self) -> None:
        """SimCord takes `wait_for` as idleness, but holds up a press for a sleep or a `call_later`."""
        while not self._stopped:
            left = None if self._set_for is None else self._set_for - self.bot.services.clock()
            try:
                await self.bot.wait_for("alarm_set", timeout=left)
            except TimeoutError:
                self._ring()

    def _ring(self) -> None:
        self._set_for, self._again = None, True
        if not self._stopped and (self._working is None or self._working.done()):
            self._working = self.bot.begin(self._work())

    async def _work(self) -> None:
        services, shards = self.bot.services, self.bot.shards_here
        while self._again and not self._stopped:
            self._again, now = False, services.clock()
            look = min(max(now - self._began, _SOONEST_LOOK), _LATEST_LOOK)
            try:
                # Their players cannot move during an outage either.
                away = [guild.id for guild in self.bot.guilds if guild.unavailable]
                due = await services.deadlines.due(now, shards, but=away)
                seen_to = [await self._see_to(*one) for one in due]
                soonest = await services.deadlines.next_due(now, shards)
            except Exception:
                log.exception("The timer failed, and will try again.")
                seen_to, soonest = [False], None
            self._again |= any(seen_to)  # There may be a backlog.
            if all(seen_to):
                self._retry = _SOONEST_RETRY
            else:
                look, self._retry = self._retry, min(2 * self._retry, _SOONEST_LOOK)
            self._wake_by(min(soonest or now + look, now + look))

    async def _see_to(self, place: Place, story_id: int) -> bool:
        """False if it is still due. What fires is told in the background."""
        poster, fired = Poster(self.bot, place), None
        await self._telling.acquire()
        try:
            if self._stopped:
                return False
            if not poster.may_post:
                await self._pause(place, story_id)
            elif fired := await self.bot.services.deadlines.fire(place, story_id):
                metrics.DEADLINES.labels(fired.what).inc()
                self.bot.begin(self._tell_or_pause(poster, fired))
        except Outage:
            raise
        except Exception as error:
            if isinstance(error, Refusal) and error.code == "busy":
                return False
            if not isinstance(error, Damaged):
                log.exception("The timer gives up on story %s until its next move.", story_id)
            await self.bot.services.deadlines.give_up(story_id)
        finally:
            if fired is None:
                self._telling.release()
        return True

    async def _tell_or_pause(self, poster: Poster, fired: Fired) -> None:
        session = fired.turn.session
        try:
            await _tell(poster, fired)
            if not poster.may_post and session.running:
                await self._pause(poster.place, session.id)
        except Exception:
            log.exception("The %s of story %s is saved, but could not be told.", fired.what, session.id)
        finally:
            self._telling.release()

    async def _pause(self, place: Place, story_id: int) -> None:
        """Where the bot cannot post, so that it neither tries again nor plays on unseen."""
        services = self.bot.services
        await services.deadlines.pause(
            place, None, "unreachable", f"unreachable/{story_id}/{services.clock()}", story_id
        )


async def _tell(poster: Poster, fired: Fired) -> None:
    turn, session = fired.turn, fired.turn.session
    if fired.what == "reminder":
        if fired.awaited:
            await poster.announce(presence.reminder(session, fired.awaited))
        return
    if turn.events:
        absent = dict.fromkeys(filter(None, map(_doer, turn.events)))
        names = bolds(session.game.character(one).name for one in absent)
        heading = lines(
            "### Time is up" * (fired.what == "deadline"), names and f"Autopilot stands in for {names}."
        )
        await display.show(poster, turn, heading)
    if session.pacing.paused and session.running:
        end = RoundEnd(session)
        why = clip(end.text(), 1500) if session.pacing.paused == "fatal" else ""
        buttons = end.button(), your_move(session), clock.resume_button(session) if not why else None
        await poster.announce(note(lines(clock.clock_text(session.pacing), why), *buttons, colour=OPEN))
        await display.redraw(poster, session)


def _doer(event: e.Event) -> int | None:
    if isinstance(event, e.Faced):
        return event.roll.character
    return event.character if isinstance(event, e.Acted | e.Used | e.Chose) else None
