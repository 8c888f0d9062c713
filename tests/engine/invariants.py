"""What holds after every move. A new mechanic adds its own check to `INVARIANTS`."""

from contextlib import suppress

from talekeeper.engine import formats, referee
from talekeeper.engine.diceless import results
from talekeeper.engine.figures import own_figures, script
from talekeeper.engine.figures.roles import CULPRIT, INNOCENT, NEVER_BOUND, VILLAIN
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Actor, Draw, Join, Skip
from talekeeper.engine.names import fold
from talekeeper.engine.plot import facing, ongoing_rules, pile, preference, schemes
from talekeeper.engine.plot.attempts import Kit
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.state import MAX_CHARACTERS, Rules


def counters_are_in_range(game: Game) -> None:
    plot = game.plot
    assert plot.setbacks >= 0
    for one in game.story.cast:
        assert min(one.resolve, one.wealth, one.wounds) >= 0
        assert all(gear.uses is None or gear.uses > 0 for gear in one.gear)
    assert all(one.resolve <= plot.resolve for one in game.party)
    assert max(len(game.party), len(game.roster)) <= MAX_CHARACTERS
    assert len({fold(one.name) for one in game.present}) == len(game.present)
    if plot.needed:
        assert len(plot.keystones) < plot.needed or game.story.ending or game.awaits_last_choice


def no_card_is_lost_or_doubled(game: Game) -> None:
    plot, pool = game.plot, game.deck.pool(game.plot.goal)
    out = pile.out_of_pile(game)
    assert len(plot.table) <= pile.MAX_TABLE
    assert all(pool[slot.copy].name == slot.card for slot in plot.table + plot.allies)
    assert [pool[copy].name for copy in plot.won] == [keystone.card for keystone in plot.keystones]
    assert len(set(out)) == len(out)
    assert plot.causes.keys().isdisjoint(set(out) - {copy for _, copy in plot.due} - set(plot.discards))
    # The pile is not stored, so deal it out: with the cards elsewhere it must make up the deck.
    rest = game.copy()
    rest.plot.won += rest.plot.discards
    rest.plot.dropped, rest.plot.discards, rest.story.rules = [], [], Rules()
    while (copy := pile.draw(rest)) is not None:
        rest.plot.won.append(copy)
    waiting = [
        copy
        for copy, card in enumerate(pool)
        if copy not in rest.plot.won + out and not preference.can_be_dealt(game, card, plot.causes.get(copy))
    ]
    assert sorted(pile.out_of_pile(rest) + waiting) == list(range(len(pool)))


def no_gear_is_doubled(game: Game) -> None:
    ids = [gear.id for one in game.story.cast for gear in one.gear]
    assert len(ids) == len(set(ids))


def whatever_is_open_can_still_change(game: Game) -> None:
    reserved = [roll.slot for roll in game.plot.rolls]
    assert len(reserved) == len(set(reserved))
    assert set(reserved) <= {slot.id for slot in game.plot.table}
    assert all(facing.can_reroll(game, roll) or facing.can_inspire(game, roll) for roll in game.plot.rolls)
    assert all(results.deciding(game, result) for result in game.story.results)


def barred_cards_are_gone(game: Game) -> None:
    plot = game.plot
    named = [one.card for one in plot.table + plot.allies + plot.rolls] + [
        one.source for one in plot.queue + plot.lasting
    ]
    cards = [game.deck.card[name] for name in named if name in game.deck.card]
    assert game.story.ending or not any(map(game.is_barred, cards))


def only_those_present_are_lent(game: Game) -> None:
    assert all(
        one in game.roster and one.lender != one.seat for one in game.story.cast if one.lender is not None
    )


def the_living_are_within_the_rules(game: Game) -> None:
    rules = game.story.rules
    assert not rules.mortal or all(one.wounds < rules.mortal for one in game.party)
    assert rules.legendary or not any(one.sheet.is_legendary for one in game.present)
    assert all(game.character(roll.character) in game.party for roll in game.plot.rolls)


def joint_cards_and_allies_keep_count(game: Game) -> None:
    for slot in game.plot.table if game.in_round else ():
        assert len(set(slot.successes)) == len(slot.successes) < ongoing_rules.as_it_stands(game, slot).needed
    assert all(slot.uses is None or slot.uses >= 0 for slot in game.plot.allies)


