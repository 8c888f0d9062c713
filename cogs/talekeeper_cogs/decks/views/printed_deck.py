"""A deck's printable files, and the picture of a card."""

from talekeeper.library.printing.print_jobs import EXTENSIONS, Paper, Picture, Printed, PrintFormat
from talekeeper.sessions.shelf import Listing
from talekeeper_cogs.core.post import Attached, Block, Post
from talekeeper_cogs.core.text import bold, dotted, esc, lines, small
from talekeeper_cogs.decks.views import deck_list

_PAPERS: dict[Paper, str] = {"a4": "A4", "letter": "US Letter"}


def files(listing: Listing, printed: Printed, format_: PrintFormat, paper: Paper) -> list[Post]:
    """A message for each file, since Discord's size limit is for a whole message."""
    how = (
        f"Print it on {_PAPERS[paper]} at actual size, on both sides. The rules come first."
        if format_ == "pdf"
        else "Sheets for Tabletop Simulator. Its README says how to load them."
    )
    posts, count = [], len(printed.files)
    for number, data in enumerate(printed.files, 1):
        part = f"part {number} of {count}" * (count > 1)
        heading = dotted(bold(listing.name), deck_list.card_count(printed.cards), part)
        ending = f"{number}." * (count > 1) + EXTENSIONS[format_]
        posts.append(Post().add(lines(heading, small(how)), deck_list.file_of(listing, ending, data)))
    posts[-1].add(_warning(printed.notice))
    return posts


def picture(drawn: Picture) -> list[Block]:
    """A picture with empty boxes in it would only confuse, so the notice takes its place."""
    return [_warning(drawn.notice) or Attached("card.png", drawn.png, drawn.alt)]


def _warning(notice: str) -> str:
    return notice and f"⚠️ {esc(notice)}"
