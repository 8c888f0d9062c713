"""An ability does what its words say, in any deck that it is mixed into."""

import pytest

from talekeeper.engine.plot.effects import CountsAs, Edge, Manual, When, power_text
from talekeeper.library.mixer import mix
from talekeeper.library.notation import Vocabulary, read_ability
from tests.engine.tables import deck, quiet


@pytest.mark.parametrize(
    ("typed", "power"),
    [
        ("Advantage on Beast cards", Edge(1, When((), ("Beast",)))),
        ("advantage on beasts", Edge(1, When((), ("Beast",)))),
        ("Advantage on Beast Challenges", Edge(1, When((), ("Beast",)))),
        ("Disadvantage on Beast or Ghost cards", Edge(-1, When((), ("Beast", "Ghost")))),
        ("Advantage on Fighter Challenges on Beast cards", Edge(1, When(("Fighter",), ("Beast",)))),
        ("Counts as a Decent Rogue when facing Lock cards", CountsAs("Rogue", 1, ("Lock",))),
        ("Advantage on Fighter cards", Edge(1, When(("Fighter",)))),
        ("Advantage on all cards", Edge(1)),
        ("Advantage on rainy days", Manual("Advantage on rainy days")),
        ("Cheats on playing cards", Manual("Cheats on playing cards")),
    ],
)
def test_the_usual_ways_to_name_a_tag_are_read(typed, power):
    assert read_ability(typed, Vocabulary(tags=frozenset({"Beast"})), "Hunter").power == power


def test_an_ability_follows_its_own_decks_item_and_card_into_a_mix():
    def with_a_rope(aspect, owner):
        does = 'Action: Gain "Rope"; Shuffle in "Knot"'
        return deck(
            quiet(1),
            {"name": "Knot", "kind": "prompt", "aside": True},
            name=owner,
            characters=[{"name": owner, "aspects": "R", "abilities": [f"Maker: {does}"]}],
            equipment=[
                {"name": "Rope", "price": 1, "ability": f"Advantage on {aspect}"},
                {"name": f"{owner} Kit", "price": 1, "ability": does},
            ],
        )

    mixed = mix("Both", [with_a_rope("Rogue", "Al"), with_a_rope("Fighter", "Bo")])
    wanted = ['Action: Gain "Rope"; Shuffle in "Knot"', 'Action: Gain "Rope (Bo)"; Shuffle in "Knot (Bo)"']
    assert [power_text(one.abilities[0].power) for one in mixed.characters] == wanted
    assert [power_text(mixed.item[name].ability.power) for name in ("Al Kit", "Bo Kit")] == wanted
