"""Playing over days: `/story pace`, `pause`, `resume`, `away` and `lend`."""

from typing import Literal

import discord
from discord import app_commands

from talekeeper.engine.diceless.durations import read_duration
from talekeeper.engine.moves import Actor, Lend
from talekeeper.engine.refusal import Refusal
from talekeeper.sessions.session import Session
from talekeeper_cogs.characters import lookup
from talekeeper_cogs.core.autocomplete import Choices, Name
from talekeeper_cogs.core.barriers import barred
from talekeeper_cogs.core.feature import FeatureCog, on_press
from talekeeper_cogs.core.post import OPEN, note
from talekeeper_cogs.core.request import Interaction, Request
from talekeeper_cogs.core.text import bold
from talekeeper_cogs.play import display
from talekeeper_cogs.play.make_move import play
from talekeeper_cogs.play.views import clock as views
from talekeeper_cogs.story.views import presence

_USUAL = {"untimed": None, "live": 5 * views.MINUTE, "post": views.DAY}


class PaceCommands(FeatureCog):
    @app_commands.command(description="See how long a round may take, or set it as host")
    @app_commands.describe(
        pace="Live gives 5 minutes a round, and by post a day",
        time="Another time for each round: 10 minutes, 36h, 3 days",
    )
    @app_commands.choices(
        pace=[app_commands.Choice(name="by post" if one == "post" else one, value=one) for one in _USUAL]
    )
    async def pace(self, interaction: Interaction, pace: str | None = None, time: Name | None = None) -> None:
        request = Request.of(interaction)
        if time and pace == "untimed":
            raise Refusal("untimed", "An untimed story has no time for each round. Leave one of the two out.")
        if time or pace:
            await _set_pace(request, round(read_duration(time).seconds) if time else _USUAL[pace or ""])
            return
        session = await request.services.stories.running(request.place)
        hosting = session.game.host.user == request.actor.user
        await request.whisper(views.pace_set(session).add(views.pace_menu(session) if hosting else None))

    @app_commands.command(description="Stop the clock. Moves can still be made")
    async def pause(self, interaction: Interaction) -> None:
        request = Request.of(interaction)
        session = await request.services.deadlines.pause(
            request.place, request.actor, "asked", str(interaction.id)
        )
        told = (
            f"{bold(request.actor.name)} has paused the story. Nobody’s time runs out until someone resumes."
        )
        await request.announce(note(told, views.resume_button(session), colour=OPEN))
        await display.redraw(request, session)

    @app_commands.command(description="Go on after a pause or a long silence, with a fresh board")
    async def resume(self, interaction: Interaction) -> None:
        await self._resume(Request.of(interaction))

    @app_commands.command(description="Say that you are away or back, mute reminders, or pass when absent")
    @app_commands.describe(
        away="True: nobody waits for you. False: you are back",
        reminders="False mutes them",
        absent="What your Characters do without you",
    )
    async def away(
        self,
        interaction: Interaction,
        away: bool | None = None,
        reminders: bool | None = None,
        absent: Literal["autopilot", "pass"] | None = None,
    ) -> None:
        wishes = {
            "away": away,
            "muted": None if reminders is None else not reminders,
            "passes": absent and absent == "pass",
        }
        await _presence(Request.of(interaction), {key: on for key, on in wishes.items() if on is not None})

    @app_commands.command(description="Lend your Character to another player, or end the loan")
    @app_commands.describe(
        player="Who plays them for now. Leave it out to end the loan", character="Which one"
    )
    async def lend(
        self, interaction: Interaction, player: discord.User | None = None, character: Name | None = None
    ) -> None:
        if player and player.bot:
            raise Refusal("bot", "A bot cannot play. Name a person, or use /story away for autopilot.")

        def move(session: Session) -> Lend:
            game = session.game
            seat = game.seat_of(interaction.user.id)
            lent = [one for one in game.present if one.lender is not None and seat in (one.lender, one.seat)]
            if lent and not (player or character):
                return Lend(lent[0].id, None)
            who = lookup.character(game, interaction.user.id, character)
            return Lend(who.id, Actor(player.id, player.display_name) if player else None)

        await play(Request.of(interaction), move)

    @lend.autocomplete("character")
    async def _lendable(self, interaction: Interaction, typed: str) -> Choices:
        return await lookup.any_characters(interaction, typed)

    @on_press("pace")
    async def _pace(self, request: Request) -> None:
        await _set_pace(request, int(request.values[0]) or None)

    @on_press("resume")
    async def _resume(self, request: Request) -> None:
        session = await request.services.deadlines.resume(
            request.place, request.actor, str(request.interaction.id), request.story_id
        )
        await request.announce(note(f"{bold(request.actor.name)} resumes the story."))
        await display.post_board(request, session)

    @on_press("presence")
    async def _presence(self, request: Request) -> None:
        name, _, on = request.argument.partition(":")
        await _presence(request, {name: on == "1"} if name else {})


async def _set_pace(request: Request, seconds: int | None) -> None:
    if seconds and request.barrier:
        raise barred(request.barrier, "I could not post a reminder or keep a deadline")
    receipt = str(request.interaction.id)
    session = await request.services.deadlines.set_pace(
        request.place, request.actor, seconds, receipt, request.story_id
    )
    if request.pressed_id is None:
        await request.announce(views.pace_set(session))
        await request.done()
    else:
        await request.keep_pressed()  # The lobby shows it.
    await display.redraw(request, session)


async def _presence(request: Request, wishes: dict[str, bool]) -> None:
    if wishes.get("away") and request.barrier:
        raise barred(
            request.barrier, "I cannot play for you unasked, though /story lend and /story skip work"
        )
    if wishes:
        receipt = str(request.interaction.id)
        session = await request.services.deadlines.set_presence(
            request.place, request.actor, receipt, request.story_id, **wishes
        )
    else:
        session = await request.services.stories.running(request.place, request.story_id)
    await request.whisper(presence.presence(session, request.actor.user))
    if "away" in wishes:
        await display.redraw(request, session)
