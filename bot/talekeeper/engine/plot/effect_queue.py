"""Carries out effects, in order, waiting where the players have a Character to pick."""

from collections.abc import Iterable
from typing import assert_never

from talekeeper.engine.events import Befell, Changed, Exhausted
from talekeeper.engine.figures import casting
from talekeeper.engine.game import Game, Pick
from talekeeper.engine.limits import MAX_CHANGES, MAX_GEAR, MAX_LASTING, MAX_QUEUE, MAX_WEALTH, MAX_WOUNDS
from talekeeper.engine.plot import mortality, pile
from talekeeper.engine.plot.effects import (
    Becomes,
    Change,
    Clause,
    Edge,
    Effect,
    Gain,
    Grant,
    Leaves,
    Lose,
    LoseGoal,
    Manual,
    Receive,
    Reveal,
    Setbacks,
    ShuffleIn,
    StoryEffect,
)
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import Cast, Cause, Character, Ending, Gear, Lasting, Pending, Slot, Trigger

# Rough worth to a party, used only to preselect the least harmful pick.
_DEATH, _EXHAUSTION, _WOUND, _RESOLVE, _WEALTH = 100.0, 4.0, 2.0, 1.5, 1.0
_NEVER_LAPSE = (LoseGoal, ShuffleIn)  # A Goal may hang on them.


def enqueue(
    game: Game,
    effects: Iterable[Effect],
    source: str,
    cause: Trigger,
    anchor: int | str,
    character: int | None,
    cast: Cast = (),
    choice: str = "",
) -> None:
    """`anchor` is the id of whatever set the effects off, which makes each key unique."""
    for number, effect in enumerate(effects):
        if len(game.plot.queue) < MAX_QUEUE or isinstance(effect, _NEVER_LAPSE):
            key = f"{anchor}{cause[0]}{number}"
            game.plot.queue.append(Pending(key, source, cause, effect, character, cast, choice))
        else:
            game.reach("effects")


def run(game: Game, *, accept: bool = False) -> None:
    """Applies the queue up to the first real pick or, with `accept`, taking the preselected picks."""
    plot = game.plot
    while plot.queue and game.story.ending is None:
        pending = plot.queue[0]
        effect = pending.effect
        if game.changes >= MAX_CHANGES and not isinstance(effect, _NEVER_LAPSE):
            game.reach("effects")
        elif not isinstance(effect, Clause):
            game.changes += 1
            _befall(game, pending, effect)
        elif effect.who == "all":
            _change_everyone(game, pending, effect)
        elif effect.who == "you" and pending.character is not None:
            if (character := game.character(pending.character)).status != "dead":
                _change(game, character, pending, effect.changes)
        elif game.party:
            pick = _pick(game, pending, effect)
            if len(pick.eligible) > 1 and not accept and plot.volunteers.get(pending.key) != pick.picked:
                return
            game.picks.append(pick)
            game.changes += len(pick.eligible)  # Each is weighed, and offered as a volunteer.
            _change(game, game.character(pick.picked), pending, effect.changes)
        plot.queue.pop(0)
        if game.story.rules.mortal:
            mortality.claim(game, pending.source)


def spend_resolve(game: Game, character: Character, amount: int | None = 1) -> int:
    """Takes Resolve, Exhausting a Character who has none. Returns how much was really taken."""
    if character.exhausted:
        return 0
    if character.resolve == 0:
        character.exhausted = True
        game.events.append(Exhausted(character.id))
    taken = character.resolve if amount is None else min(amount, character.resolve)
    character.resolve -= taken
    return taken


def require_room(character: Character) -> None:
    if len(character.gear) >= MAX_GEAR:
        raise Refusal(
            "hands_full",
            f"{character.name} holds {MAX_GEAR} abilities and pieces of equipment, which is the most. Make "
            "room with /act give.",
        )


def equip(game: Game, character: Character, name: str) -> None:
    ability = game.deck.item[name].ability
    character.gear.append(Gear(game.new_id(), ability, ability.uses, equipment=True))


def wear(game: Game, character: Character, id_: int) -> None:
    """Takes one use from an Ally, or from a piece of gear, which is gone after its last."""
    helps: list[Gear | Slot] = [*character.gear, *game.plot.allies]
    for one in helps:
        if one.id == id_ and one.uses is not None:
            one.uses -= 1
    character.gear = [gear for gear in character.gear if gear.uses != 0]


def is_kind(clause: Clause) -> bool:
    """Whether nobody would mind being picked for it."""
    return not any(_is_harmful(change) for change in clause.changes)


def harm(game: Game, character: Character, changes: tuple[Change, ...]) -> float:
    """What the changes would cost this Character; negative when they would help."""
    cost = _DEATH * mortality.kills(game, character, changes)
    for change in changes:
        if isinstance(change, Lose):
            held: int = getattr(character, change.resource)
            lost = held if change.amount is None else min(held, change.amount)
            if change.resource == "wounds":
                cost -= lost * _WOUND
            elif change.resource == "wealth":
                cost += lost * _WEALTH
            elif not character.exhausted:
                # The last point is the dearest: it stands between the Character and Exhaustion.
                cost += lost * _RESOLVE + 1 / (1 + held - lost) if held else _EXHAUSTION
        elif isinstance(change, Gain):
            if change.resource == "wounds":
                cost += change.amount * _WOUND + character.wounds / 10
            elif change.resource == "resolve":
                room = game.plot.resolve - character.resolve
                cost -= min(change.amount, room) * _RESOLVE + room / 10
        elif isinstance(change, Grant):
            cost += _reliance(character, change) * (1 if _is_harmful(change) else -1)
        elif not isinstance(change, Receive):
            assert_never(change)
    return cost


