"""The lobby, where a story is set up, and the Character picker."""

from collections.abc import Iterable, Sequence

from talekeeper.engine import campaigns, party
from talekeeper.engine.diceless import milestones
from talekeeper.engine.figures import casting, script
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Draw, Join, Leave, TakeRival
from talekeeper.engine.names import counted, fold, listed
from talekeeper.engine.plot.goals import is_keystone
from talekeeper.engine.sheets import Sheet
from talekeeper.engine.state import MAX_CHARACTERS, Character, Rules
from talekeeper.sessions.session import Session
from talekeeper.sessions.shelf import Listing
from talekeeper_cogs.characters import figure_views
from talekeeper_cogs.characters import views as character_views
from talekeeper_cogs.core.addresses import address, does
from talekeeper_cogs.core.post import (
    MAX_OPTIONS,
    PRIMARY,
    QUIET,
    Button,
    Divider,
    Item,
    Menu,
    Post,
    first_fitting,
)
from talekeeper_cogs.core.text import bold, clip, dotted, esc, lines, quote, small
from talekeeper_cogs.play.views import clock, goal_menu, own_goal, rival

MAX_MIXED = 4
SWAP = "swap"  # On a button whose pick replaces the Character that Join dealt. Without it, a pick adds one.
_GOAL_LENGTHS = (1000, 300, 0)
SWITCHES = {
    "inspiration_on_dice": ("Inspiration on dice", "Inspiration can save a roll that misses by one."),
    "tutorial": ("Tutorial", "One extra card each round, and the table discards one."),
    "mortal": ("Mortal", "Too many Wounds kill a Character."),
    "legendary": ("Legendary", "Characters may have an Aspect at +6."),
}


def lobby(session: Session, decks: Sequence[Listing]) -> Post:
    game, story = session.game, session.id
    roster = game.roster
    has_room = len(roster) < MAX_CHARACTERS

    def version(most: int) -> Post:
        return (
            Post()
            .add(_heading(game, most), Divider(), lines(_cast(game, most), _advice(game), _left_out(game)))
            .buttons(
                Button("Join", does(story, Join(first=True)), PRIMARY if has_room else QUIET),
                Button("Begin", does(story, Draw(0)), PRIMARY if roster else QUIET),
                Button("Pick a Character", address(story, "cast", SWAP)),
                Button("Three questions", address(story, "questions")),
                Button("Leave", does(story, Leave())) if roster else None,
            )
            .buttons(*own_goal.lobby_buttons(session))
            .add(Divider(), small("The host can change the deck, the Goal, the rules and the pace:"))
            .add(
                _deck_menu(session, decks), _goal_menu(session), rules_menu(session), clock.pace_menu(session)
            )
            .buttons(Button("More decks…", address(story, "decks")) if len(decks) > MAX_OPTIONS else None)
        )

    return first_fitting(map(version, _GOAL_LENGTHS))


def closed(game: Game) -> Post:
    """What the lobby leaves in the channel: the story's title page."""
    return first_fitting(Post().add(_heading(game, most), _cast(game, most)) for most in _GOAL_LENGTHS)


def picker(session: Session, own: Iterable[Sheet], replaced: Character | None) -> Post:
    game = session.game
    playing = {fold(one.name) for one in game.roster}

    def menu(placeholder: str, source: str, sheets: Iterable[Sheet]) -> Menu:
        items = [
            Item(sheet.name, sheet.name, dotted(character_views.bonuses(sheet), sheet.description))
            for sheet in sheets
            if fold(sheet.name) not in playing
        ]
        return Menu(placeholder, address(session.id, SWAP if replaced else "join", source), items)

    return (
        Post()
        .add(
            lines(
                "### Who will you play?",
                f"Your pick takes the place of {bold(replaced.name)}."
                if replaced
                else small("You may run several Characters."),
                aspect_warning(game),
            )
        )
        .add(
            menu("One of your own…", "own", own),
            menu("A ready-made Character…", "deck", party.ready_made(game)),
        )
        .buttons(
            Button("Create your own", address(None, "sheet")),
            Button(f"Keep {clip(replaced.name, 40)}, and add another", address(session.id, "cast"))
            if replaced
            else None,
            Button("Play the Rival", does(session.id, TakeRival())) if rival.has_seat(game) else None,
        )
    )


