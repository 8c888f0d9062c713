"""The starter deck, as a moderator would use it."""

import io
import re
import zipfile

from talekeeper.library.balance.simulation import playtest, simulate
from talekeeper.library.builtin import for_play
from talekeeper.library.entries import SECTIONS
from talekeeper.library.exporter import template_toml, template_xlsx
from talekeeper.library.reader import read_deck
from talekeeper.library.reader.kinds import CARD_KINDS

DECK = read_deck(template_toml(), "starter.toml").deck


def test_it_has_a_working_example_of_everything():
    assert all(getattr(DECK, key) for key in SECTIONS)
    assert {card.kind for card in DECK.cards} == set(CARD_KINDS)
    assert {goal.kind for goal in DECK.goals} == {"random", "streamlined"}
    report = simulate(playtest(for_play([DECK]), parties=[2], games=12, rival=True))
    assert all(result.wins for result in report.results)
    assert not any(notes.unbeatable for notes in report.goals)


def test_its_advice_on_aspects_of_ones_own_gives_a_clean_deck():
    text = re.sub(r"(?m)^include = .*", "", template_toml().decode())
    for usual, own in zip(DECK.aspects, ("Patter", "Oars", "Wits", "Luck", "Nerve"), strict=True):
        text = text.replace(usual, own)
    built = read_deck(text.encode(), "mine.toml")
    assert built.warnings == [] and built.deck.aspects[0] == "Patter"


def test_the_workbook_offers_lists_and_advice():
    with zipfile.ZipFile(io.BytesIO(template_xlsx())) as workbook:
        xml = "".join(workbook.read(name).decode() for name in workbook.namelist())
    lists = "\n".join(re.findall(r"<formula1>(.*?)</formula1>", xml))
    for values in ("Obstacle,", "Random Goal,", "yes,no", "villain,", "he,she", "Goals!$A$2", "Cards!$A$2"):
        assert values in lists
    assert "To use Aspects of your own" in xml
