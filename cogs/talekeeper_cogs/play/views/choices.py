"""A choice that a card offers: what each option costs and gains, and its buttons."""

from talekeeper.engine import events as e
from talekeeper.engine.figures.roles import with_article
from talekeeper.engine.figures.templates import capitalised
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Choose
from talekeeper.engine.plot import choices
from talekeeper.engine.plot.cards import Choice
from talekeeper.engine.plot.effects import (
    Becomes,
    Change,
    Clause,
    Effect,
    Gain,
    Lose,
    Receive,
    Setbacks,
    effect_text,
)
from talekeeper.engine.state import OpenChoice
from talekeeper.sessions.session import Session
from talekeeper_cogs.characters.views import name_of, player_of
from talekeeper_cogs.core.addresses import does
from talekeeper_cogs.core.post import DANGER, OPEN, PRIMARY, Button, Post, note
from talekeeper_cogs.core.text import bold, clip, dotted, esc, lines, signed, small
from talekeeper_cogs.play.views import cards

_NAME_IN_LABEL = 45


def key_of(choice_id: int) -> str:
    return f"choice/{choice_id}"


def asking(session: Session, pending: OpenChoice) -> Post:
    return add_choice(Post(colour=OPEN), session, pending)


def add_choice(post: Post, session: Session, pending: OpenChoice) -> Post:
    """The options never say which card will follow."""
    game = session.game
    chooser = game.character(pending.character)
    shown = cards.told(game, pending.card, pending.cast, chooser.id).choices
    grave = [choices.is_grave(game, one, chooser) for one in choices.options(game, pending)]
    post.add(
        lines(
            f"### {esc(chooser.name)} has a choice",
            small(dotted(esc(pending.card), f"{player_of(game, chooser)} decides", "costs no action")),
            *(lines(bold(one.name), small(esc(clip(_terms(one), 600)))) for one in shown),
        )
    )
    return post.buttons(
        *(
            Button(_label(one), does(session.id, Choose(pending.id, at)), DANGER if grave[at] else PRIMARY)
            for at, one in enumerate(shown)
        )
    )


def left_behind(game: Game, event: e.Chose | e.ChoiceOffered) -> Post:
    """What becomes of a choice's message once another tells how it was made, or whom it passed to."""
    if isinstance(event, e.Chose):
        return note(small(f"The choice about {bold(event.card)} has been made."))
    return note(small(f"The choice about {bold(event.card)} has passed to {name_of(game, event.character)}."))


def _terms(choice: Choice) -> str:
    return "; ".join(capitalised(effect_text(one)) for one in choice.effect) or "No cost, and no gain for now"


def _label(choice: Choice) -> str:
    """A phone cuts a long label short, so the terms are in brief. The message has them in full."""
    gist = ", ".join(part for effect in choice.effect for part in _gist(effect) if part)
    return clip(choice.name, _NAME_IN_LABEL) + (f" ({gist})" if gist else "")


def _gist(effect: Effect) -> list[str]:
    if isinstance(effect, Becomes):
        return [with_article(effect.role)]
    if isinstance(effect, Setbacks):
        return [f"{signed(effect.amount)} Setback{'s' * (abs(effect.amount) > 1)}"]
    return list(map(_change_gist, effect.changes)) if isinstance(effect, Clause) else []


def _change_gist(change: Change) -> str:
    if isinstance(change, Gain | Lose):
        what = "Wound" if (change.resource, change.amount) == ("wounds", 1) else change.resource.capitalize()
        if change.amount is None:
            return f"lose all {what}"
        return f"{signed(change.amount if isinstance(change, Gain) else -change.amount)} {what}"
    if isinstance(change, Receive):
        return change.equipment
    return "Disadvantage" if getattr(change.perk, "dice", 1) < 0 else "Advantage"
