"""Reads Challenges (`Fighter+Mystic 9/Rogue 6`), Keystone conditions, and builds (`f I r`)."""

import re

from talekeeper.engine.names import LEVEL_NAMES, closest, fold
from talekeeper.engine.plot.cards import Approach, Condition, Last, Overcome, Pay
from talekeeper.engine.sheets import DECENT, SUPERIOR
from talekeeper.library.notation.vocabulary import NUMBER, NotationError, Vocabulary, match, number, tidy

MAX_THRESHOLD = 30
MAX_APPROACHES = 6

_LEVELS = {fold(name): level for level, name in enumerate(LEVEL_NAMES)} | {"+0": 0, "+2": 1, "+4": 2, "+6": 3}


def read_challenge(text: str, vocabulary: Vocabulary) -> tuple[Approach, ...]:
    """An approach with no Threshold shares the next one's: `Charmer/Rogue 4`."""
    plain = re.sub(r"(?i) challenge$", "", tidy(text))
    approaches: list[Approach] = []
    sharing: list[tuple[str, ...]] = []
    for part in re.split(r"(?i) ?[/|;] ?| ?,(?!\d) ?(?:or )?| or ", plain) if plain else ():
        found = re.search(r"(?<!\d)(\d++)(?:[.,]0++)?\+?\)?$", part)
        named = (part[: found.start()] if found else part).rstrip(" :=(")
        if found and re.search(r"\d[.,]$| -$", named):
            raise NotationError(f"“{part[:40]}” needs a whole Threshold from 1 to {MAX_THRESHOLD}.")
        if not (named := named.rstrip(" -")):
            raise NotationError(f"“{part[:40]}” names no Aspect. Write one first, as in Rogue 5.")
        sharing.append(tuple(dict.fromkeys(map(vocabulary.aspect, re.split(r"(?i) ?[+&] ?| and ", named)))))
        if found:
            approaches += [Approach(aspects, number(found[1], MAX_THRESHOLD)) for aspects in sharing]
            sharing = []
    if sharing:
        name = "+".join(sharing[-1])
        raise NotationError(f"{name} has no Threshold. Add the number to reach, as in {name} 5.")
    if len(approaches) > MAX_APPROACHES:
        raise NotationError(f"A Challenge offers at most {MAX_APPROACHES} choices. Drop some.")
    return tuple(approaches)


def read_condition(text: str, vocabulary: Vocabulary) -> Condition:
    plain = tidy(text)
    if (found := match(r"overcome:? (.+)", plain)) and (card := vocabulary.reference("cards", found[1])):
        return Overcome(1, card=card)
    if found := match(rf"overcome ({NUMBER}) (?:obstacles?|(.+?) (?:cards?|obstacles?))", plain):
        return Overcome(number(found[1]), found[2] and vocabulary.tag(found[2]))
    if found := match(rf"pay (?:({NUMBER}) )?wealth", plain):
        return Pay(number(found[1]))
    if found := match(rf"(?:last|survive) ({NUMBER}) rounds?", plain):
        return Last(number(found[1]))
    raise NotationError(
        f"“{plain[:60]}” is not a condition. Write it like Overcome 2 Outlaw cards, "
        'Overcome "Night Riders", Pay 3 Wealth or Last 2 rounds.'
    )


def read_build(text: str, vocabulary: Vocabulary) -> dict[str, int]:
    """`f I r`, `fIr`, `Superior Rogue, Decent Charmer` or `Rogue: superior`. A bare name is Decent."""
    build: dict[str, int] = {}
    for phrase in re.split(r"(?i)[,;/\n]| and ", text):
        for typed, level in _levels(re.findall(r"\+\d+|[^\s:=().+]+", phrase), vocabulary):
            aspect = vocabulary.aspect(typed)
            if aspect in build:
                raise NotationError(f"{aspect} is named twice. Name each Aspect once.")
            build[aspect] = level
    return {aspect: build[aspect] for aspect in vocabulary.aspects if build.get(aspect)}


def _levels(words: list[str], vocabulary: Vocabulary) -> list[tuple[str, int]]:
    words = _join_names(words, vocabulary)
    level_first = bool(words) and fold(words[0]) in _LEVELS
    found: list[tuple[str, int]] = []
    stated = None
    for word in words:
        if fold(word) not in _LEVELS:
            for name in _initials(word, vocabulary):
                shorthand = SUPERIOR if len(name) == 1 and name.isupper() else DECENT
                found.append((name, shorthand if stated is None else stated))
        elif level_first:
            stated = _LEVELS[fold(word)]
        else:
            found[-1] = found[-1][0], _LEVELS[fold(word)]
    return found


def _join_names(words: list[str], vocabulary: Vocabulary) -> list[str]:
    """Puts Aspects with a space in their name back together."""
    for aspect in vocabulary.aspects:
        size = len(aspect.split())
        for at in range(len(words) if size > 1 else 0):
            if fold(" ".join(words[at : at + size])) == fold(aspect):
                words[at : at + size] = [aspect]
    return words


def _initials(word: str, vocabulary: Vocabulary) -> list[str]:
    """Splits `fIr`, but not `Fig`."""
    names = [fold(aspect) for aspect in vocabulary.aspects]
    spelled_out = any(name.startswith(fold(word)) for name in names) and word[1:] == word[1:].lower()
    if spelled_out or closest(word, names) or not set(fold(word)) <= {name[0] for name in names}:
        return [word]
    return list(word)
