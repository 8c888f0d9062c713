"""The Rival player, who sits against the party with a private hand of schemes."""

from dataclasses import dataclass
from itertools import islice

from talekeeper.engine import chance, rights
from talekeeper.engine.events import RivalLeft, RivalSeated, SchemeLaid, SchemeStruck
from talekeeper.engine.game import Game
from talekeeper.engine.moves import LeaveRival, Scheme, TakeRival
from talekeeper.engine.plot import action_checks, choices, effect_queue, ongoing_rules, pile
from talekeeper.engine.plot.cards import Card
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import Schemed

HAND = 3


@dataclass(frozen=True, slots=True)
class SchemeOption:
    move: Scheme
    card: Card
    at_once: bool  # Otherwise it is laid face down, and strikes as the next round opens.


def take_seat(game: Game, seat: int, move: TakeRival) -> None:
    story = game.story
    if story.free_form:
        raise Refusal("free_form", "A Rival needs a story to sit against. Open one with /story start.")
    if story.rival is not None:
        raise Refusal(
            "seat_taken", f"{story.players[story.rival].name} is the Rival. Join the party instead."
        )
    if not any(card.kind == "scheme" for card in game.deck.cards):
        raise Refusal("no_schemes", f"{game.deck.name} has no schemes for a Rival. Join the party instead.")
    if seat == story.host:
        raise Refusal(
            "host_rival",
            "The host can move every Character, so cannot be the Rival. Hand over with /story host first.",
        )
    if any(seat in (one.seat, one.lender) for one in game.present):
        raise Refusal("in_party", "You have a Character in the party. Use /story leave first.")
    story.rival = seat
    game.events.append(RivalSeated(seat))


def leave_seat(game: Game, seat: int, move: LeaveRival) -> None:
    rival = game.story.rival
    if rival is None:
        raise Refusal("no_rival", "Nobody is the Rival. /story join can take that seat.")
    rights.require(rights.UNSEAT_RIVAL, game, seat)
    game.story.rival = None
    game.plot.schemes = [one for one in game.plot.schemes if one.strikes <= game.plot.round]
    game.events.append(RivalLeft(rival))


def hand(game: Game) -> dict[int, Card]:
    """For the Rival's eyes only. It refills as a round opens, so a play taken back shows no new card."""
    story, plot = game.story, game.plot
    if story.rival is None or not plot.round:
        return {}
    pool = game.deck.pool(plot.goal)
    played = {one.copy: one.played for one in plot.schemes}
    # By seat, so that sitting down for a look tells nothing of the next Rival's hand.
    order = chance.shuffled(story.seed, f"schemes/{story.rival}", _copies(game))
    unspent = [copy for copy in order if played.get(copy, plot.round) == plot.round]
    barred = game.barred()
    held = islice((copy for copy in unspent if pool[copy].name not in barred), HAND)
    return {copy: pool[copy] for copy in held if copy not in played}


def face_down(game: Game) -> Card | None:
    """The scheme that strikes as the next round opens. Only the Rival may see which it is."""
    pool = game.deck.pool(game.plot.goal)
    return next((pool[one.copy] for one in game.plot.schemes if one.strikes > game.plot.round), None)


def scheme_options(game: Game) -> list[SchemeOption]:
    """The one list of what the Rival can do."""
    if not game.in_round or game.plot.discarding or _has_played(game):
        return []
    round_, at_once = game.plot.round, _strikes_at_once(game)
    return [SchemeOption(Scheme(copy, round_), card, at_once) for copy, card in hand(game).items()]


def play(game: Game, seat: int, move: Scheme) -> None:
    plot = game.plot
    rights.require(rights.SCHEME, game, seat)
    action_checks.require_round(game, move.round)
    action_checks.require_unwon(game)
    if plot.discarding:
        raise Refusal("discarding", "The table discards one card first. Play your scheme after that.")
    if _has_played(game):
        raise Refusal("schemed", "You have played a scheme this round. Your hand refills with the next.")
    if move.scheme not in hand(game):
        raise Refusal("stale", "That scheme is not in your hand. Your move shows what is.")
    at_once = _strikes_at_once(game)
    plot.schemes.append(Schemed(move.scheme, plot.round, plot.round + (not at_once)))
    if at_once:
        strike(game)
        effect_queue.run(game)
    else:
        game.events.append(SchemeLaid())


def strike(game: Game) -> None:
    """Lays this round's scheme on the table, and queues its effect."""
    plot = game.plot
    for schemed in [one for one in plot.schemes if one.strikes == plot.round]:
        card = game.deck.pool(plot.goal)[schemed.copy]
        if game.is_barred(card) or game.story.ending:
            continue
        plot.aside.remove(schemed.copy)
        slot = pile.lay(game, schemed.copy)
        slot.until = plot.round + (card.rounds or 1) - 1
        game.events.append(SchemeStruck(card.name, slot.cast))
        if len(plot.table) > pile.MAX_TABLE:
            pile.discard(game, slot)
        else:
            ongoing_rules.tell_if_waiting(game, slot)
        effect_queue.enqueue(game, card.effect, card.name, "effect", game.new_id(), None, slot.cast)
        if card.choices and not (card.challenge or card.corrupt):
            choices.offer(game, slot)


def _copies(game: Game) -> list[int]:
    return [copy for copy, card in enumerate(game.deck.pool(game.plot.goal)) if card.kind == "scheme"]


def _has_played(game: Game) -> bool:
    return any(one.played == game.plot.round for one in game.plot.schemes)


def _strikes_at_once(game: Game) -> bool:
    """Once the party has begun to act, a scheme waits: nobody's odds change behind their back."""
    struck = any(one.strikes == game.plot.round for one in game.plot.schemes)
    return not struck and not any(one.acted for one in game.party)
