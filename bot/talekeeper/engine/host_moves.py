"""What the host decides: set-up, rules, chapters, corrections and the end."""

from dataclasses import replace

from talekeeper.engine import campaigns, party, rights
from talekeeper.engine.diceless import results
from talekeeper.engine.events import Adjusted, ChapterOpened, HandedOver, Prepared, RulesSet
from talekeeper.engine.figures import own_figures
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Actor, Adjust, Chapter, End, HandOver, LeaveRival, SetRules, SetUp, Start
from talekeeper.engine.names import listed
from talekeeper.engine.plot import dropped_cards, facing, mortality, schemes
from talekeeper.engine.plot.own_goal import OwnGoal, overlaid
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.sheets import MAX_BUILD_POINTS
from talekeeper.engine.state import MAX_MORTAL_WOUNDS, Ending, Plot

MAX_ADJUSTED = 99


def start(game: Game, seat: int, move: Start) -> None:
    story = game.story
    if not story.free_form:
        raise Refusal("running", "A story is already running here. /story status shows it.")
    # The deck may already be another, so the old table is dropped without reading its cards.
    for roll in list(game.plot.rolls):
        facing.settle(game, roll, lapsed=True)
    _refresh_inspiration(game)
    party.change_over(game)
    for character in story.cast:
        if character.status == "active":
            character.acted = False
        elif character.status != "dead" and story.part == 1:
            character.status = "replaced"
    story.free_form, story.in_lobby = False, True
    if story.rival == seat:  # Carried on from the part before.
        schemes.leave_seat(game, seat, LeaveRival())
    story.title, story.host = move.title, seat
    _choose(game, seat, move)
    game.events.append(Prepared(opened=True))


def set_up(game: Game, seat: int, move: SetUp) -> None:
    rights.require(rights.SET_UP, game, seat)
    if not game.story.in_lobby:
        raise Refusal(
            "begun", "The story has begun, so its deck and Goal are set. /story start opens another."
        )
    _choose(game, seat, move)
    game.events.append(Prepared(opened=False))


def set_rules(game: Game, seat: int, move: SetRules) -> None:
    rights.require(rights.SET_RULES, game, seat)
    if move.build_points is not None and not 1 <= move.build_points <= MAX_BUILD_POINTS:
        raise Refusal("out_of_range", f"Give from 1 to {MAX_BUILD_POINTS} build points.")
    _require_bearable(game, move)
    rules = game.story.rules
    changes = {name: value for name in rules.__slots__ if (value := getattr(move, name)) is not None}
    game.story.rules = replace(rules, **changes)
    if move.left_out:
        dropped_cards.require_cards_left(game)
    game.events.append(RulesSet(game.story.rules))


def hand_over(game: Game, seat: int, move: HandOver, actor: Actor) -> None:
    if move.character is None:
        rights.HAND_OVER.require(rights.roles_of(game, actor), game)
        if game.seat_of(move.to.user) == game.story.host:
            raise Refusal("no_change", f"{game.host.name} is already the host. Name another player.")
        rights.require_not_rival(game, game.seat(move.to))
        game.story.host = game.seat(move.to)
        game.events.append(HandedOver(game.story.host))
        return
    character = rights.disposable(game, seat, move.character)
    if game.seat_of(move.to.user) == character.owner:
        raise Refusal("no_change", f"{move.to.name} already plays {character.name}. Name another player.")
    rights.require_not_rival(game, game.seat(move.to))
    character.seat, character.lender = game.seat(move.to), None
    game.events.append(HandedOver(character.seat, character.id))


