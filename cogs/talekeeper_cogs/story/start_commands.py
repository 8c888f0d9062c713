"""`/story start`, `continue` and `join`, and the lobby's menus and buttons."""

from dataclasses import dataclass, replace

from discord import app_commands

from talekeeper.engine import campaigns, party
from talekeeper.engine.moves import Join, SetRules, SetUp, Start, TakeRival
from talekeeper.engine.names import closest, exactly, find
from talekeeper.engine.plot.cards import Deck
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import MORTAL_WOUNDS
from talekeeper.library.builtin import ANY_GENRE_DECK
from talekeeper.library.own_goal.typed_words import read_words
from talekeeper.library.stored_form import Playable
from talekeeper.sessions.openings import Occupied
from talekeeper.sessions.session import Session
from talekeeper_cogs.characters import lookup, saved_things
from talekeeper_cogs.characters import views as character_views
from talekeeper_cogs.core import autocomplete
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.autocomplete import Choices, Name
from talekeeper_cogs.core.feature import FeatureCog, on_press, opens_form
from talekeeper_cogs.core.post import DANGER, OPEN, PRIMARY, Button, note
from talekeeper_cogs.core.request import Interaction, Request
from talekeeper_cogs.core.text import bold, esc, lines
from talekeeper_cogs.decks.deck_lookup import deck_pressed
from talekeeper_cogs.play.display import show
from talekeeper_cogs.play.make_move import play
from talekeeper_cogs.play.views import goal_menu, lobby, rival
from talekeeper_cogs.story import own_goal_cog
from talekeeper_cogs.writing.writers import require_writer

_OWN_GOAL = "Or a Goal of your own, in one sentence, such as: find my missing sister"
_NEAR_MATCHES = 3
_WHAT_COMES_NEXT = read_words("Face what comes next")


async def _decks(interaction: Interaction, typed: str) -> Choices:
    request = Request.of(interaction)
    return autocomplete.suggest(
        typed, ((one.name, "") for one in await request.services.shelf.listings(request.place.space))
    )


async def _goals(interaction: Interaction, typed: str) -> Choices:
    request, named = Request.of(interaction), interaction.namespace.deck
    continuing = interaction.command is not None and interaction.command.name == "continue"
    try:
        last = await request.services.stories.look(request.place) if continuing and not named else None
        deck = last.game.deck if last else (await _deck_named(request, named)).deck
    except Refusal:
        return []
    return autocomplete.suggest(
        typed, ((one.label, one.note) for one in goal_menu.choices(deck, campaigns=not continuing))
    )


