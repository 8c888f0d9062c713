"""Character sheets, apart from any story."""

from dataclasses import dataclass, field

from talekeeper.engine.plot.effects import Ability

STANDARD_ASPECTS = ("Charmer", "Fighter", "Investigator", "Mystic", "Rogue")
ABSENT, DECENT, SUPERIOR, LEGENDARY = 0, 1, 2, 3
BONUS_PER_LEVEL = 2
BUILD_POINTS = 4
MAX_BUILD_POINTS = 10


@dataclass(frozen=True, slots=True)
class Sheet:
    """`aspects` maps a name to its level, which is also what it costs. Absent ones are left out."""

    name: str
    aspects: dict[str, int] = field(default_factory=dict)
    tags: tuple[str, ...] = ()
    abilities: tuple[Ability, ...] = ()
    description: str = ""
    portrait: str | None = None
    pronouns: str = "they"
    labels: dict[str, str] = field(default_factory=dict)  # The player's own names for Aspects.

    def label(self, aspect: str) -> str:
        return self.labels.get(aspect, aspect)

    def label_in_full(self, aspect: str) -> str:
        """`Medic (Mystic)`, for where a player must learn which cards ask for it."""
        return f"{self.labels[aspect]} ({aspect})" if aspect in self.labels else aspect

    @property
    def points(self) -> int:
        return sum(self.aspects.values())

    @property
    def is_legendary(self) -> bool:
        return LEGENDARY in self.aspects.values()


def stock_sheets(aspects: tuple[str, ...], count: int) -> list[Sheet]:
    """Plain Characters, each named for their best Aspect, for when a deck has too few of its own."""
    sheets = []
    for number in range(count):
        lap, first = divmod(number, len(aspects))
        best, *others = (aspects[first:] + aspects[:first])[:3]
        name = f"The {best} {lap + 1}" if lap else f"The {best}"
        sheets.append(Sheet(name, {best: SUPERIOR} | dict.fromkeys(others, DECENT)))
    return sheets