def rules_text(rules: Rules) -> str:
    switches = (f"{label}: {_state(rules, name)}" for name, (label, _) in SWITCHES.items())
    left_out = f"Left out: {esc(', '.join(rules.left_out))}" if rules.left_out else ""
    return dotted(*switches, f"Build points: {rules.build_points}", left_out)


def _state(rules: Rules, name: str) -> str:
    if not getattr(rules, name):
        return "off"
    return f"at {counted(rules.mortal, 'Wound')}" if name == "mortal" else "on"


def rules_menu(session: Session) -> Menu:
    rules = session.game.story.rules
    items = [Item(label, name, note, bool(getattr(rules, name))) for name, (label, note) in SWITCHES.items()]
    return Menu("Optional rules: none", address(session.id, "rules"), items, least=0, most=len(items))


def aspect_warning(game: Game) -> str:
    missing = party.missing_aspects(game)
    if not missing or not game.roster or not any(card.challenge for card in game.deck.cards):
        return ""
    return small(f"⚠️ Nobody has {esc(listed(missing, 'or'))}, so cards that ask for that will be hard.")


def _heading(game: Game, most: int) -> str:
    story = game.story
    campaign = story.campaign if campaigns.this_part(story) else None
    part = f"{esc(campaign.name)}, part {story.part} of {len(campaign.parts)}" if campaign else ""
    deck = "" if game.title == game.deck.name else esc(game.deck.name)
    about = dotted(part or f"Part {story.part}" * (story.part > 1), deck)
    return lines(
        f"## {esc(game.title)}",
        small(dotted(about, f"hosted by {esc(game.host.name)}")),
        esc(clip(campaign.text, most)) if campaign and most and story.part == 1 else "",
        _goal_text(game, most),
    )


def _cast(game: Game, most: int) -> str:
    cast = (character_views.introduction(game, one) if most else bold(one.name) for one in game.roster)
    return lines(*cast, rival.rival_line(game), figure_views.answers_text(game) if most else "")


def _advice(game: Game) -> str:
    if not game.roster:
        return f"Press **Join** for a ready-made Character, then **Begin**. Up to {MAX_CHARACTERS} can play."
    room = MAX_CHARACTERS - len(game.roster)
    invitation = f"There is room for {room} more: press **Join**." if room > 0 else "The party is full."
    return lines(f"{invitation} When everyone is in, press **Begin**.", aspect_warning(game))


def _left_out(game: Game) -> str:
    """What leaving Tags out does to this deck and Goal, while the host can still choose another."""
    if not (tags := game.story.rules.left_out):
        return ""
    barred = [card for card in game.deck.pool(game.plot.goal) if game.is_barred(card)]
    keystones = sum(is_keystone(game, card) for card in barred)
    return small(
        lines(
            f"Left out: {esc(clip(listed(tags), 200))} ({counted(len(barred), 'card')}).",
            f"⚠️ That takes {counted(keystones, 'Keystone')} from this Goal, to be granted without play. "
            "The host can pick another Goal, or change `leave_out` in `/story rules`."
            if keystones
            else "",
        )
    )


def _goal_text(game: Game, most: int) -> str:
    if game.plot.secret:
        return "**A secret Goal.** You will learn what it is with your first Keystone."
    if milestones.of(game):
        return small("Your own Goal, played without dice")
    if game.goal is None:
        return "**No Goal.** The story runs for as long as you like."
    return lines(
        "" if game.title == game.goal.name else f"Goal: {bold(game.goal.name)}",
        quote(clip(script.goal_line(casting.previewed(game), game.goal.text), most)) if most else "",
        own_goal.plan_text(game),
    )


def _deck_menu(session: Session, decks: Sequence[Listing]) -> Menu:
    chosen = session.game.story.decks
    shown = decks if len(decks) <= MAX_OPTIONS else sorted(decks, key=lambda deck: deck.name not in chosen)
    items = [Item(deck.name, deck.name, deck.text, deck.name in chosen) for deck in shown]
    return Menu("Deck", address(session.id, "deck"), items, most=MAX_MIXED)


def _goal_menu(session: Session) -> Menu:
    return Menu("Goal", address(session.id, "goal"), goal_menu.in_lobby(session.game))