class StartCommands(FeatureCog):
    @app_commands.command(description="Start a story in this channel, with you as its host")
    @app_commands.describe(
        title="What to call it",
        deck="The setting",
        goal="A Goal, or a campaign",
        own_goal=_OWN_GOAL,
        cast="People and places that you kept with /cast save",
    )
    @app_commands.autocomplete(deck=_decks, goal=_goals, cast=saved_things.casts)
    async def start(
        self,
        interaction: Interaction,
        title: Name | None = None,
        deck: Name | None = None,
        goal: Name | None = None,
        own_goal: Name | None = None,
        cast: Name | None = None,
    ) -> None:
        await _open_lobby(Request.of(interaction), Wish(title, deck, goal, own_goal=own_goal, cast=cast))

    @app_commands.command(
        name="continue", description="Host: after the end, take the same party on to another Goal"
    )
    @app_commands.describe(
        title="What to call this part",
        deck="The next setting",
        goal="By default, the campaign's next",
        own_goal=_OWN_GOAL,
    )
    @app_commands.autocomplete(deck=_decks, goal=_goals)
    async def continue_(
        self,
        interaction: Interaction,
        title: Name | None = None,
        deck: Name | None = None,
        goal: Name | None = None,
        own_goal: Name | None = None,
    ) -> None:
        await _carry_on(Request.of(interaction), Wish(title, deck, goal, own_goal=own_goal))

    @app_commands.command(description="Join this story. You may run several Characters")
    @app_commands.describe(
        character="One of yours or a ready-made one; by default, one the party needs", rival=rival.ABOUT
    )
    async def join(
        self, interaction: Interaction, character: Name | None = None, rival: bool = False
    ) -> None:
        request = Request.of(interaction)
        if rival and character:
            raise Refusal("is_rival", "The Rival has no Character. Leave one of the two out.")
        await (
            _join_as(request, autocomplete.bare(character))
            if character
            else play(request, TakeRival() if rival else Join())
        )

    @join.autocomplete("character")
    async def _joinable(self, interaction: Interaction, typed: str) -> Choices:
        request, game = Request.of(interaction), await lookup.game_here(interaction)
        own = await request.services.sheets.of(request.place.space, request.actor.user)
        sheets = [*own.values(), *(party.ready_made(game) if game else ())]
        seat = [(rival.SEAT, rival.ABOUT)] if game and rival.has_seat(game) else []
        return autocomplete.suggest(
            typed, [*((sheet.name, character_views.bonuses(sheet)) for sheet in sheets), *seat]
        )

    @on_press("new")
    async def _new(self, request: Request) -> None:
        await _open_lobby(request, Wish())

    @on_press("deck-play")
    async def _play_deck(self, request: Request) -> None:
        await _open_lobby(request, Wish(deck=(await deck_pressed(request)).name))

    @on_press("continue")
    async def _continue(self, request: Request) -> None:
        await _carry_on(request, Wish(after=request.story_id))

    @on_press("replace")
    async def _replace(self, request: Request) -> None:
        wish = await request.services.drafts.get(
            request.place.space, request.actor.user, int(request.argument), Wish
        )
        opening = _carry_on if wish.after else _open_lobby
        await opening(request, wish, replacing=request.story_id, receipt=f"draft/{request.argument}")

    @on_press("deck")
    async def _deck(self, request: Request) -> None:
        deck = await request.services.shelf.playable(request.place.space, request.values)

        def move(session: Session) -> SetUp:
            story, plot = session.game.story, session.game.plot
            if story.own_goal:
                return SetUp(*goal_menu.own(story.own_goal.words, deck.deck, story.seed))
            if plot.goal in deck.deck.goal or (plot.secret and deck.deck.goals):
                return SetUp(plot.goal, plot.secret, story.campaign if story.part == 1 else None)
            return SetUp(*goal_menu.default(deck.deck))

        await play(request, move, deck=deck)

    @on_press("goal")
    @opens_form
    async def _goal(self, request: Request) -> None:
        if request.values == [goal_menu.OWN]:
            await own_goal_cog.ask(request)
            return
        await request.keep_pressed()
        await play(request, lambda session: SetUp(*goal_menu.read(session.game.deck, request.values[0])))

    @on_press("rules")
    async def _rules(self, request: Request) -> None:
        def move(session: Session) -> SetRules:
            on, wounds = request.values, session.game.story.rules.mortal or MORTAL_WOUNDS
            return SetRules(
                tutorial="tutorial" in on,
                inspiration_on_dice="inspiration_on_dice" in on,
                legendary="legendary" in on,
                mortal=wounds if "mortal" in on else 0,
            )

        await play(request, move)

    @on_press("cast")
    async def _picker(self, request: Request) -> None:
        session = await request.services.stories.running(request.place, request.story_id)
        own = await request.services.sheets.of(request.place.space, request.actor.user)
        dealt = party.provisional(session.game, session.game.seat_of(request.actor.user))
        await request.whisper(
            lobby.picker(session, own.values(), dealt if request.argument == lobby.SWAP else None)
        )

    @on_press("join")
    async def _join(self, request: Request) -> None:
        await _join_picked(request, swaps=False)

    @on_press(lobby.SWAP)
    async def _swap(self, request: Request) -> None:
        await _join_picked(request, swaps=True)


_OTHER_WORDS = {
    "secret": goal_menu.SECRET,
    "random": goal_menu.SECRET,
    "none": goal_menu.OPEN_ENDED,
    "open-ended": goal_menu.OPEN_ENDED,
}
_RIVAL_WORDS = dict.fromkeys([rival.SEAT, "The Rival", "Rival"], TakeRival())


@dataclass(frozen=True)
class Wish:
    """`/story start` or `/story continue` as it was typed."""

    title: str | None = None
    deck: str | None = None
    goal: str | None = None
    after: int | None = None  # The story to go on from.
    own_goal: str | None = None
    cast: str | None = None

    @property
    def tidy_title(self) -> str:
        return " ".join((self.title or "").split())


async def _open_lobby(
    request: Request, wish: Wish, *, replacing: int | None = None, receipt: str | None = None
) -> None:
    services = request.services
    deck = await _deck_named(request, wish.deck or (wish.own_goal and ANY_GENRE_DECK))
    if (aim := await _wished_aim(request, wish, deck.deck, goal_menu.default(deck.deck))) is None:
        return
    move = Start(wish.tidy_title, *aim)
    if wish.cast:
        await require_writer(request)
    cast = await saved_things.cast_named(request, wish.cast) if wish.cast else None
    try:
        turn = await services.openings.start(
            request.place,
            await request.with_role(),
            move,
            deck,
            receipt or str(request.interaction.id),
            replacing,
            cast=cast,
        )
    except Occupied as occupied:
        await _confirm(request, occupied, wish, "Starting another", "End it and start anew")
    else:
        await show(request, turn)


