"""Choices: what a card asks of one Character, pending like an open roll until it is made."""

from collections.abc import Iterable

from talekeeper.engine import chance, rights
from talekeeper.engine.events import ChoiceOffered, Chose
from talekeeper.engine.figures.roles import FOE, FRIEND
from talekeeper.engine.game import Game
from talekeeper.engine.limits import MAX_EPILOGUES, MAX_OPEN_CHOICES
from talekeeper.engine.moves import Choose
from talekeeper.engine.plot import effect_queue, mortality, pile
from talekeeper.engine.plot.cards import Choice
from talekeeper.engine.plot.effects import Becomes, Change, Clause, Effect, Gain, LoseGoal, Receive, Setbacks
from talekeeper.engine.refusal import Refusal, Unconfirmed
from talekeeper.engine.state import Character, Chosen, Ending, OpenChoice, Slot

# Rough worth to a party, on the scale of `effect_queue.harm`, where 1 Wealth is 1.
_RUIN, _SETBACK, _EQUIPMENT = 1000.0, 3.0, 2.0
_OF_ROLES = {FRIEND: 1.5, FOE: -1.0}
# Autopilot cannot see what will follow, any more than a player can. So options that are within this much of
# each other are a matter of temperament, which the seed supplies.
_LEANING = 3.0


def offer(game: Game, slot: Slot, winner: Character | None = None, *, wins: bool = False) -> None:
    """To whoever overcame the card, or else to the Character who has chosen least."""
    plot, card = game.plot, game.card(slot)
    if card.choices and game.in_round and (wins or len(plot.choices) < MAX_OPEN_CHOICES):
        chooser = winner if winner in game.party and winner else _least_chooser(game)
        plot.choices.append(OpenChoice(game.new_id(), card.name, chooser.id, slot.cast, wins))
        game.events.append(ChoiceOffered(plot.choices[-1].id, card.name, chooser.id, slot.cast))


def choose(game: Game, seat: int, move: Choose) -> None:
    pending = next((one for one in game.plot.choices if one.id == move.id), None)
    if pending is None or not 0 <= move.option < len(options(game, pending)):
        raise Refusal("stale", "That choice has been made. Your move shows what is still open.")
    character = rights.controlled(game, seat, pending.character)
    choice = options(game, pending)[move.option]
    if not move.confirmed and is_grave(game, choice, character):
        raise Unconfirmed("deadly", f"“{choice.name}” could kill someone, or lose the game.")
    _make(game, pending, choice, by_autopilot=False)


def leave_to_autopilot(game: Game, open_choices: Iterable[OpenChoice]) -> None:
    for pending in list(open_choices):
        if game.story.ending is None and game.party:
            _make(game, pending, options(game, pending)[preferred(game, pending)], by_autopilot=True)


def options(game: Game, pending: OpenChoice) -> tuple[Choice, ...]:
    return game.deck.card[pending.card].choices


def choosers(game: Game) -> list[Character]:
    return [game.character(one) for one in dict.fromkeys(pending.character for pending in game.plot.choices)]


def is_grave(game: Game, choice: Choice, character: Character) -> bool:
    loses = game.plot.goal is not None and LoseGoal() in choice.effect
    return loses or mortality.could_kill(game, choice.effect, character)


def preferred(game: Game, pending: OpenChoice) -> int:
    """The option that autopilot takes, by what its button shows."""
    character, offered = game.character(pending.character), options(game, pending)
    leanings = chance.picks(game.story.seed, f"choice/{pending.card}", 1000, len(offered))
    worths = [
        sum(_worth(game, character, effect) for effect in choice.effect) + _LEANING * leaning / 1000
        for choice, leaning in zip(offered, leanings, strict=True)
    ]
    return worths.index(max(worths))


def tidy(game: Game) -> None:
    """Passes on the choices of those who have gone, and ends a story that was only waiting for its last."""
    plot, party = game.plot, game.party
    if game.story.ending or not party:
        plot.choices.clear()
    for pending in plot.choices:
        if game.character(pending.character) not in party:
            pending.character = _least_chooser(game).id
            game.events.append(ChoiceOffered(pending.id, pending.card, pending.character, pending.cast))
    _conclude(game)


def _make(game: Game, pending: OpenChoice, choice: Choice, *, by_autopilot: bool) -> None:
    plot, who = game.plot, pending.character
    plot.choices.remove(pending)
    game.character(who).chose += 1
    pile.spend(game, pending.card)
    if choice.epilogue:
        plot.chosen = [*plot.chosen, Chosen(pending.card, choice.name, who, pending.cast)][-MAX_EPILOGUES:]
    game.events.append(Chose(pending.id, pending.card, who, choice.name, pending.cast, by_autopilot))
    effect_queue.enqueue(
        game, choice.effect, pending.card, "choice", pending.id, who, pending.cast, choice.name
    )
    effect_queue.run(game, accept=pending.wins)
    _conclude(game)


def _conclude(game: Game) -> None:
    if 0 < game.plot.needed <= len(game.plot.keystones) and not game.awaits_last_choice:
        game.finish(Ending("victory"))


def _least_chooser(game: Game) -> Character:
    waiting = [one.character for one in game.plot.choices]
    return min(game.party, key=lambda one: (one.status == "leaving", one.chose + waiting.count(one.id)))


def _worth(game: Game, chooser: Character, effect: Effect) -> float:
    plot = game.plot
    if isinstance(effect, Clause):
        each = [
            _worth_to(game, one, effect.changes) for one in ([chooser] if effect.who == "you" else game.party)
        ]
        return sum(each) if effect.who == "all" else max(each)
    if isinstance(effect, Setbacks) and plot.setback_limit:
        if plot.setbacks + effect.amount >= plot.setback_limit:
            return -_RUIN
        return -_SETBACK * max(effect.amount, -plot.setbacks)
    if isinstance(effect, Becomes):
        return _OF_ROLES.get(effect.role, 0)
    return -_RUIN if isinstance(effect, LoseGoal) else 0


def _worth_to(game: Game, character: Character, changes: tuple[Change, ...]) -> float:
    wealth = sum(one.amount for one in changes if isinstance(one, Gain) and one.resource == "wealth")
    equipment = sum(isinstance(one, Receive) for one in changes)
    return wealth + _EQUIPMENT * equipment - effect_queue.harm(game, character, changes)
