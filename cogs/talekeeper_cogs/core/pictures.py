"""The address of a picture, as Discord will take it."""

import re
from functools import lru_cache

from talekeeper.manuscript.markup.links import safe_address

_LONGEST = 2048
_PUBLIC = re.compile(r"https?://[^/?#:]+\.")  # Discord refuses a host without a dot.
# Its signature expires within a day. Given without one, Discord signs it afresh for each reader.
_ATTACHMENT = re.compile(r"https?://(?:cdn\.discordapp\.com|media\.discordapp\.net)/attachments/[^?#]+")


@lru_cache(maxsize=1000)
def picture_address(typed: str | None) -> str | None:
    """None for one that would get its whole message refused."""
    address = safe_address(typed or "")
    if unsigned := _ATTACHMENT.match(address):
        address = unsigned[0]
    return address if _PUBLIC.match(address) and len(address) <= _LONGEST else None
