"""A deck as a PDF, and as sheets for Tabletop Simulator."""

import io
import re
import zipfile
from dataclasses import replace

import pytest
from PIL import Image
from pypdf import PdfReader
from typer.testing import CliRunner

from talekeeper.cli.deck_commands import app
from talekeeper.engine.plot.cards import Card, Deck
from talekeeper.engine.refusal import Refusal
from talekeeper.library.builder import build_deck
from talekeeper.library.printing import print_jobs
from talekeeper.library.printing.print_jobs import print_deck
from tests.typesetting.pages import MARKUP, UNPRINTABLE, holds, pages_of

TOLL = {
    "name": "Toll Road",
    "cards": [
        {
            "name": "Toll Thief",
            "kind": "obstacle",
            "challenge": "Rogue 4",
            "text": "{stranger} runs.",
            "copies": 3,
        },
        {
            "name": "The Far Gate",
            "kind": "obstacle",
            "challenge": "Fighter 7",
            "keystone": True,
            "goal": "Cross",
        },
        {"name": "A Debt Repaid", "kind": "event", "effect": "Remove 1 Setback", "aside": True},
        {"name": "Raised Tolls", "kind": "scheme", "effect": "Add 1 Setback"},
    ],
    "choices": [
        {"name": "Let them go", "card": "Toll Thief", "effect": 'Shuffle in "A Debt Repaid" within 3 rounds'},
        {"name": "Claim the bounty", "card": "Toll Thief", "effect": "{stranger} becomes a foe"},
    ],
    "figures": [{"name": "Odile Marsh", "role": "stranger"}, {"name": "Warden Kessler", "role": "villain"}],
    "goals": [{"name": "Cross", "kind": "streamlined", "rounds": [9, 7], "victory": "{villain} gives way."}],
    "characters": [{"name": "Wren", "aspects": "f R", "abilities": "Quick: Advantage on Rogue Challenges"}],
}


def ideas(count):
    return Deck("Ideas", cards=tuple(Card(f"Idea{at}Q", "prompt", "Tell it.") for at in range(count)))


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_set_has_all_that_a_table_needs(paper, size):
    printed = print_deck(build_deck(TOLL).deck, "pdf", paper)
    (file,) = printed.files
    assert {tuple(map(round, page.mediabox[2:])) for page in PdfReader(io.BytesIO(file)).pages} == {size}
    cover, rules, goal, characters, story_sheet, blank, faces, backs = pages_of(file)
    assert holds(cover, "Plot (3) · Cross (1) · Aside (1) · Figures (2) · Schemes (1)")
    assert all(holds(rules, one) for one in ("A round", "Facing a card", "Figures", "Follow-ups", "Choices"))
    assert all(holds(goal, one) for one in ("Rounds 9 7 7", "1. The Far Gate", "Villain gives way."))
    assert holds(characters, "Rogue Superior +4") and holds(characters, "Quick: Advantage")
    assert holds(story_sheet, "The cast") and not blank
    assert (printed.cards, printed.notice, faces.count("Toll Thief")) == (8, "", 3)
    wanted = ("Stranger runs.", "Let them go", "Stranger becomes a foe", "Odile Marsh", "Warden Kessler")
    assert all(holds(faces, one) for one in wanted) and "{" not in faces
    assert [backs.lower().replace(" ", "").count(one) for one in ("plot", "figure", "scheme")] == [5, 2, 1]


def test_a_large_deck_is_nine_to_a_page_and_split_to_fit_with_nothing_lost(monkeypatch):
    monkeypatch.setattr(print_jobs, "_PAGES_AT_ONCE", 1)
    (whole,) = print_deck(ideas(30), "pdf", "a4").files
    assert [page.count("Tell it") for page in pages_of(whole)] == [0, 0, 9, 0, 9, 0, 9, 0, 3, 0]
    assert not holds(pages_of(whole)[0], "Resolve")  # A deck of Prompts has no use for the rules.
    limit = len(whole) * 2 // 3
    files = print_deck(ideas(30), "pdf", "a4", limit).files
    assert len(files) > 1 and max(map(len, files)) <= limit
    found = re.findall(r"Idea(\d+)Q", " ".join(page for file in files for page in pages_of(file)))
    assert found == list(map(str, range(30)))


def test_what_cannot_be_printed_is_refused():
    many = replace(ideas(0), cards=tuple(replace(one, copies=20) for one in ideas(300).cards))
    with pytest.raises(Refusal, match="6,000 cards"):
        print_deck(many, "pdf", "a4")
    with pytest.raises(Refusal, match="talekeeper deck print"):
        print_deck(ideas(1), "pdf", "a4", limit=1000)


def test_markup_is_printed_as_typed():
    deck = {
        "name": MARKUP,
        "cards": [
            {"name": MARKUP, "kind": "obstacle", "challenge": "Rogue 4", "text": MARKUP, "keystone": True}
        ],
        "goals": [{"name": MARKUP, "kind": "random", "text": MARKUP}],
        "characters": [{"name": MARKUP, "aspects": "R"}],
    }
    pages = pages_of(print_deck(build_deck(deck).deck, "pdf", "a4").files[0])
    assert all(holds(page, MARKUP) for page in pages if page)


def test_tabletop_sheets_keep_to_the_games_limits():
    (file,) = print_deck(ideas(70), "tts", "a4").files
    with zipfile.ZipFile(io.BytesIO(file)) as archive:
        sizes = {
            name: Image.open(archive.open(name)).size for name in archive.namelist() if name.endswith("png")
        }
        assert {"README.txt", "rules.pdf"} < set(archive.namelist())
    assert sizes == {
        "back-plot.png": (405, 567),
        "01-plot_10x7_69-cards_back-plot.png": (4050, 3969),
        "02-plot_2x2_1-cards_back-plot.png": (810, 1134),
    }


def test_the_command_saves_a_file_and_says_what_is_wrong(tmp_path):
    source = tmp_path / "ideas.txt"
    source.write_text(f"A door opens.\nA bell {UNPRINTABLE} rings.\n", encoding="utf-8")

    def run(output, deck=source):
        return CliRunner().invoke(app, ["print", str(deck), "--output", str(output), "--paper", "Letter"])

    saved = run(tmp_path / "cards.pdf")
    assert saved.exit_code == 0 and "2 cards" in saved.stdout and "Install" in saved.stderr
    assert holds(pages_of((tmp_path / "cards.pdf").read_bytes())[2], "A door opens.")
    assert run(source).exit_code == 2 and source.read_text(encoding="utf-8").startswith("A door")
    assert "cannot be written" in run(tmp_path / "nowhere" / "cards.pdf").stderr
    assert "no such file" in run(tmp_path / "other.pdf", "nothing.csv").stderr