def adjust(game: Game, seat: int, move: Adjust) -> None:
    rights.require(rights.ADJUST, game, seat)
    character = None if move.character is None else rights.controlled(game, seat, move.character)
    made = len(game.events)
    limits = {"resolve": game.plot.resolve, "wealth": MAX_ADJUSTED, "wounds": MAX_ADJUSTED, "exhausted": 1}
    for what, limit in limits.items():
        if (value := getattr(move, what)) is None:
            continue
        if character is None:
            raise Refusal("no_character", "Name the Character to correct.")
        if character.status == "joining" or (what == "resolve" and game.story.in_lobby):
            raise Refusal("not_entered", f"Correct that once {character.name} is in a round.")
        if not 0 <= value <= limit:
            raise Refusal("out_of_range", f"{what.capitalize()} goes from 0 to {limit} in this story.")
        if (before := getattr(character, what)) != value:
            setattr(character, what, value)
            game.events.append(Adjusted(character.seat, character.id, what, int(before), int(value)))
    if move.inspiration is not None:
        whose = game.seat_of(move.user) if move.user else character.seat if character else seat
        if whose is None:
            raise Refusal("not_seated", "They have not played here yet, and will start with Inspiration.")
        player = game.story.players[whose]
        if player.inspiration != move.inspiration:
            player.inspiration = move.inspiration
            game.events.append(Adjusted(whose, None, "inspiration", 1 - move.inspiration, +move.inspiration))
    if len(game.events) == made:
        raise Refusal("no_change", "That changes nothing. Give a new Resolve, Wealth, Wounds or Inspiration.")
    mortality.claim(game, "")


def chapter(game: Game, seat: int, move: Chapter) -> None:
    rights.require(rights.OPEN_CHAPTER, game, seat)
    open_chapter(game, move.title)


def open_chapter(game: Game, title: str = "") -> None:
    _refresh_inspiration(game)
    game.story.chapter += 1
    game.events.append(ChapterOpened(game.story.chapter, title))


def end(game: Game, seat: int, move: End) -> None:
    rights.require(rights.END, game, seat)
    game.finish(Ending("closed"))


def _refresh_inspiration(game: Game) -> None:
    """A sitting begins. What the last one left open is closed first, so it cannot be spent there."""
    results.close_all(game)
    for player in game.story.players:
        player.inspiration, player.restored = True, False


def _require_bearable(game: Game, move: SetRules) -> None:
    """A change of rules never kills or unseats a Character."""
    if move.mortal is not None and not 0 <= move.mortal <= MAX_MORTAL_WOUNDS:
        raise Refusal("out_of_range", f"Give from 1 to {MAX_MORTAL_WOUNDS} Wounds, or 0 for no deaths.")
    for one in game.present:
        if move.mortal and one.wounds >= move.mortal:
            raise Refusal(
                "would_kill", f"{one.name} would die of the Wounds they have. Heal first, or give more."
            )
        if move.legendary is False and one.sheet.is_legendary:
            raise Refusal("legend_present", f"{one.name} is Legendary. Turn that off once they have left.")


def _choose(game: Game, seat: int, move: Start | SetUp) -> None:
    _take_own_goal(game, seat, move.own)
    goal, secret = move.goal, move.secret
    if (secret and not game.deck.goals) or (goal is not None and goal not in game.deck.goal):
        raise Refusal("no_goal", f"{game.deck.name} has no such Goal. Pick one from the lobby's list.")
    # Counting on from a free-form session's draws keeps its cards from coming up again in order.
    plot = game.plot
    game.replace_plot(Plot(None if secret else goal, secret, draws=plot.draws, dropped=plot.dropped))
    campaigns.choose(game, move.campaign)
    _require_cards(game)
    for typed in move.figures:
        own_figures.add_or_edit(game, seat, typed)


def _take_own_goal(game: Game, seat: int, own: OwnGoal | None) -> None:
    """Words that are only fitted to another deck stay their writer's."""
    was = game.story.own_goal
    maker = was.maker if was and own and was.words == own.words else seat
    game.story.own_goal = own and replace(own, maker=maker)
    game.deck = overlaid(game.deck, game.story.own_goal)


def _require_cards(game: Game) -> None:
    """The Tags were left out with another deck in mind, or by the server for every deck."""
    if not (left_out := game.story.rules.left_out):
        return
    try:
        dropped_cards.require_cards_left(game)
    except Refusal as refusal:
        raise Refusal(
            refusal.code,
            f"{game.deck.name} has no cards to draw with {listed(left_out)} left out. Pick another deck, or "
            "change leave_out: in /story rules for a story that has started, in /settings for new ones.",
        ) from None
