"""Pairs a post by PluralKit or Tupperbox with the message whose place it takes.

A proxy bot posts the words without their tags, and deletes the original. It does the two in either
order, and does not say whose the words were. Most copies are known by their words. Any other, such as
a second copy under another name, is known by coming just as a recorded message goes.
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf

import discord
from cachetools import TTLCache

from talekeeper.sessions.passages import Passage
from talekeeper_cogs.writing.message_words import own_words

_SECONDS = 30  # How long after the original was written or edited its copy may come.
_MEMORY = 90  # Seconds. PluralKit proxies a post again for a minute, even when others have followed it.
_SWAP = 10  # Seconds between a deletion and the post that takes its place.
_HASTE = 3  # A bot deletes a message within so many seconds of its writing. A person seldom does.
_LONGEST_TAGS = 40  # Characters, before and after the words together.
_A_SECOND = 2  # A second's delay makes a match as unlikely as so many more characters of tags.
_ALIKE = 0.6

_LEADING_QUOTE = re.compile(r"\A(?:> .*\n)+")
# A copy may write links and emoji in another way, or drop them.
_ORNAMENT = re.compile(
    r"\[[^\[\]\n]*\]\(<?https?://[^\s)]*\)|<?https?://\S+|<a?:\w+:\d+>|:\w+:"
    r"|[\u200b-\u200d\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]"
)
_BARE_TAG = re.compile(r"\S*|.*:")


@dataclass(slots=True)
class Original:
    message: discord.Message
    at: float
    lines: list[str]  # Those not copied yet: one message can speak for several proxies, a line each.
    copies: dict[str, int] = field(default_factory=dict)  # The length of the tags around each.
    deleted: bool = False

    @property
    def uncopied(self) -> str:
        only_tags = all(_BARE_TAG.fullmatch(_plain(line)) for line in self.lines)
        return "" if only_tags else "\n".join(self.lines)


@dataclass(frozen=True, slots=True)
class Swap:
    """A passage whose message was deleted, and the post that took its place."""

    passage: Passage
    post: discord.Message
    likeness: float

    @property
    def alike(self) -> bool:
        return self.likeness >= _ALIKE

    @property
    def whole(self) -> bool:
        """Whether the post has all the words, so that its text can stand for the passage's."""
        missing = _words(self.passage.text) - _words(own_words(self.post))
        return self.alike and missing.total() <= 1  # The tag.


@dataclass(frozen=True, slots=True)
class _Stray:
    post: discord.Message
    at: float


@dataclass(frozen=True, slots=True)
class _Deleted:
    passage: Passage
    channel: int
    at: float
    written: float | None


class Proxies:
    """Onlookers' messages must be noted too, or a copy of theirs could pass for a player's."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._recent: TTLCache[int, Original] = TTLCache(inf, _MEMORY, clock)
        self._strays: list[_Stray] = []
        self._deleted: list[_Deleted] = []

    def note(self, message: discord.Message) -> None:
        """As it is written, and again when it is edited: the edit may add a tag."""
        now = self._expire()
        self._recent[message.id] = Original(message, now, own_words(message).split("\n"))

    def note_deleted(self, message_id: int) -> Original | None:
        if original := self._recent.get(message_id):
            original.deleted = True
        return original

    def original_of(self, copy: discord.Message) -> Original | None:
        """The likeliest: one that has been deleted, and else the closest in words and in time."""
        now, said = self._expire(), own_words(copy).strip()
        with self._recent.timer:  # Stops its clock, so that nothing expires while it is read.
            here = [one for one in self._recent.values() if one.message.channel.id == copy.channel.id]
        for form, text in ((_plain, said), (_plain, _LEADING_QUOTE.sub("", said)), (str.strip, said)):
            words = "\n".join(map(form, text.split("\n"))).strip()
            # A second copy of the same words must not claim a longer line that happens to hold them.
            most = min((one.copies.get(words, _LONGEST_TAGS) for one in here), default=0)
            fits = [
                (not one.deleted, tags + _A_SECOND * (now - one.at), tags, line, one)
                for one in here
                if words and now - one.at <= _SECONDS
                for tags, line in _places(words, "\n".join(map(form, one.lines)))
                if tags <= most
            ]
            if fits:
                *_, tags, line, best = min(fits, key=lambda fit: fit[:2])
                best.copies[words] = tags
                del best.lines[line : line + words.count("\n") + 1]
                self._deleted = [one for one in self._deleted if one.passage.message_id != best.message.id]
                return best
        return None

    def swap_for_post(self, post: discord.Message) -> Swap | None:
        """For a post with no original. If nothing has been deleted yet, it waits for that."""
        now = self._expire()
        self._strays.append(_Stray(post, now))
        return self._swap()

    def swap_for_deletion(self, passage: Passage, channel: int, original: Original | None) -> Swap | None:
        """If no post has come yet, it waits for one."""
        now = self._expire()
        self._deleted.append(_Deleted(passage, channel, now, original.at if original else None))
        return self._swap()

    def _swap(self) -> Swap | None:
        pairs = [
            (Swap(gone.passage, stray.post, _likeness(gone.passage.text, own_words(stray.post))), gone, stray)
            for gone in self._deleted
            for stray in self._strays
            if stray.post.channel.id == gone.channel and stray.post.id > (gone.passage.message_id or 0)
        ]
        for swap, gone, stray in sorted(pairs, key=lambda pair: -pair[0].likeness):
            if swap.alike or (gone.written and max(gone.at, stray.at) - gone.written <= _HASTE):
                self._deleted.remove(gone)
                self._strays.remove(stray)
                return swap
        return None

    def _expire(self) -> float:
        now = self._clock()
        self._recent.expire()
        self._strays = [one for one in self._strays if now - one.at <= _SWAP]
        self._deleted = [one for one in self._deleted if now - one.at <= _SWAP]
        return now


def _plain(line: str) -> str:
    return " ".join(_ORNAMENT.sub("", line).split())


def _places(words: str, text: str) -> list[tuple[int, int]]:
    """For each place that holds the words: how much else is on its lines, and the first line's number."""
    if words not in text:
        return []
    found = re.finditer(f"^(.*?){re.escape(words)}(.*)$", text, re.MULTILINE)
    return [(len(one[1] + one[2]), text.count("\n", 0, one.start())) for one in found]


def _words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", _plain(text).casefold()) or text.split())


def _likeness(one: str, other: str) -> float:
    """The share of their words that the two have in common."""
    first, second = _words(one), _words(other)
    return 2 * (first & second).total() / (first.total() + second.total() or 1)
