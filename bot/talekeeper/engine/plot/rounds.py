"""From one round to the next: who may close it, its Consequences, and who takes them."""

from talekeeper.engine import campaigns, party, rights
from talekeeper.engine.diceless import results
from talekeeper.engine.events import Acted, Began, Died, RoundClosed, Stood, Volunteered
from talekeeper.engine.game import Game, Pick
from talekeeper.engine.moves import Discard, Draw, Skip, Volunteer
from talekeeper.engine.names import listed
from talekeeper.engine.plot import (
    action_checks,
    allies,
    choices,
    effect_queue,
    facing,
    goals,
    ongoing_rules,
    pile,
    reveal,
)
from talekeeper.engine.plot.effects import Aggravate
from talekeeper.engine.plot.options import awaited, yet_to_act
from talekeeper.engine.refusal import Refusal, Unconfirmed
from talekeeper.engine.state import Character, Ending, Slot

_AT_ONCE = 5  # Seconds. Two players who type /draw this close together mean one round.


def draw(game: Game, seat: int, move: Draw) -> None:
    plot = game.plot
    if game.in_round or game.present or game.story.in_lobby:
        rights.require(rights.RUN_ROUND, game, seat)
    if move.round not in (None, plot.round):
        raise Refusal("stale", f"Round {plot.round} is already on the table. Your move shows what to do.")
    if not game.roster and (plot.goal or plot.secret):
        raise Refusal("no_party", "A Goal needs at least one Character. Press Join, or use /story join.")
    if plot.discarding:
        reveal.discard(game, seat, Discard(reveal.worst(game).id))
        return
    if game.in_round:
        _require_finished(game, seat, move)
        choosing = choices.choosers(game)
        close(game)
        confirm_loss(game, move)
        if choosing and not move.confirmed:
            names = listed(one.name for one in choosing)
            raise Unconfirmed("choices", f"Ending this round leaves the choice of {names} to autopilot.")
        if game.story.ending or game.awaits_last_choice:
            return
    else:  # Death may have emptied the party in the middle of a round.
        _clear(game)
    party.change_over(game)
    if game.story.in_lobby or plot.round == plot.draws == 0:
        _begin(game)
    if game.story.ending:
        return
    if game.party:
        plot.drawn = seat, game.story.moved_at
        reveal.open_round(game)
    else:
        reveal.deal(game)


def close(game: Game) -> None:
    """Show Must Go On."""
    plot = game.plot
    for roll in list(plot.rolls):
        facing.fail(game, roll, lapsed=True)
    if game.story.results:
        results.close_all(game)
    if plot.choices:
        choices.leave_to_autopilot(game, plot.choices)
    effect_queue.run(game, accept=True)
    if game.story.ending:
        return
    game.events.append(RoundClosed(plot.round))
    for slot in plot.table:
        card = game.card(slot)
        if (card.kind == "obstacle" or card.consequences) and game.story.ending is None:
            _stand(game, slot)
    _clear(game)
    held = len(plot.lasting)
    goals.judge_round(game)
    for lasting in plot.lasting[held:]:  # From a Keystone met just now, so counted from the next round.
        lasting.until += 1
    plot.volunteers.clear()


def forecast(game: Game) -> Game:
    """A copy on which the round has ended as things stand. Its events and picks say how."""
    ahead = game.copy()
    close(ahead)
    return ahead


def deaths(game: Game) -> list[Character]:
    """Who dies if the round ends as things stand."""
    events = forecast(game).events if game.in_round and game.story.rules.mortal else []
    return [game.character(one.character) for one in events if isinstance(one, Died)]


def picks(game: Game) -> list[Pick]:
    """The picks that the players can still change: those waiting now, then the round's Consequences."""
    if not game.in_round or game.plot.discarding:
        return []
    return [pick for pick in forecast(game).picks if len(pick.eligible) > 1]


def volunteer(game: Game, seat: int, move: Volunteer) -> None:
    rights.require(rights.RUN_ROUND, game, seat)
    pick = next((pick for pick in picks(game) if pick.key == move.key), None)
    if pick is None:
        raise Refusal("stale", "That has been settled. Your move shows what is still open.")
    kind = effect_queue.is_kind(pick.clause)
    character = game.character(move.character) if kind else rights.controlled(game, seat, move.character)
    if character.id not in pick.eligible:
        eligible = listed((game.character(one).name for one in pick.eligible), "or")
        raise Refusal("ineligible", f"{character.name} cannot take that. {eligible} can.")
    if game.plot.volunteers.get(move.key) == character.id:
        raise Refusal("no_change", f"{character.name} has already stepped up for that.")
    game.plot.volunteers[move.key] = character.id
    game.events.append(Volunteered(character.id, pick.source))
    effect_queue.run(game)


