"""The round's board, in as much detail as one message holds, and the Details behind it."""

from enum import IntEnum

from talekeeper.engine.figures import script
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Draw, Join
from talekeeper.engine.names import listed
from talekeeper.engine.plot import goals
from talekeeper.engine.plot.cards import Card
from talekeeper.engine.plot.effects import Grant, changes_text
from talekeeper.engine.plot.rules_text import stay_text
from talekeeper.engine.state import MAX_CHARACTERS, Slot
from talekeeper.sessions.session import Session
from talekeeper_cogs.characters import views as character_views
from talekeeper_cogs.core.addresses import address, does
from talekeeper_cogs.core.post import (
    PRIMARY,
    QUIET,
    Button,
    Divider,
    Gap,
    Pictured,
    Post,
    first_fitting,
    pictured,
)
from talekeeper_cogs.core.text import bold, clip, dotted, esc, lines, quote, small
from talekeeper_cogs.play.views import cards, clock, own_goal, rival
from talekeeper_cogs.play.views.face_buttons import FEW_ODDS, MOST_ON_THE_BOARD, FaceButton, FaceButtons
from talekeeper_cogs.play.views.round_end import RoundEnd, your_move


class Detail(IntEnum):
    ALL = 5
    SCENES = 4  # No pictures, the best few odds, and the buttons together at the foot.
    SHORT_SCENES = 3
    MECHANICS = 2
    CHALLENGES = 1
    NAMES = 0


_MOST_ODDS = {
    Detail.ALL: MAX_CHARACTERS,
    Detail.SCENES: FEW_ODDS,
    Detail.SHORT_SCENES: FEW_ODDS,
    Detail.MECHANICS: 2,
}


def board(session: Session, *, closed: bool = False) -> Post:
    """A `closed` board is a past round's, with nothing left to press."""
    game = session.game
    if not game.in_round:
        return _between_rounds(session)
    end = None if closed else RoundEnd(session)
    facing = None if closed else FaceButtons(session, redrawn=True)

    def version(detail: Detail) -> Post:
        post = Post().add(_heading(game))
        faces = facing.by_slot(_MOST_ODDS.get(detail, 0)) if facing else {}
        shown = [
            (_card(game, slot, detail, faces.get(slot.id)), faces.get(slot.id)) for slot in game.plot.table
        ]
        if detail == Detail.ALL and len(faces) <= MOST_ON_THE_BOARD:
            for at, (card, face) in enumerate(shown, 1):
                post.add(card, (face.button(),) if face else Gap() if at < len(shown) else None)
        else:
            between = "\n\n" if detail > Detail.CHALLENGES else "\n"
            post.add(between.join(card if isinstance(card, str) else card.text for card, _ in shown))
            if facing and len(faces) > MOST_ON_THE_BOARD:
                post.add(facing.menu(faces.values()))
            else:
                post.buttons(*(one.button() for one in faces.values()))
        post.add(_cleared(game) if detail > Detail.NAMES else "", Divider())
        allies = (cards.ally_line(game, slot, helping=detail >= Detail.SCENES) for slot in game.plot.allies)
        party = character_views.party_text(game, session.pacing)
        standing = lines(clip(end.text(), 1200), _table_notes(session)) if end else ""
        post.add(lines(small(party), clip(lines(*allies), 900), rival.rival_line(game), standing))
        if end:
            onward = end.button()
            details = Button("Details", address(session.id, "details"))
            rare = end.concede_button(), clock.resume_button(session)
            post.add(end.menu()).buttons(
                onward, your_move(session, first=not (onward or faces)), details, *rare
            )
        return post

    return first_fitting(map(version, Detail))


def details(session: Session) -> Post:
    game, goal = session.game, session.game.goal
    aim = script.goal_line(game, goal.text) if goal and not game.plot.secret else ""
    post = Post().add(_heading(game), quote(aim))
    faces = FaceButtons(session).by_slot(MAX_CHARACTERS)
    for slot in game.plot.table:
        post.add(_in_full(game, slot, faces.get(slot.id)))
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
    goal = "A secret Goal" if plot.secret else esc(plot.goal or "Open-ended play")
    act = None if plot.secret else goals.current_act(game)
    where = dotted(f"Act {act.number}: {esc(act.title)}" if act else "", score(game))
    return lines(f"### Round {plot.round}{limit}{last} · {goal}", small(where), own_goal.next_text(game))


def _card(game: Game, slot: Slot, detail: Detail, face: FaceButton | None) -> str | Pictured:
    """The name runs into the scene, and the kind into the odds: every line counts on a phone."""
    card, name = cards.as_played(game, slot), cards.name_on_table(game, slot)
    if detail == Detail.NAMES:
        return bold(clip(name, 30))
    if detail == Detail.CHALLENGES:
        return dotted(cards.title(game, slot), cards.demand(card, slot))
    keystone = goals.is_keystone(game, card)
    # A scheme's scene is told as it strikes.
    scene = "" if detail == Detail.MECHANICS or card.kind == "scheme" else cards.scene(card)
    scene = clip(scene, 160) if detail == Detail.SHORT_SCENES else scene
    text = lines(
        cards.cause_text(game, slot) if scene else "",
        dotted("🔑 " * keystone + bold(name), esc(scene)),
        cards.introductions(game, slot.met) if detail >= Detail.SCENES else "",
        cards.question(card) if card.kind == "prompt" and scene else "",
        small(_rules(game, slot, card, brief=bool(card.challenge or card.condition))),
        cards.kind_line(cards.kind_on_table(game, slot), face.odds if face else ""),
        _hitches(game, slot, face),
    )
    return pictured(text, card.picture)


def _in_full(game: Game, slot: Slot, face: FaceButton | None) -> str | Pictured:
    card = cards.as_played(game, slot)
    text = lines(
        cards.title(game, slot),
        cards.cause_text(game, slot),
        quote(cards.scene(card)),
        cards.introductions(game, slot.met),
        _rules(game, slot, card),
        small(esc(face.odds)) if face else "",
        _hitches(game, slot, face),
        cards.question(card),
        small(dotted(esc(", ".join(card.tags)), _duration(game, slot), cards.altered_text(game, slot))),
    )
    return pictured(text, card.picture)


def _rules(game: Game, slot: Slot, card: Card, *, brief: bool = False) -> str:
    rules = cards.mechanics(card, game.deck, keystone=goals.is_keystone(game, card), slot=slot, brief=brief)
    return lines(rules, character_views.legend_note(game, rules))


def _hitches(game: Game, slot: Slot, face: FaceButton | None) -> str:
    deciding = (game.character(roll.character).name for roll in game.plot.rolls if roll.slot == slot.id)
    return lines(
        *(small(f"Reserved while {esc(name)} decides on a roll.") for name in deciding),
        cards.TOO_FEW if face and face.futile else "",
    )


def _duration(game: Game, slot: Slot) -> str:
    if game.card(slot).kind in ("ally", "rival"):
        return stay_text(game.card(slot)).lower()
    if goals.stays(game, game.card(slot)):
        return "stays on the table"
    return f"until round {slot.until} ends" if slot.until > slot.round else ""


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
                character_views.party_text(game, session.pacing),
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
