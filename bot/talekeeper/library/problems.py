"""What is wrong with a deck, said so that its author can fix it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Problem:
    where: str
    message: str

    def __str__(self) -> str:
        return f"{self.where}: {self.message}" if self.where else self.message


@dataclass(frozen=True, slots=True)
class Column:
    """A column of a table whose headings leave a doubt, for its author to be asked about."""

    heading: str
    sample: str
    field: str  # What it was read as. Blank if it was left out.


class DeckError(Exception):
    """A deck that cannot be played, with everything that is wrong with it."""

    def __init__(self, errors: list[Problem], warnings: list[Problem] | None = None) -> None:
        super().__init__(errors, warnings)
        self.errors = errors
        self.warnings = warnings or []
        self.columns: list[Column] = []

    def __str__(self) -> str:
        return "\n".join(map(str, self.errors))
