"""Allies, Rivals, schemes, joint cards, Acts and campaigns in people's own files, and in ours."""

from collections import Counter

import pytest

from talekeeper.engine.names import fold
from talekeeper.engine.plot.effects import Aggravate, Clause, Edge, Lose, Shift, ShuffleIn, When
from talekeeper.library.builder import build_deck
from talekeeper.library.builtin import builtin_decks, for_play
from talekeeper.library.exporter import to_csv, to_toml
from talekeeper.library.problems import DeckError
from talekeeper.library.reader import fields_of, read_card, read_deck, with_card
from tests.engine.everything import DECK


def rows(*lines):
    return read_deck("\n".join(lines).encode(), "deck.csv").deck


def test_a_spreadsheet_in_its_authors_words():
    scout, baron, gate, ram = rows(
        "Title,Type,Check,Ability,Effect,Rounds,Successes",
        "Scout,Allies,,advantage on rogue,,2.0,",
        "Baron,RIVAL,F8,,Outlaw obstacles get +2 to their threshold. "
        "Obstacles add to their consequences: lose wealth,,",
        "Gate,Joint Obstacle,F6,,,,",
        "Ram,Joint Obstacle,F6,,,,3",
    ).cards
    assert (scout.kind, scout.ongoing, scout.rounds) == ("ally", (Edge(1, When(("Rogue",))),), 2)
    assert baron.ongoing == (Shift(2, ("Outlaw",)), Aggravate(Clause("one", (Lose("wealth"),))))
    assert (gate.joint, ram.joint) == (2, 3)


def test_in_a_list_of_ideas_ally_and_rival_are_topics():
    cards = rows("Name,Type", "An old friend,Ally", "A jealous twin,Rival").cards
    assert [(card.kind, card.tags) for card in cards] == [("prompt", ("Ally",)), ("prompt", ("Rival",))]
    assert rows("Name,Type,Check", "Duel,Rival Obstacle,F6").cards[0].tags == ("Rival",)


def test_every_mechanic_survives_exports_and_forms():
    assert read_deck(to_toml(DECK), "deck").deck == read_deck(to_csv(DECK), "deck").deck == DECK
    assert tuple(read_card(fields_of(card), DECK) for card in DECK.cards) == DECK.cards


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("X,Ally,,,,2,,", "something to lend"),
        ("X,Ally,,Obstacles have -1 Threshold,2,,,", "takes a use"),
        ("X,Rival,,Disadvantage,,,,", "needs a Challenge"),
        ("X,Rival,F8,Obstacles have +9 Threshold,,,,", "from 1 to 5"),
        ("X,Scheme,,,,2,,", "needs an effect"),
        ("X,Joint Opportunity,,,,,,", "joint card needs a Challenge"),
        ("X,Obstacle,F8,Advantage,,,,", "takes no ongoing"),
        ("X,Act,,,,,Qest,", "Did you mean Quest"),
        ("X,Campaign,,,,,,", "at least two parts"),
        ("X,Part,,,,,Quest,Saga", "no campaign “Saga”"),
        ("S,Campaign,,,,,,\nA,Part,,,,,Quest,S\nB,Part,,,,,Quest,S", "if this part is lost"),
    ],
)
def test_what_cannot_be_played_is_explained(row, words):
    header = "name,kind,challenge,ongoing,uses,rounds,goal,campaign"
    with pytest.raises(DeckError, match=words):
        rows(header, "Quest,Random Goal,,,,,,", "Gem,Keystone Opportunity,R5,,,,,", row)


def test_an_act_follows_a_renamed_card():
    card = read_card(fields_of(DECK.card["Gang"]) | {"name": "Mob"}, DECK)
    assert with_card(DECK, card, "Gang").deck.acts[1].effect[0] == ShuffleIn("Mob")


def test_acts_follow_their_goal_and_cards_into_a_mix():
    mixed = for_play([DECK, DECK])
    assert mixed.acts_of("Hunt (Test)")[1].effect[0] == ShuffleIn("Gang (Test)")


def test_each_shop_in_a_mix_sells_its_own_goods():
    def shop(name, price):
        cards = [{"name": f"{name} Shop", "kind": "opportunity", "wares": "Rope", "reward": "Gain Rope"}]
        rope = {"name": "Rope", "price": price, "ability": "Advantage"}
        return build_deck({"name": name, "cards": cards, "equipment": [rope]}).deck

    mixed = for_play([shop("A", 1), shop("B", 5), shop("C", 1)])
    assert [mixed.item[card.wares[0]].price for card in mixed.cards] == [1, 5, 1]
    assert mixed.card["B Shop"].reward[0].changes[0].equipment == "Rope (B)" and len(mixed.equipment) == 2


def test_a_rule_for_a_tag_that_no_card_has_is_a_warning():
    lines = ["name,kind,challenge,tags,ongoing", "Gang,obstacle,Rogue 4,Outlaw,"]
    lines += [f"{tag} Boss,rival,Rogue 8,,{tag} Obstacles have +1 Threshold" for tag in ("Outlaw", "Corrupt")]
    (warning,) = read_deck("\n".join(lines).encode(), "deck.csv").warnings
    assert "“Corrupt”, which no card here has" in str(warning)


@pytest.mark.parametrize("key", ["frontier", "city", "voyage"])
def test_each_setting_uses_the_whole_game(key):
    deck = builtin_decks()[key]
    always = [card for card in deck.cards if card.goal is None]
    kinds = Counter("joint" if card.joint > 1 else card.kind for card in always)
    assert kinds >= Counter(ally=3, rival=2, joint=3, scheme=5)
    assert any(card.wares for card in always)
    assert any(len(deck.acts_of(goal)) >= 3 for goal in deck.goal)


def test_no_two_built_in_cards_share_a_name():
    names = Counter(fold(card.name) for deck in builtin_decks().values() for card in deck.cards)
    assert [name for name, count in names.items() if count > 1] == []
