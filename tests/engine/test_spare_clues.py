"""A mystery with more clues than innocent suspects."""

from tests.engine.tables import begin, deck, figure, opportunity, quest, quiet

CLUE = {"text": "{innocent} was out.", "reward": "{innocent} becomes cleared", "keystone": True}


def test_no_two_clues_on_the_table_clear_the_same_suspect():
    murder = deck(
        opportunity("Alibi", copies=5, **CLUE),
        quiet(4),
        goal=quest(keystones=2, stay=True, mystery="suspect", victory="It was {culprit}."),
        figures=[figure(name, "suspect", goal="Quest") for name in ("Pell", "Rudd", "Sallow")],
        roles=["cleared"],
    )
    table = begin(murder, "Dorn")
    for _ in range(12):
        table.next_round()
    named = [dict(slot.cast)["innocent"] for slot in table.plot.table if slot.card == "Alibi"]
    assert len(named) == len(set(named)) == 2
