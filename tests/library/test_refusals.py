"""A deck that cannot be played is refused with its causes, and nothing else."""

import pickle

import pytest

from talekeeper.library.problems import DeckError
from talekeeper.library.reader import MAX_BYTES
from tests.library.files import errors, ods, read, sample, xlsx, zipped

LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9))
REFUSED = {
    "empty": ("", "no cards"),
    "large": (b"a" * (MAX_BYTES + 1), "larger than 2 MiB"),
    "many cards": ("".join(f"- Idea {n}\n" for n in range(2001)), "more than 2,000 cards"),
    "copies": ("name,copies\nFog,1000000", "at most 20"),
    "thousands": ("name,copies\nFog,2.000", "not a whole number"),
    "a fraction with an exponent": ("name,copies\nFog,2.5E+00", "not a whole number"),
    "not a number": ('[{"name": "Fog", "copies": NaN}]', "not a whole number"),
    "half a Threshold": ("name,challenge\nFog,Rogue 5.5", "whole Threshold"),
    "a word for a Threshold": ("name,aspect,threshold\nFog,Rogue,hard", "“hard” is not a Threshold"),
    "advantages": ("name,effect\nFog,Everyone has 1000000 Advantages", "out of range"),
    "draws itself": ("name,effect\nEcho,Draw echo again", "cannot draw itself"),
    "shuffles itself": ('name,effect\nEcho,Shuffle in "ECHO"', "cannot draw itself"),
    "include": ("name,kind,include\nMine,deck,generc\nFog,prompt,", "Did you mean generic?"),
    "kind": ("name,kind\nFog,Obstacel", "Did you mean obstacle?"),
    "no header": ("Fog,obstacle,Rogue 5\nMud,obstacle,Rogue 4", "No row names the columns"),
    "open quote": ('name,text\nFog,"Thick\nMud,Deep', "Row 2: A quotation mark"),
    "bare comma": ("name,text\nFog,Thick, grey", "more cells than the header"),
    "toml": ('name = "A"\n[[cards]]\nname = Fog', "Line 3: This is not valid TOML"),
    "yaml key twice": ("cards:\n- name: A\n  name: B", "given twice"),
    "deep json": ("[" * 100_000, "nest"),
    "deep yaml": ("cards: " + "[" * 100_000, "nest"),
    "deep toml": ("a." * 100_000 + "b = 1", "nested"),
    "aliases": (LAUGHS + "cards: [*a9]", "far more than a deck"),
    "alias loop": ("cards: &a [*a]", "refers to itself"),
    "unpacked": (zipped({"content.xml": " " * 21 * 2**20}), "unpacks to more"),
    "far cell": (xlsx(Cards=[["name", "text"], [None] * 16_000 + ["x"]]), "column 16,001"),
    "repeated rows": (ods([["a", "b"]], repeat=10**9), "reaches row"),
    "repeated text": (xlsx(Cards=[["x" * 30_000]] * 200), "far more than a deck"),
    "other zip": (zipped({"word/document.xml": "<a/>"}), "not a spreadsheet"),
    "picture": (b"\x89PNG\r\n", "a picture"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_one_cause_gives_one_error(case):
    content, cause = REFUSED[case]
    (error,) = errors(content)
    assert cause in error


def test_all_problems_come_at_once_and_cross_a_process_boundary():
    with pytest.raises(DeckError) as refused:
        sample("mistakes.csv")
    error = pickle.loads(pickle.dumps(refused.value))
    assert list(map(str, error.errors)) == [
        "Row 2, Card “Night watch”, challenge: There is no Aspect “Rouge”. Did you mean Rogue?",
        "Row 3, Card “Locked gate”, challenge: Fighter has no Threshold. "
        "Add the number to reach, as in Fighter 5.",
    ]
    assert [one.where for one in error.warnings] == ["Row 4, Card “Bad omen”"]


def test_a_wrong_entry_is_still_found_by_what_refers_to_it():
    found = errors(
        '[[goals]]\nname = "Win"\nrounds = 0\n'
        '[[cards]]\nname = "Key"\nkind = "obstacle"\nchallenge = "Rouge 5"\nkeystone = true\ngoal = "win"\n'
        "reward = 'Gain \"Rope\"'\n"
        '[[equipment]]\nname = "Rope"\nprice = 1\n'
    )
    assert [error.partition(":")[0] for error in found] == [
        "Line 5, Card “Key”, challenge",
        "Line 2, Goal “Win”, rounds",
        "Line 12, Equipment “Rope”, ability",
    ]


def test_wrong_aspects_do_not_make_every_challenge_wrong():
    (error,) = errors('name,kind,aspects,challenge\nMine,deck,"Wits, wits",\nFog,obstacle,,Wits 5')
    assert "named twice" in error


def test_the_largest_deck_is_read_and_crosses_a_process_boundary():
    built = read("".join(f"- Idea {n}\n" for n in range(2000)))
    assert len(built.deck.cards) == 2000
    assert pickle.loads(pickle.dumps(built)) == built
