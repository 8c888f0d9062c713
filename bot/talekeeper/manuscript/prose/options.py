"""A choice's option, as it reads after the word “chose”."""

import re

from talekeeper.manuscript.markup.inline import isolated
from talekeeper.manuscript.prose.references import quoted

_VERBS = """
accept add admit agree answer ask bar break bring burn bury buy call carry catch charge chip claim climb
close confess confiscate cut demand destroy drink drop eat empty enlist evict expose fight fill find finish
flee fob follow forgive free get give go hand haul have help hide hold invite join keep kill leave lend let
lie listen make maroon nail name offer open own pass pay point pretend promise pull push put ransom read
refuse release report rescue return rob rope run salvage save say see sell send shake share shelter show
shut sign sing slip smash spare speak stake stand stay steal stop strip sue swear sweep take talk tear tell
throw tie tip trust try turn unlock use wait walk warn win wind work wring write
"""
# “Break Street” and “Call of the wild” may be names, so some later word must be small, and the next not “of”.
_AN_ORDER = re.compile(rf"(?i:(?:just )?(?:{'|'.join(_VERBS.split())}))(?! of )(?=.* [a-z])[,;]? [^?“”\"]+")
_YOURSELF = re.compile(
    r"\byoursel(f|ves)\b", re.IGNORECASE
)  # “Dorn chose to hide yourselves” is no sentence.


def as_chosen(option: str) -> str:
    """“Keep the gun” is “to keep the gun”. Whatever is not plainly an order is quoted, and so reads too."""
    words = without_reason(option).rstrip(".!")
    if not _AN_ORDER.fullmatch(words) or _YOURSELF.search(words):
        return quoted(option)
    return f"to {isolated(words[0].lower() + words[1:])}"


def without_reason(option: str) -> str:
    """“Keep the gun; you may need it” is “Keep the gun”. No sentence of ours has room for the rest."""
    order = option.strip().partition("; ")[0]
    return order if _AN_ORDER.fullmatch(order) else option.strip()
