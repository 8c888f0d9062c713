"""`/challenge`, `/compete`, `/progress` and `/inspiration`. They work anywhere, with no set-up."""

from dataclasses import replace

from discord import app_commands

from talekeeper.engine import referee
from talekeeper.engine.diceless.circumstances import read_circumstances
from talekeeper.engine.diceless.durations import read_duration
from talekeeper.engine.diceless.sums import STARTS, Answer, Circumstances, against
from talekeeper.engine.moves import Challenge, Compete, Inspire, Progress
from talekeeper_cogs.characters import lookup, sides
from talekeeper_cogs.core.autocomplete import Name
from talekeeper_cogs.core.feature import FeatureCog, on_press
from talekeeper_cogs.core.request import Interaction, Request
from talekeeper_cogs.diceless import views as diceless_views
from talekeeper_cogs.play.make_move import play

Words = app_commands.Range[str, 1, 300]

_HELPS = "What helps: rope, a boost from Ana, the Sunblade! (a closing ! is Big), or counts: 2, 1!"
_HINDERS = "What hinders: darkness, tied up! (a closing ! is Big), or counts: 2, 1!"
_WHO = "Who does it; by default your Character, or you"


class DicelessCog(FeatureCog):
    inspiration = app_commands.Group(name="inspiration", description="Your one point of Inspiration")

    @app_commands.command(description="Settle one moment that succeeds or fails, with no dice")
    @app_commands.describe(
        ability="Could they do it undisturbed and unaided?",
        action="What they try",
        character=_WHO,
        aspect="An Aspect of theirs, which suggests the ability and counts their Wounds",
        advantages=_HELPS,
        disadvantages=_HINDERS,
        wounds="False leaves their Wounds out",
    )
    @app_commands.autocomplete(character=sides.own, aspect=sides.aspects)
    async def challenge(
        self,
        interaction: Interaction,
        ability: Answer | None = None,
        action: Words | None = None,
        character: Name | None = None,
        aspect: Name | None = None,
        advantages: Words | None = None,
        disadvantages: Words | None = None,
        wounds: bool = True,
    ) -> None:
        request, circumstances = Request.of(interaction), _both(advantages, disadvantages)
        game = await lookup.game_here(interaction)
        side = await sides.doer(request, game, character)
        aspect = aspect and lookup.aspect(game, aspect, sides.sheet_of(game, side))
        move = Challenge(side, ability, _line(action), aspect, circumstances, wounds)
        if ability or (aspect and (side.character or side.sheet)):
            await play(request, move, opens=True)
        else:
            draft = await request.services.drafts.keep(request.place.space, request.actor.user, move)
            await request.whisper(diceless_views.the_question(side.name, move.action, draft))

    @on_press("answer")
    async def _answer(self, request: Request) -> None:
        draft, _, pressed = request.argument.partition(":")
        move = await request.services.drafts.get(
            request.place.space, request.actor.user, int(draft), Challenge
        )
        answer = next(answer for answer in STARTS if answer == pressed)
        await play(request, replace(move, answer=answer), opens=True, receipt=f"draft/{draft}")

    @app_commands.command(description="Settle who comes out on top, with no dice")
    @app_commands.describe(
        first="One side: a Character, or anyone the story names",
        second="The other side",
        for_first="What helps the first or hinders the second: high ground, a legend's bow!",
        for_second="What helps the second or hinders the first. Counts work too: 2, 1!",
        over="What they compete over",
    )
    @app_commands.autocomplete(first=sides.anyone, second=sides.anyone)
    async def compete(
        self,
        interaction: Interaction,
        first: Name,
        second: Name,
        for_first: Words | None = None,
        for_second: Words | None = None,
        over: Words | None = None,
    ) -> None:
        request, circumstances = Request.of(interaction), _both(for_first, for_second)
        game = await lookup.game_here(interaction)
        plus, minus = await sides.named(request, game, first), await sides.named(request, game, second)
        await play(request, Compete(plus, minus, _line(over), circumstances), opens=True)

    @app_commands.command(description="Settle how long a long task takes, with no dice")
    @app_commands.describe(
        duration="How long it usually takes: 3 days, 1h30m, two weeks",
        task="What the work is",
        character=_WHO,
        advantages=_HELPS,
        disadvantages=_HINDERS,
    )
    @app_commands.autocomplete(character=sides.own)
    async def progress(
        self,
        interaction: Interaction,
        duration: Name,
        task: Words | None = None,
        character: Name | None = None,
        advantages: Words | None = None,
        disadvantages: Words | None = None,
    ) -> None:
        request, usual, circumstances = (
            Request.of(interaction),
            read_duration(duration),
            _both(advantages, disadvantages),
        )
        side = await sides.doer(request, await lookup.game_here(interaction), character)
        await play(request, Progress(side, usual, _line(task), circumstances), opens=True)

    @inspiration.command(description="Add or subtract 1 on your open result")
    @app_commands.describe(direction="By default, whichever helps you")
    @app_commands.choices(direction=[app_commands.Choice(name=sign, value=sign) for sign in ("+1", "-1")])
    async def spend(self, interaction: Interaction, direction: str | None = None) -> None:
        await play(
            Request.of(interaction), Inspire(direction=int(direction) if direction else None), opens=True
        )

    @inspiration.command(description="See who holds Inspiration")
    async def show(self, interaction: Interaction) -> None:
        game = await lookup.game_here(interaction)
        if game and referee.new_sitting(game, interaction.created_at.timestamp()):
            game = None  # The next move opens a chapter, and refreshes everyone.
        await Request.of(interaction).whisper(diceless_views.inspiration(game, interaction.user.id))


def _both(helping: str | None, hindering: str | None) -> Circumstances:
    return read_circumstances(helping) + against(read_circumstances(hindering))


def _line(typed: str | None) -> str:
    return " ".join((typed or "").split())