def _reliance(character: Character, grant: Grant) -> float:
    """How much the Character's coming rolls would feel a perk."""
    levels = character.sheet.aspects
    if not isinstance(grant.perk, Edge):
        return max(0, grant.perk.level - levels.get(grant.perk.aspect, 0)) / 2
    felt = sum(levels.get(aspect, 0) for aspect in grant.perk.when.aspects or levels) / 4
    return felt * (grant.rounds - (character.acted or character.exhausted) / 2)


def _is_harmful(change: Change) -> bool:
    if isinstance(change, Grant):
        return isinstance(change.perk, Edge) and change.perk.dice < 0
    return not isinstance(change, Receive) and isinstance(change, Gain) == (change.resource == "wounds")


def _pick(game: Game, pending: Pending, clause: Clause) -> Pick:
    eligible = game.party
    if any(isinstance(change, Lose) and change.resource == "resolve" for change in clause.changes):
        # With nobody eligible the Resolve loss lapses, and anyone can take the rest of the clause.
        eligible = [one for one in eligible if not one.exhausted] or eligible
    ids = tuple(one.id for one in eligible)
    picked = game.plot.volunteers.get(pending.key)
    if picked is None or picked not in ids:
        picked = min(eligible, key=lambda one: harm(game, one, clause.changes)).id
    return Pick(pending.key, pending.source, clause, ids, picked)


def _change_everyone(game: Game, pending: Pending, clause: Clause) -> None:
    grants = tuple(change for change in clause.changes if isinstance(change, Grant))
    game.changes += len(grants)
    if grants := tuple(grant for grant in grants if _grant(game, None, pending, grant)):
        game.events.append(Changed(None, pending.source, pending.cause, grants))
    if others := tuple(change for change in clause.changes if not isinstance(change, Grant)):
        for character in game.party:
            _change(game, character, pending, others)


def _change(game: Game, character: Character, pending: Pending, changes: tuple[Change, ...]) -> None:
    position = len(game.events)  # Exhaustion is told after the change that caused it.
    done: list[Change] = []
    game.changes += len(changes)
    for change in changes:
        match change:
            case Gain(resource):
                if amount := _gain(game, character, change):
                    done.append(Gain(resource, amount))
            case Lose(resource):
                if amount := _lose(game, character, change):
                    done.append(Lose(resource, amount))
            case Grant():
                if _grant(game, character.id, pending, change):
                    done.append(change)
            case Receive(equipment):
                if len(character.gear) >= MAX_GEAR:
                    game.reach("gear")
                elif equipment in game.deck.item:  # A sheet may come from a story with another deck.
                    equip(game, character, equipment)
                    done.append(change)
            case _:
                assert_never(change)
    game.events.insert(position, Changed(character.id, pending.source, pending.cause, tuple(done)))


def _gain(game: Game, character: Character, change: Gain) -> int:
    resource = change.resource
    held: int = getattr(character, resource)
    most = game.plot.resolve if resource == "resolve" else MAX_WEALTH if resource == "wealth" else MAX_WOUNDS
    amount = max(0, min(change.amount, most - held))
    if amount < change.amount and resource != "resolve":
        game.reach(resource)
    setattr(character, resource, held + amount)
    return amount


def _lose(game: Game, character: Character, change: Lose) -> int:
    if change.resource == "resolve":
        return spend_resolve(game, character, change.amount)
    held: int = getattr(character, change.resource)
    amount = held if change.amount is None else min(held, change.amount)
    setattr(character, change.resource, held - amount)
    return amount


def _grant(game: Game, character: int | None, pending: Pending, grant: Grant) -> bool:
    """Whether there was room for it."""
    plot = game.plot
    if len(plot.lasting) >= MAX_LASTING:
        game.reach("lasting")
        return False
    until = plot.round + grant.rounds - (pending.cause != "consequences" and plot.round > 0)
    plot.lasting.append(Lasting(pending.source, grant.perk, character, until))
    return True


def _befall(game: Game, pending: Pending, effect: StoryEffect) -> None:
    plot = game.plot
    match effect:
        case Setbacks(amount):
            effect = Setbacks(max(amount, -plot.setbacks))
            if plot.goal is None or not effect.amount:
                return
            plot.setbacks += effect.amount
        case LoseGoal():
            if plot.goal is None:
                return
        case Reveal():
            return  # Done with the round's own cards, before any Event applies.
        case ShuffleIn(card):
            if not pile.shuffle_in(game, effect, _cause(game, pending)) or game.is_barred(
                game.deck.card[card]
            ):
                return
        case Becomes() | Leaves():
            casting.recast(game, pending, effect)
            return
        case Manual():
            pass
        case _:
            assert_never(effect)
    game.events.append(Befell(pending.source, pending.cause, effect, pending.cast))
    if isinstance(effect, LoseGoal):
        game.finish(Ending("defeat", "card", pending.source))


def _cause(game: Game, pending: Pending) -> Cause | None:
    """What an Act, an ability or a Keystone's arrival brings is nothing that happened on a card."""
    card = game.deck.card.get(pending.source)
    if card is None or (pending.cause == "effect" and card.kind not in ("event", "scheme")):
        return None
    return Cause(card.name, pending.cause, pending.character, pending.choice, pending.cast)
