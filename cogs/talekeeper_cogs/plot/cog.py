"""`/plot`: an idea for a story, which needs no set-up and touches no story until it is played."""

from dataclasses import dataclass, replace

from discord import app_commands

from talekeeper.engine import chance
from talekeeper.engine.moves import Typed
from talekeeper.engine.names import exactly, find
from talekeeper.engine.plot.cards import Deck
from talekeeper.engine.plot.own_goal import OwnGoal
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.sheets import Sheet
from talekeeper.library.builtin import ANY_GENRE_DECK
from talekeeper.library.own_goal.goal_builder import compose
from talekeeper.library.own_goal.typed_words import read_words
from talekeeper.manuscript.outline.teller import SEEDS, deck_for, goal_for, start_of, tell_stored
from talekeeper.sessions.openings import Occupied
from talekeeper.sessions.workers import Asker
from talekeeper_cogs.core.autocomplete import Choices, Name, bare, suggest
from talekeeper_cogs.core.feature import FeatureCog, on_press
from talekeeper_cogs.core.request import Interaction, Request
from talekeeper_cogs.play.display import show
from talekeeper_cogs.plot import views


@dataclass(frozen=True)
class PlotWish:
    """`/plot` as it was typed."""

    deck: str | None = None
    goal: str | None = None
    character: str | None = None
    own_goal: str | None = None


@dataclass(frozen=True)
class ShownPlot:
    """What the buttons under an outline need."""

    wish: PlotWish
    deck: str
    goal: str | OwnGoal
    hero: Sheet
    figures: tuple[Typed, ...]


async def _decks(interaction: Interaction, typed: str) -> Choices:
    request = Request.of(interaction)
    listings = await request.services.shelf.listings(request.place.space)
    return suggest(typed, ((one.name, "") for one in listings))


async def _goals(interaction: Interaction, typed: str) -> Choices:
    decks = await _decks_so_far(interaction)
    return suggest(typed, ((goal.name, name) for name, deck in decks.items() for goal in deck.goals))


async def _characters(interaction: Interaction, typed: str) -> Choices:
    request, decks = Request.of(interaction), await _decks_so_far(interaction)
    own = await request.services.sheets.of(request.place.space, request.actor.user)
    ready_made = ((sheet.name, name) for name, deck in decks.items() for sheet in deck.characters)
    return suggest(typed, [*((sheet.name, "yours") for sheet in own.values()), *ready_made])


class PlotCog(FeatureCog):
    @app_commands.command(description="Get an idea for a story: its outline, on one screen")
    @app_commands.describe(
        deck="The setting; by default, any",
        goal="What the story is about; by default, any",
        character="Its hero: one of yours, or a ready-made one",
        own_goal="Or a Goal of your own, in one sentence, such as: find my missing sister",
    )
    @app_commands.autocomplete(deck=_decks, goal=_goals, character=_characters)
    async def plot(
        self,
        interaction: Interaction,
        deck: Name | None = None,
        goal: Name | None = None,
        character: Name | None = None,
        own_goal: Name | None = None,
    ) -> None:
        if goal and own_goal:
            raise Refusal("two_goals", "A plot has one Goal. Give either goal or own_goal, and not both.")
        deck = deck or (own_goal and ANY_GENRE_DECK)
        wish = PlotWish(deck and bare(deck), goal and bare(goal), character and bare(character), own_goal)
        await _tell(Request.of(interaction), wish)

    @on_press("plot-another")
    async def _another(self, request: Request) -> None:
        await _tell(request, (await _shown(request)).wish)

    @on_press("plot-play")
    async def _play(self, request: Request) -> None:
        """The story gets a seed of its own, so the outline foretells none of its cards or dice."""
        services, shown = request.services, await _shown(request)
        deck = await services.shelf.playable(request.place.space, [shown.deck])
        # A Goal brings its own people.
        of_goal = {one.name for one in deck.deck.figures if one.goal == shown.goal}
        figures = tuple(one for one in shown.figures if one.name not in of_goal)
        move = replace(start_of(shown.goal), figures=figures)
        if move.own:
            request.require_voice()
        actor, receipt = await request.with_role(), f"draft/{request.argument}"
        try:
            opened = await services.openings.start(
                request.place, actor, move, deck, receipt, request.story_id, joining=shown.hero
            )
        except Occupied as occupied:
            session = occupied.session
            await request.say(
                views.occupied(session.game.title, session.id, int(request.argument)), private=True
            )
        else:
            await show(request, opened)


async def _tell(request: Request, wish: PlotWish) -> None:
    services, space, user = request.services, request.place.space, request.actor.user
    await request.hold()
    seed = chance.pick(services.seeds(), "plot", SEEDS)
    decks, hero = await _on_offer(request, wish.deck), None
    if wish.character:
        decks, hero = _with_hero(decks, wish, await services.sheets.of(space, user))
    name = next(iter(decks)) if len(decks) == 1 else deck_for(decks, seed, wish.goal)
    playable = await services.shelf.playable(space, [name])
    # Found here, so that what cannot be played never waits in the queue.
    goal: str | OwnGoal = (
        compose(read_words(wish.own_goal), playable.deck, str(seed))
        if wish.own_goal
        else goal_for(playable.deck, seed, wish.goal)
    )
    left_out = (await services.guilds.settings(space)).rules.left_out
    told = await services.workers.plots.run(
        Asker(space, user), tell_stored, playable.body, seed, goal, hero, left_out
    )
    draft = await services.drafts.keep(space, user, ShownPlot(wish, name, goal, told.party[0], told.figures))
    await request.whisper(views.outline(told, name, draft))


async def _on_offer(request: Request, typed: str | None) -> dict[str, Deck]:
    """The deck that was named, or else the server's default and the built-in settings. All are by name."""
    shelf, space = request.services.shelf, request.place.space
    if typed:
        listings = [await shelf.find(space, typed)]
    else:
        default = (await request.services.guilds.settings(space)).deck
        listings = [one for one in await shelf.listings(space) if one.key or one.name == default]
    # A server's deck may take its Goals from one that it includes. A built-in one is spared the mixing.
    decks = {
        one.name: await shelf.deck(space, one) if one.key else (await shelf.playable(space, [one.name])).deck
        for one in listings
    }
    return {name: deck for name, deck in decks.items() if typed or deck.goals}


def _with_hero(
    decks: dict[str, Deck], wish: PlotWish, own: dict[str, Sheet]
) -> tuple[dict[str, Deck], Sheet]:
    """A ready-made Character stays in their own setting, unless a Goal takes them out of it."""
    typed = wish.character or ""
    if sheet := exactly(typed, own):
        return decks, sheet
    ready_made = {one.name: one for deck in decks.values() for one in deck.characters}
    sheet = find(typed, ready_made | own, "Character")
    theirs = {name: deck for name, deck in decks.items() if sheet in deck.characters}
    return decks if wish.goal or not theirs else theirs, sheet


async def _decks_so_far(interaction: Interaction) -> dict[str, Deck]:
    try:
        return await _on_offer(Request.of(interaction), bare(interaction.namespace.deck or ""))
    except Refusal:
        return {}


async def _shown(request: Request) -> ShownPlot:
    drafts, space, user = request.services.drafts, request.place.space, request.actor.user
    return await drafts.get(space, user, int(request.argument), ShownPlot)
