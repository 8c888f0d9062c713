"""Changing a deck one card at a time."""

from dataclasses import replace

import pytest

from talekeeper.engine.plot.effects import ShuffleIn
from talekeeper.library.deck_diff import what_changed
from talekeeper.library.problems import DeckError
from talekeeper.library.reader import read_card, with_card, without_card
from tests.library.files import read

DECK = read("name,kind,effect,aside\nOmen,event,Shuffle in Wolf,\nWolf,prompt,,yes").deck
SAFE = {"name": "Safe", "kind": "Opportunity: vault", "rules": "Challenge: rogue 6\nkeystone"}


def test_the_automatic_goal_follows_the_keystones():
    card = read_card(SAFE, DECK)
    assert (card.kind, card.tags, card.keystone) == ("opportunity", ("Vault",), True)
    added = with_card(DECK, card).deck
    assert what_changed(DECK, added) == ["Cards added: Safe.", "Goals added: Gather the Keystones."]
    assert with_card(added, replace(card, copies=3), "safe").deck.goals[0].keystones == (3,)
    assert what_changed(DECK, without_card(added, "safe").deck) == []


def test_references_follow_a_new_name():
    deck = with_card(DECK, replace(DECK.card["Wolf"], name="Bear"), "Wolf").deck
    assert deck.card["Omen"].effect == (ShuffleIn("Bear"),)
    assert what_changed(DECK, deck) == [
        "Cards added: Bear.",
        "Cards removed: Wolf.",
        "Cards changed: Omen (effect).",
    ]


def test_a_name_in_other_letter_case_is_a_change_to_the_same_card():
    deck = with_card(DECK, replace(DECK.card["Omen"], name="OMEN"), "Omen").deck
    assert what_changed(DECK, deck) == ["Cards changed: OMEN (name)."]


def test_a_card_that_is_needed_stays():
    with pytest.raises(DeckError, match="no card “Wolf”"):
        without_card(DECK, "Wolf")


def test_a_name_is_not_taken_twice():
    with pytest.raises(DeckError, match="same name"):
        with_card(DECK, read_card({"name": "omen"}, DECK))


def test_a_form_gives_all_its_problems():
    with pytest.raises(DeckError) as refused:
        read_card(SAFE | {"rules": "challenge: Rouge 6\nvery hard"}, DECK)
    assert [one.where for one in refused.value.errors] == ["Rules, line 2", "Card “Safe”, challenge"]
