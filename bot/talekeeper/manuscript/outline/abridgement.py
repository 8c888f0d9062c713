"""Fits a deck's own sentences into a number of words. It only ever cuts from the end of a passage."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

_SENTENCE_END = re.compile(r"""(?<!\bMr)(?<!\bDr)(?<!\bMrs)(?<!\bSt)[.!?]["”’']?\s+(?![a-z])""")


@dataclass(slots=True, eq=False)
class Excerpt:
    """A passage, of which the first so many sentences are kept."""

    sentences: list[str]
    kept: int = 0

    @classmethod
    def of(cls, text: str, *, least: float = 1) -> "Excerpt":
        """It begins with the `least` share of the words, rounded up to a whole sentence."""
        excerpt = cls(list(_sentences(" ".join(text.split()))))
        while len(excerpt.text.split()) < least * len(text.split()):
            excerpt.kept += 1
        return excerpt

    @classmethod
    def but_last(cls, text: str, *, fewest: int) -> "Excerpt":
        """It begins without the last sentence, so long as that leaves the `fewest`."""
        excerpt = cls.of(text)
        excerpt.kept -= excerpt.kept > fewest
        return excerpt

    @property
    def text(self) -> str:
        return " ".join(self.sentences[: self.kept])

    def keep_until(self, words: str) -> None:
        """At least as far as the first sentence that has these words, if any has."""
        found = (at for at, one in enumerate(self.sentences, 1) if words.casefold() in one.casefold())
        self.kept = max(self.kept, next(found, 0))

    def split_off(self, share: float) -> "Excerpt":
        """Takes away its first sentences, to this share of the words kept, and always leaves one."""
        count = min(Excerpt.of(self.text, least=share).kept, self.kept - 1)
        first, self.sentences = self.sentences[:count], self.sentences[count:]
        self.kept -= count
        return Excerpt(first, count)

    def shorten(self) -> None:
        """By a sentence or, if there is only one, by a quarter of that."""
        if self.kept > 1:
            self.kept -= 1
        elif self.kept:
            words = self.sentences[0].split()
            self.sentences = [" ".join(words[: len(words) * 3 // 4]) + "…"]
            self.kept = int(len(words) > 1)


def _sentences(text: str) -> Iterable[str]:
    """A quotation is never cut."""
    start = 0
    for end in _SENTENCE_END.finditer(text):
        sentence = text[start : end.end()].strip()
        if sentence.count("“") == sentence.count("”") and sentence.count('"') % 2 == 0:
            yield sentence
            start = end.end()
    if start < len(text):
        yield text[start:]
