"""The round's board, in as much detail as one message holds, and the Details behind it."""

from enum import IntEnum

from talekeeper.engine.figures import script
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Draw, Join
from talekeeper.engine.names import listed
from talekeeper.engine.plot import goals
from talekeeper.engine.plot.attempts import Kit
from talekeeper.engine.plot.effects import Grant, changes_text
from talekeeper.engine.plot.options import is_futile, yet_to_act
from talekeeper.engine.plot.rules_text import stay_text
from talekeeper.engine.state import Slot
from talekeeper.sessions.session import Session
from talekeeper_cogs.characters import views as character_views
from talekeeper_cogs.core.addresses import address, does
from talekeeper_cogs.core.post import (
    PRIMARY,
    QUIET,
    Button,
    Divider,
    Pictured,
    Post,
    first_fitting,
    pictured,
    spaced,
)
from talekeeper_cogs.core.text import bold, clip, dotted, esc, lines, percent, quote, small
from talekeeper_cogs.play.views import cards, clock, own_goal, rival
from talekeeper_cogs.play.views.round_end import RoundEnd, your_move


class Detail(IntEnum):
    ALL = 4
    SCENES = 3  # No pictures or odds, and long scenes cut short.
    MECHANICS = 2
    CHALLENGES = 1
    NAMES = 0


def board(session: Session, *, closed: bool = False) -> Post:
    """A `closed` board is a past round's, with nothing left to press."""
    game = session.game
    if not game.in_round:
        return _between_rounds(session)
    end = None if closed else RoundEnd(session)

    def version(detail: Detail) -> Post:
        post = Post().add(_heading(game), Divider())
        shown = [_card(game, slot, detail, odds=not closed) for slot in game.plot.table]
        shown = [lines(*map(str, shown))] if detail <= Detail.CHALLENGES else shown
        post.add(*spaced(shown) if detail >= Detail.SCENES else shown)
        post.add(_cleared(game) if detail > Detail.NAMES else "", Divider())
        allies = (cards.ally_line(game, slot, helping=detail >= Detail.SCENES) for slot in game.plot.allies)
        party = (character_views.party_line(game, one, session.pacing) for one in game.present)
        post.add(lines(*party, clip(lines(*allies), 900), rival.rival_line(game)))
        if end:
            onward = end.button()
            details = Button("Details", address(session.id, "details"))
            post.add(lines(clip(end.text(), 1200), _table_notes(session)), end.menu())
            rare = end.concede_button(), clock.resume_button(session)
            post.buttons(onward, your_move(session, first=not onward), details, *rare)
        return post

    return first_fitting(map(version, Detail))


def details(session: Session) -> Post:
    game, goal = session.game, session.game.goal
    aim = script.goal_line(game, goal.text) if goal and not game.plot.secret else ""
    post = Post().add(_heading(game), quote(aim))
    for slot in game.plot.table:
        post.add(_card(game, slot, Detail.ALL, odds=True, asking=True))
    post.add(
        *(
            lines(cards.ally_line(game, slot), quote(cards.as_played(game, slot).text))
            for slot in game.plot.allies
        )
    )
    post.add(lines(*(_lasting(game, at) for at in range(len(game.plot.lasting)))), Divider())
    post.add(*(character_views.character_block(game, one) for one in game.present))
    return post.add(small(esc(game.deck.credit))).buttons(your_move(session))


def score(game: Game) -> str:
    plot = game.plot
    if plot.goal is None:
        return ""
    limit = f"/{plot.setback_limit}" if plot.setback_limit else ""
    return dotted(f"Keystones {len(plot.keystones)}/{plot.needed}", f"Setbacks {plot.setbacks}{limit}")


def _table_notes(session: Session) -> str:
    recording = small("🔴 Recording the players’ messages") if session.recorded_since is not None else ""
    return lines(clock.clock_text(session.pacing), recording)


def _heading(game: Game) -> str:
    plot = game.plot
    limit = f" of {plot.round_limit}" if plot.round_limit else ""
    last = ", the last" if plot.round == plot.round_limit else ""
    goal = "**A secret Goal**" if plot.secret else bold(plot.goal) if plot.goal else small("Open-ended play")
    act = None if plot.secret else goals.current_act(game)
    where = dotted(goal, f"Act {act.number}: {esc(act.title)}" if act else "")
    return lines(f"## Round {plot.round}{limit}{last}", where, score(game), own_goal.next_text(game))


