"""`/spark` and `/oracle`. They work in any session, or open one."""

from dataclasses import dataclass

from discord import app_commands

from talekeeper.engine import referee
from talekeeper.engine.events import Sparked
from talekeeper.engine.game import Game
from talekeeper.engine.moves import AskOracle, KeepSpark
from talekeeper.engine.plot.cards import Deck
from talekeeper.engine.plot.own_goal import pinned
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import Likelihood
from talekeeper.engine.when_stuck import sparks
from talekeeper.library.builtin import ANY_GENRE_DECK
from talekeeper_cogs.core import autocomplete
from talekeeper_cogs.core.autocomplete import Choices, Name
from talekeeper_cogs.core.feature import FeatureCog, on_press
from talekeeper_cogs.core.request import Interaction, Request
from talekeeper_cogs.play.make_move import play
from talekeeper_cogs.when_stuck import views


@dataclass(frozen=True)
class ShownSpark:
    """A spark that is on someone's screen, and where the next is to be found."""

    spark: Sparked
    deck: str | None
    seed: str
    next_start: int


class WhenStuckCog(FeatureCog):
    @app_commands.command(description="Stuck? See one card in private, cast from your story. Keep it or not")
    @app_commands.describe(deck="By default the story's, or else one that fits any genre")
    async def spark(self, interaction: Interaction, deck: Name | None = None) -> None:
        request = Request.of(interaction)
        await _show(request, deck and autocomplete.bare(deck), request.services.seeds(), 0)

    @spark.autocomplete("deck")
    async def _decks(self, interaction: Interaction, typed: str) -> Choices:
        request = Request.of(interaction)
        listings = await request.services.shelf.listings(request.place.space)
        return autocomplete.suggest(typed, ((one.name, "") for one in listings))

    @on_press("spark")
    async def _another(self, request: Request) -> None:
        shown = await _shown(request)
        await _show(request, shown.deck, shown.seed, shown.next_start)

    @on_press("spark-keep")
    async def _keep(self, request: Request) -> None:
        request.require_voice()
        move = KeepSpark((await _shown(request)).spark)
        await play(request, move, opens=request.story_id is None, receipt=f"draft/{request.argument}")

    @app_commands.command(description="Ask a yes-or-no question about your story, and let the dice answer")
    @app_commands.describe(question="Such as: is the door locked?", likelihood="Of a yes; by default even")
    async def oracle(
        self,
        interaction: Interaction,
        question: app_commands.Range[str, 1, 300],
        likelihood: Likelihood = "even",
    ) -> None:
        request = Request.of(interaction)
        request.require_voice()
        if not question.strip():
            raise Refusal("empty", "Ask something that a yes or a no would answer.")
        await play(request, AskOracle(" ".join(question.split()), likelihood), opens=True)


async def _shown(request: Request) -> ShownSpark:
    return await request.services.drafts.get(
        request.place.space, request.actor.user, int(request.argument), ShownSpark
    )


async def _show(request: Request, named: str | None, seed: str, start: int) -> None:
    services, space = request.services, request.place.space
    session = await services.stories.look(request.place)
    session = session if session and session.running else None
    deck = await _deck(request, named, session.game if session else None)
    if session:
        game = session.game
    else:
        game = referee.new_game(seed, deck, request.actor)
        game.story.rules = (await services.guilds.settings(space)).rules
    spark, next_start = sparks.spark(game, deck, seed, start)
    draft = await services.drafts.keep(space, request.actor.user, ShownSpark(spark, named, seed, next_start))
    await request.whisper(views.offer(game, spark, session.id if session else None, draft))


async def _deck(request: Request, named: str | None, game: Game | None) -> Deck:
    """Nobody chose a free-form session's deck, unless the server did."""
    services, space = request.services, request.place.space
    if named is None and game and not game.story.free_form:
        return pinned(game.deck)
    if named is None and (await services.guilds.settings(space)).deck:
        return (await services.stories.default_deck(space)).deck
    return (await services.shelf.playable(space, [named or ANY_GENRE_DECK])).deck
