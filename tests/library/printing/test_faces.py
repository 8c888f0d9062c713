"""What a card says, and how it looks."""

import io
from itertools import combinations
from typing import get_args

import pytest
from PIL import Image, ImageChops, ImageStat

from talekeeper.engine.plot.cards import Card, CardKind, Choice, Deck
from talekeeper.library.builtin import builtin_decks, for_play, playable_keys
from talekeeper.library.printing.faces import card_faces
from talekeeper.library.printing.piles import piles
from talekeeper.library.printing.print_jobs import picture

DECK = Deck("Any")


def said(card):
    return [line.plain for face in card_faces(card, DECK) for line in face.lines]


def drawn(card):
    """Its first face, in grey."""
    other = Card("Other", "prompt")
    image = Image.open(io.BytesIO(picture(Deck("Any", cards=(card, other))).png)).convert("L")
    return image.crop((0, 0, image.width // 2, image.height))


def test_roles_read_as_names_to_fill_in():
    text = "{stranger} bows. {stranger.They} {stranger.owes|owe} {villain}'s {cat}."
    card = Card("Toll", "event", text, success="{name} nods.", roles=("stranger", "villain"))
    assert said(card) == ["Stranger bows. They owe Villain’s {cat}.", "Success: Hero nods."]
    assert said(Card("Toll", "event", text, success="{name} nods.")) == [text, "Success: Hero nods."]


def test_the_longest_card_runs_on_and_loses_no_word():
    words = iter(f"w{at}" for at in range(10_000))

    def text(count):
        return " ".join(next(words) for _ in range(count))

    lines = [text(220), *(text(55) for _ in range(4))]
    choices = tuple(Choice(name, "Long", text(190), (), text(55)) for name in "ABC")
    card = Card("Long", "obstacle", *lines, choices=choices)
    printed = [word for line in said(card) for word in line.split() if word[1:].isdecimal()]
    assert printed == [f"w{at}" for at in range(int(next(words)[1:]))]
    faces = card_faces(card, DECK)
    assert {face.title for face in faces} == {"Long"}
    assert list(dict.fromkeys(face.look for face in faces)) == ["obstacle", "more", "choice"]


@pytest.mark.parametrize("key", playable_keys())
def test_a_built_in_deck_leaves_no_braces_on_paper(key):
    faces = [face for pile in piles(for_play([builtin_decks()[key]])) for face in pile.faces]
    assert [line.plain for face in faces for line in face.lines if "{" in line.plain] == []


@pytest.mark.parametrize("text", ["W" * 1000, "Mm, wow. " * 111, "a\n" * 500, "‱" * 300, "שלום " * 200])
def test_text_never_reaches_the_frame(text):
    full, bare = (
        drawn(Card(text[:60].replace("\n", " "), "event", text, tags=("W" * 24,) * 6)),
        drawn(Card("A", "event")),
    )
    changed = ImageChops.difference(full, bare)
    millimetre = full.height / 90.9  # With its margin.
    left, top, right, bottom = (side / millimetre - 1 for side in changed.getbbox())
    assert left > 4.5 and top > 3.5 and right < 59.2 and bottom < 85.6
    # Nor do the title, the text and the Tags run into each other.
    for gap in (16.9, 80):
        row = round((gap + 1) * millimetre)
        assert changed.crop((0, row, full.width, row + 1)).getbbox() is None


def test_every_kind_has_its_own_shapes_in_black_and_white():
    shapes = [drawn(Card("Same", kind)).point(lambda grey: 255 * (grey > 215)) for kind in get_args(CardKind)]
    for one, other in combinations(shapes, 2):
        assert ImageStat.Stat(ImageChops.difference(one, other)).mean[0] > 0.02 * 255


def test_alt_text_reads_the_card_within_discords_limit():
    assert (
        picture(Deck("Any", cards=(Card("Fog", "event", "It rolls in."),))).alt
        == "Event card. Fog. It rolls in."
    )
    assert len(picture(Deck("Any", cards=(Card("Fog", "event", "x" * 1000),) * 3)).alt) <= 1024