async def _carry_on(
    request: Request, wish: Wish, *, replacing: int | None = None, receipt: str | None = None
) -> None:
    """With the campaign's next part, unless the host names another deck or Goal."""
    openings, actor = request.services.openings, await request.with_role()
    ended = await openings.last_part(request.place, actor, wish.after)
    story = ended.game.story
    part = None if wish.deck or wish.own_goal else campaigns.next_part(story)
    decks = (
        [autocomplete.bare(wish.deck)] if wish.deck else [part.deck] if part and part.deck else story.decks
    )
    try:
        deck = await request.services.shelf.playable(request.place.space, decks)
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{refusal.message} Name a deck with /story continue.") from None
    named = part and exactly(part.goal, deck.deck.goal)
    usual = goal_menu.Aim(named.name) if named else goal_menu.default(deck.deck, after=story.plot.goal)
    if story.own_goal and not wish.deck:  # One of the deck's Goals would not follow from theirs.
        usual = goal_menu.own(_WHAT_COMES_NEXT, deck.deck, request.services.seeds())
    if (aim := await _wished_aim(request, replace(wish, after=ended.id), deck.deck, usual)) is None:
        return
    move = Start(wish.tidy_title, *aim)
    receipt = receipt or str(request.interaction.id)
    try:
        turn = await openings.carry_on(request.place, actor, ended.id, move, deck, receipt, replacing)
    except Occupied as occupied:
        going_on = f"Going on from {bold(ended.game.title)}"
        await _confirm(request, occupied, replace(wish, after=ended.id), going_on, "End it and play on")
    else:
        await show(request, turn)


async def _join_picked(request: Request, *, swaps: bool) -> None:
    source, _, name = request.argument.partition(":")
    await _join_as(request, name or request.values[0], saved=source == "own", swaps=swaps)


async def _join_as(request: Request, typed: str, *, saved: bool = True, swaps: bool = False) -> None:
    """With one of the player's `saved` Characters, or else a ready-made one, or as the Rival."""
    own = await request.services.sheets.of(request.place.space, request.actor.user) if saved else {}

    def move(session: Session) -> Join | TakeRival:
        game = session.game
        offered = {sheet.name: sheet for sheet in (*game.deck.characters, *party.ready_made(game))}
        if sheet := exactly(typed, own) or exactly(typed, offered):
            return Join(sheet, swaps=swaps)
        return exactly(typed, _RIVAL_WORDS) or Join(find(typed, offered | own, "Character"))

    await play(request, move)


async def _deck_named(request: Request, typed: str | None) -> Playable:
    if typed:
        return await request.services.shelf.playable(request.place.space, [autocomplete.bare(typed)])
    return await request.services.stories.default_deck(request.place.space)


async def _confirm(request: Request, occupied: Occupied, wish: Wish, doing: str, label: str) -> None:
    draft = await request.services.drafts.keep(request.place.space, request.actor.user, wish)
    await request.whisper(
        note(
            f"{bold(occupied.session.game.title)} is still being played here. {doing} ends it. "
            "To keep both, tell one of them in another channel or thread.",
            Button(label, address(occupied.session.id, "replace", draft), DANGER),
            colour=OPEN,
        )
    )


async def _wished_aim(request: Request, wish: Wish, deck: Deck, usual: goal_menu.Aim) -> goal_menu.Aim | None:
    """None if the Goal that was typed is unknown, and the player has been asked what they meant."""
    if wish.own_goal and wish.goal:
        raise Refusal("two_goals", "A story has one Goal. Give either goal or own_goal, and not both.")
    if wish.own_goal:
        request.require_voice()
        return goal_menu.own(read_words(wish.own_goal), deck, request.services.seeds())
    try:
        return _typed_aim(deck, wish.goal) if wish.goal else usual
    except Refusal as refusal:
        await _offer_goals(request, wish, deck, refusal.message)
        return None


async def _offer_goals(request: Request, wish: Wish, deck: Deck, why: str) -> None:
    """It may be a typo, or a Goal of their own."""
    names, typed = [item.label for item in goal_menu.choices(deck)], wish.goal or ""
    wishes: dict[str, Wish] = {}
    while len(wishes) < _NEAR_MATCHES and (near := closest(typed, names)):
        names.remove(near)
        wishes[near] = replace(wish, goal=near)
    wishes["Play it as my own Goal"] = replace(wish, goal=None, own_goal=typed)
    drafts, buttons = request.services.drafts, []
    for label, one in wishes.items():
        draft = await drafts.keep(request.place.space, request.actor.user, one)
        buttons.append(Button(label, address(None, "replace", draft)))
    buttons[0] = replace(buttons[0], style=PRIMARY)
    await request.whisper(note(lines(esc(why), "Or make it a Goal of your own."), *buttons, colour=OPEN))


def _typed_aim(deck: Deck, typed: str) -> goal_menu.Aim:
    typed, values = (
        autocomplete.bare(typed),
        {item.label: item.value for item in reversed(goal_menu.choices(deck))},
    )
    value = (
        exactly(typed, values) or exactly(typed, _OTHER_WORDS) or find(typed, values, f"Goal in {deck.name}")
    )
    return goal_menu.read(deck, value)
