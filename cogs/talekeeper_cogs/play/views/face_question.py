"""What a Face button asks in private, when one press is not enough to go on."""

from collections.abc import Sequence
from dataclasses import replace

from talekeeper.engine.moves import Face
from talekeeper.engine.plot import goals
from talekeeper.engine.plot.options import Option
from talekeeper.sessions.session import Session
from talekeeper_cogs.core.addresses import address, does
from talekeeper_cogs.core.post import DANGER, OPEN, PRIMARY, QUIET, Button, Post
from talekeeper_cogs.core.text import bold, clip, esc, lines, percent, small
from talekeeper_cogs.play.views import cards, rolls


def needs_thought(option: Option) -> bool:
    """Whether the roll could kill, or cannot overcome the card."""
    return option.deadly or option.futile or not (option.attempt and option.attempt.chance)


def face_question(session: Session, facings: Sequence[Option]) -> Post:
    """`facings` are the best approach to one card of each of the presser's Characters."""
    game, slot = session.game, facings[0].slot
    assert slot is not None
    card, several = cards.as_played(game, slot), len(facings) > 1
    name = esc(cards.name_on_table(game, slot))
    told, buttons = [], []
    for option in facings:
        attempt, move = option.attempt, option.move
        assert attempt is not None
        assert isinstance(move, Face)
        who = game.character(move.character).name
        told += [
            f"{bold(who)}: {rolls.odds_text(attempt)}",
            small(clip(rolls.modifiers_text(attempt), 200)),
            "⚠️ Failing could kill." * option.deadly,
            "⚠️ No die is high enough." * (not attempt.chance),
        ]
        label = f"Roll{f' for {clip(who, 50)}' * several} ({percent(attempt.chance)})"
        style = DANGER if option.deadly else QUIET if needs_thought(option) else PRIMARY
        buttons.append(Button(label, does(session.id, replace(move, odds=attempt.odds)), style))
    text = lines(
        f"### Who Faces {name}?" if several else f"### Face {name}?",
        *told,
        cards.TOO_FEW * facings[0].futile,
        small(clip(cards.stakes(card, keystone=goals.is_keystone(game, card)), 800)),
    )
    return Post(colour=OPEN).add(text).buttons(*buttons, Button("Your move", address(session.id, "move")))