def the_planners_odds_are_the_true_ones(game: Game) -> None:
    for character in game.party:
        kit = Kit(game, character)
        for card in (card for card in map(game.card, game.plot.table) if card.challenge):
            hit, _, approach = kit.chances(card)
            assert hit == float(kit.attempt(card).chance) == float(kit.attempt(card, approach).chance)


def the_rival_sits_apart(game: Game) -> None:
    plot, rival = game.plot, game.story.rival
    if rival is not None:
        assert rival not in [
            game.story.host,
            *(seat for one in game.present for seat in (one.seat, one.lender)),
        ]
    assert len(schemes.hand(game)) <= schemes.HAND
    for field in ("copy", "played", "strikes"):
        assert len({getattr(one, field) for one in plot.schemes}) == len(plot.schemes)
    struck = [one.copy for one in plot.schemes if one.strikes <= plot.round]
    assert all(slot.copy in struck for slot in plot.table if game.card(slot).kind == "scheme")


def figures_are_consistent(game: Game) -> None:
    plot, figures = game.plot, game.story.figures
    assert len({one.id for one in figures}) == len(figures)
    sources = [one.source for one in figures if one.source and one.status == "kept"]
    assert len(set(sources)) == len(sources)
    if game.story.ending:
        return
    casts = [one.cast for one in plot.table + plot.allies + plot.choices + plot.queue + plot.chosen]
    casts += [tuple(plot.bound.items()), *(one.cast for one in plot.causes.values())]
    assert all(game.figure(one).status != "dropped" for cast in casts for _, one in cast)
    assert not set(plot.bound) & set(NEVER_BOUND)
    if VILLAIN in plot.bound:
        assert {one.id for one in figures if one.role == VILLAIN and one.is_around} <= {plot.bound[VILLAIN]}


def secrets_are_kept(game: Game) -> None:
    plot = game.plot
    if plot.secret and not game.story.ending:
        shown = [one.name for one in own_figures.listed(game)]
        shown += [repr(script.staged(game, game.card(slot), slot.cast).text) for slot in plot.table]
        assert not any(one.name in words for one in game.deck.figures if one.goal for words in shown)
    innocents = [one for slot in plot.table for key, one in slot.cast if key == INNOCENT]
    assert plot.bound.get(CULPRIT) not in innocents


def every_choice_has_a_chooser(game: Game) -> None:
    plot = game.plot
    assert game.in_round or not plot.choices
    assert all(game.character(one.character) in game.party for one in plot.choices)
    assert not any(game.is_barred(game.deck.card[one.card]) for one in plot.choices)
    assert not (game.awaits_last_choice and plot.rolls)


def saving_and_loading_changes_nothing(game: Game) -> None:
    assert formats.STORY.validate_json(formats.STORY.dump_json(game.story, warnings="error")) == game.story


def the_host_can_end_the_round(game: Game) -> None:
    if not game.in_round:
        return
    host, round_ = Actor(game.host.user, game.host.name), game.plot.round
    draw = Draw(round_, confirmed=True)
    # A Goal needs a party; the Tutorial takes a Draw; and the host's own Characters are skipped last.
    for move in [Join()] * (not game.roster) + [draw] * game.plot.discarding + [Skip(), Skip(), draw]:
        with suppress(Refusal):
            ahead = game.copy()
            referee.play_in_place(ahead, host, move, game.story.moved_at)
            game = ahead
    # The story, or the party, may be at an end.
    assert not game.in_round or game.awaits_last_choice or game.plot.round == round_ + 1


INVARIANTS = (
    counters_are_in_range,
    no_card_is_lost_or_doubled,
    no_gear_is_doubled,
    whatever_is_open_can_still_change,
    barred_cards_are_gone,
    only_those_present_are_lent,
    the_living_are_within_the_rules,
    joint_cards_and_allies_keep_count,
    the_planners_odds_are_the_true_ones,
    the_rival_sits_apart,
    figures_are_consistent,
    secrets_are_kept,
    every_choice_has_a_chooser,
    saving_and_loading_changes_nothing,
    the_host_can_end_the_round,
)