def skip(game: Game, seat: int, move: Skip) -> None:
    rights.require(rights.SKIP, game, seat)
    action_checks.require_round(game, move.round)
    rolling = [game.character(roll.character) for roll in game.plot.rolls]
    holding_up = rolling + choices.choosers(game) + yet_to_act(game)
    if move.character is not None:
        who = game.character(move.character).name
        skipped = [one for one in holding_up if one.id == move.character]
    elif move.seat is not None:
        who = game.story.players[move.seat].name
        skipped = [one for one in holding_up if one.seat == move.seat]
    else:
        # The host is plainly here, so their own Characters are skipped only when nobody else is left.
        who, skipped = "anyone", [one for one in holding_up if one.seat != seat] or holding_up
    if not skipped:
        raise Refusal("nobody_to_skip", f"The round is not waiting for {who}. /draw reveals the next.")
    for roll in [roll for roll in game.plot.rolls if game.character(roll.character) in skipped]:
        facing.fail(game, roll, lapsed=True)
    choices.leave_to_autopilot(
        game, [one for one in game.plot.choices if game.character(one.character) in skipped]
    )
    for character in skipped:
        if not (character.acted or game.story.ending):
            character.acted = True
            game.plot.skipped.append(character.id)
            game.events.append(Acted(character.id, "skip"))


def confirm_loss(game: Game, move: Draw) -> None:
    ending = game.story.ending
    if ending and ending.outcome == "defeat" and not move.confirmed:
        raise Unconfirmed("loses", f"Ending this round loses the game: {loss_text(ending)}.")
    dead = [game.character(one.character).name for one in game.events if isinstance(one, Died)]
    if dead and not move.confirmed:
        raise Unconfirmed("kills", f"Ending this round kills {listed(dead)}.")


def loss_text(ending: Ending) -> str:
    if ending.loss == "hopeless":
        return "too few rounds were left to win it"
    if ending.loss == "death":
        return "nobody is left alive"
    if ending.loss == "card":
        return f"{ending.card} puts the Goal out of reach"
    return "the Setbacks reach their limit" if ending.loss == "setbacks" else "the last round is over"


def _stand(game: Game, slot: Slot) -> None:
    plot, card = game.plot, game.card(slot)
    setback = card.kind == "obstacle" and plot.goal is not None
    plot.setbacks += setback
    game.events.append(Stood(card.name, setback, slot.cast))
    effect_queue.enqueue(game, card.consequences, card.name, "consequences", slot.id, None, slot.cast)
    for source in ongoing_rules.in_force(game):
        changes = (one.change for one in ongoing_rules.alterations(game, card, [source]))
        added = [one.effect for one in changes if isinstance(one, Aggravate)]
        effect_queue.enqueue(
            game, added, source.card, "consequences", f"{slot.id}x{source.id}", None, source.cast
        )
    effect_queue.run(game, accept=True)


def _clear(game: Game) -> None:
    plot = game.plot
    plot.skipped.clear()
    for slot in list(plot.table):
        slot.successes.clear()
        if slot.until <= plot.round and not goals.stays(game, game.card(slot)):
            pile.discard(game, slot)
    if plot.allies:
        allies.part(game)
    plot.lasting = [one for one in plot.lasting if one.until > plot.round]


def _require_finished(game: Game, seat: int, move: Draw) -> None:
    if waiting := awaited(game):
        raise Refusal(
            "round_open",
            f"{listed(one.name for one in waiting)} can still act. They can pass with /act pass, or the "
            "host can move on with /story skip.",
        )
    untouched = all(one.status == "active" and not one.acted for one in game.present)
    if move.round is None and game.plot.drawn and untouched:
        drawer, when = game.plot.drawn
        if drawer != seat and abs(game.story.moved_at - when) < _AT_ONCE:
            raise Refusal(
                "just_drawn",
                f"{game.story.players[drawer].name} has just revealed round {game.plot.round}. To go on "
                "from that too, press Next round.",
            )
    if seat != game.story.host and (
        others := [one.name for one in choices.choosers(game) if one.seat != seat]
    ):
        raise Refusal(
            "choice_open",
            f"{listed(others)} has a choice to make. Wait for them, or ask the host, "
            f"{game.host.name}, to move on.",
        )
    deciding = [game.character(roll.character) for roll in game.plot.rolls]
    if seat != game.story.host and (others := [one.name for one in deciding if one.seat != seat]):
        raise Refusal(
            "roll_open",
            f"{listed(others)} may still change a roll. Wait for them, or ask the host, {game.host.name}, "
            "to move on.",
        )


def _begin(game: Game) -> None:
    plot = game.plot
    if plot.secret:
        plot.goal = goals.secret_goal(game)
    if game.story.in_lobby:
        game.story.in_lobby = False
        campaigns.announce(game)
        game.events.append(Began())
    goals.set_up(game)