def _card(game: Game, slot: Slot, detail: Detail, *, odds: bool, asking: bool = False) -> str | Pictured:
    card, title = cards.as_played(game, slot), cards.title(game, slot)
    if detail == Detail.NAMES:
        return bold(clip(card.name, 30))
    if detail == Detail.CHALLENGES:
        return dotted(title, cards.demand(card, slot))
    rules = cards.mechanics(card, game.deck, keystone=goals.is_keystone(game, card), slot=slot)
    rules = lines(rules, character_views.legend_note(game, rules))
    # A scheme's scene is told as it strikes.
    if detail == Detail.MECHANICS or (card.kind == "scheme" and not asking):
        return lines(title, rules)
    # A card that is Faced asks its question with the result, when there is something to tell.
    asked = cards.question(card) if asking or not card.challenge else ""
    scene, title = cards.scene(card), lines(title, cards.cause_text(game, slot))
    if detail == Detail.SCENES:
        return lines(title, quote(clip(scene, 160)), rules, asked if card.kind == "prompt" else "")
    notes = lines(
        dotted(esc(", ".join(card.tags)), _duration(game, slot), cards.altered_text(game, slot)),
        _chances(game, slot) if odds else "",
    )
    return pictured(
        lines(title, quote(scene), cards.introductions(game, slot.met), rules, asked, small(notes)),
        card.picture,
    )


def _duration(game: Game, slot: Slot) -> str:
    if game.card(slot).kind in ("ally", "rival"):
        return stay_text(game.card(slot)).lower()
    if goals.stays(game, game.card(slot)):
        return "stays on the table"
    return f"until round {slot.until} ends" if slot.until > slot.round else ""


def _chances(game: Game, slot: Slot) -> str:
    card = game.card(slot)
    # Until an Event has found its Character, the odds are not known yet.
    if not card.challenge or game.plot.queue or game.plot.discarding:
        return ""
    if is_futile(game, slot):
        return cards.TOO_FEW
    able = [one for one in yet_to_act(game) if not one.exhausted and one.id not in slot.successes]
    chances = [(Kit(game, one).best_chance(card), one.name) for one in able]
    chances.sort(key=lambda pair: -pair[0])
    best = dotted(*(f"{esc(name)} {percent(chance)}" for chance, name in chances[:2]))
    return f"Best: {best}" if len(chances) > 2 else best


def _cleared(game: Game) -> str:
    beaten = [f"{one.card} ({game.character(one.character).name})" for one in game.plot.cleared]
    return small(f"Overcome: {esc(clip(listed(beaten), 300))}") if beaten else ""


def _lasting(game: Game, at: int) -> str:
    one = game.plot.lasting[at]
    who = "Everyone" if one.character is None else character_views.name_of(game, one.character)
    left = Grant(one.perk, one.until - game.plot.round + 1)
    told = f"{esc(one.source)}: {who} {esc(changes_text([left]))}."
    return lines(told, character_views.legend_note(game, told))


def _between_rounds(session: Session) -> Post:
    """A free-form session, or an open-ended story with nobody in it."""
    game = session.game
    story = game.story
    inspired = [player.name for player in story.players if player.inspiration]
    draw = Button(
        "Begin a round" if game.roster else "Deal a card",
        does(session.id, Draw(game.plot.round)),
        QUIET if story.own_goal else PRIMARY,
    )
    return (
        Post()
        .add(
            lines(
                f"## {esc(game.title)}",
                small(dotted(f"Chapter {story.chapter}", f"hosted by {esc(game.host.name)}")),
                own_goal.progress_text(game),
                *(character_views.party_line(game, one, session.pacing) for one in game.present),
                rival.rival_line(game),
                f"Holding Inspiration: {esc(clip(listed(inspired), 1000))}" if inspired else "",
                "Write with `/narrate`. `/milestone` marks one as reached." * bool(story.own_goal),
                "Settle any moment with `/challenge`, `/compete` or `/progress`.",
                "`/story start` turns this into a story with a Goal." if story.free_form else "",
                _table_notes(session),
            )
        )
        .buttons(own_goal.reach_button(session), draw, Button("Join", does(session.id, Join(first=True))))
    )
