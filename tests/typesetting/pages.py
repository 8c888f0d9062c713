"""Reads a PDF back."""

import unicodedata
from io import BytesIO

from pypdf import PdfReader

UNPRINTABLE = "\u0378"  # Not a character yet, so no machine has a font for it.
MARKUP = "#panic() *bold* $x^2$ <a> @b [c] \\ // d"


def pages_of(data):
    """The text of each page, with one space between words."""
    texts = (page.extract_text() for page in PdfReader(BytesIO(data)).pages)
    return [" ".join(unicodedata.normalize("NFKC", text).split()) for text in texts]


def holds(text, wanted):
    """Whatever its spaces and capitals, since small capitals and line ends read back in several ways."""
    return "".join(wanted.lower().split()) in "".join(text.lower().split())
