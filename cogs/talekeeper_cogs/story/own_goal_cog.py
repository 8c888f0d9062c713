"""The form for a Goal of one's own, and `/milestone`."""

from dataclasses import dataclass

from discord import app_commands

from talekeeper.engine import rights
from talekeeper.engine.diceless import milestones
from talekeeper.engine.figures import own_figures
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Reach, SetUp
from talekeeper.engine.names import find
from talekeeper.engine.plot.own_goal import Length
from talekeeper.engine.refusal import Refusal
from talekeeper.library.builtin import ANY_GENRE_DECK, builtin_decks
from talekeeper.library.own_goal.goal_builder import CLIMAX
from talekeeper.library.own_goal.typed_words import read_people, read_words
from talekeeper.sessions.session import Session
from talekeeper_cogs.characters import figure_views, lookup
from talekeeper_cogs.core import autocomplete
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.autocomplete import Choices, Name
from talekeeper_cogs.core.feature import FeatureCog, on_press, opens_form
from talekeeper_cogs.core.forms import filled
from talekeeper_cogs.core.post import OPEN, PRIMARY, Button, note
from talekeeper_cogs.core.request import Interaction, Request
from talekeeper_cogs.core.text import esc, lines, small
from talekeeper_cogs.play.make_move import play
from talekeeper_cogs.play.views import goal_menu
from talekeeper_cogs.story.views import own_goal_form


@dataclass(frozen=True)
class RefusedForm:
    typed: dict[str, str]


class OwnGoalCog(FeatureCog):
    @app_commands.command(description="Host: mark a milestone as reached, in a story without dice")
    @app_commands.describe(name="Which one; by default the next")
    async def milestone(self, interaction: Interaction, name: Name | None = None) -> None:
        def move(session: Session) -> Reach:
            milestones.require_some(game := session.game)
            ahead = milestones.ahead(game)
            reached = find(name, {one: one for one in ahead}, "milestone ahead") if name else ahead[0]
            return Reach(milestones.of(game).index(reached))

        await play(Request.of(interaction), move)

    @milestone.autocomplete("name")
    async def _ahead(self, interaction: Interaction, typed: str) -> Choices:
        game = await lookup.game_here(interaction)
        return autocomplete.suggest(typed, ((one, "") for one in milestones.ahead(game))) if game else []

    @on_press("own-goal")
    @opens_form
    async def _ask(self, request: Request) -> None:
        await ask(request)

    @on_press("own-goal-sent")
    async def _sent(self, request: Request) -> None:
        typed = filled(request.data["components"])
        try:
            await _set_up(request, typed)
        except Refusal as refusal:
            draft = await request.services.drafts.keep(
                request.place.space, request.actor.user, RefusedForm(typed)
            )
            text = lines("**Not saved yet.** All that you typed is kept.", esc(refusal.message))
            again = Button("Fix it", address(request.story_id, "own-goal", draft), PRIMARY)
            await request.whisper(note(text, again, colour=OPEN))


async def ask(request: Request) -> None:
    """Opens the form, with the lobby's Goal in it, or with what was last refused."""
    services, space = request.services, request.place.space
    session = await services.stories.running(request.place, request.story_id)
    story = session.game.story
    request.require_voice()
    rights.require(rights.SET_UP, session.game, session.game.seat_of(request.actor.user))
    if request.argument:
        typed = (
            await services.drafts.get(space, request.actor.user, int(request.argument), RefusedForm)
        ).typed
    elif story.own_goal:
        typed = own_goal_form.as_typed(story.own_goal.words)
    else:  # A deck that somebody has picked is kept.
        untouched = story.part == 1 and story.decks == (await services.stories.default_deck(space)).names
        typed = {"deck": own_goal_form.ANY_GENRE} if untouched else {}
    any_genre = builtin_decks()[ANY_GENRE_DECK].name
    decks = None if story.own_goal or any_genre in story.decks else (any_genre, session.game.deck.name)
    # A phone remembers a form's contents by its address.
    to = address(session.id, "own-goal-sent", request.interaction.id)
    await request.open_form(own_goal_form.own_goal_form(to, typed, decks))


async def _set_up(request: Request, typed: dict[str, str]) -> None:
    request.require_voice()
    length: Length = next((one for one in CLIMAX if one == typed.get("length")), "medium")
    words = read_words(typed["goal"], typed.get("milestones", ""), length)
    deck, services = None, request.services
    if typed.get("deck") == own_goal_form.ANY_GENRE:
        deck = await services.shelf.playable(request.place.space, [ANY_GENRE_DECK])

    def move(session: Session) -> SetUp:
        game = session.game
        people = read_people(typed.get("people", ""), own_figures.roles_on_offer(game), words.name)
        return SetUp(*goal_menu.own(words, game.deck, game.story.seed), figures=people)

    await play(request, move, deck=deck)
    if typed.get("people", "").strip():
        await _show_people(request, (await services.stories.running(request.place)).game)


async def _show_people(request: Request, game: Game) -> None:
    """A line of free text can be misread, so the player sees what was made of it."""
    figures = (figure_views.figure_line(one) for one in own_figures.listed(game) if one.maker is not None)
    told = lines("### The cast so far", *figures, small("`/cast edit` changes a role, pronouns or a note."))
    await request.say(note(told), private=True)
