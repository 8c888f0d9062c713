"""An outline on one screen."""

from talekeeper.manuscript.outline.outline import Outline
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.post import DANGER, INK, OPEN, PRIMARY, Button, Post, note
from talekeeper_cogs.core.text import bold, esc, small


def outline(told: Outline, deck: str, draft: int) -> Post:
    title, *paragraphs = told.lines(bold, esc)
    footer = small(f"Autopilot played this with {esc(deck)}. At your table it will go its own way.")
    post = Post(colour=INK).add(f"## {title}", "\n\n".join(paragraphs), footer)
    return post.buttons(
        Button("Another", address(None, "plot-another", draft)),
        Button("Play this", address(None, "plot-play", draft), PRIMARY),
    )


def occupied(title: str, story: int, draft: int) -> Post:
    return note(
        f"{bold(title)} is still being played here. Playing this plot ends it. To keep both, use /plot in "
        "another channel or thread.",
        Button("End it and play this", address(story, "plot-play", draft), DANGER),
        colour=OPEN,
    )
