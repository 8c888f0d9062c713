"""The diceless game's private answers."""

from talekeeper.engine.diceless import sums
from talekeeper.engine.game import Game
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.post import Button, Post, note
from talekeeper_cogs.core.text import clip, dotted, esc, lines, small


def the_question(name: str, action: str, draft: int) -> Post:
    return note(
        lines(f"### Could {esc(name)} do it undisturbed and unaided?", action and f"> {esc(action)}"),
        *(
            Button(answer.capitalize(), address(None, "answer", f"{draft}:{answer}"))
            for answer in sums.STARTS
        ),
    )


def inspiration(game: Game | None, user: int) -> Post:
    """With no game, a sitting is yet to begin, and everyone has theirs."""
    players = game.story.players if game else []
    held = all(player.inspiration for player in players if player.user == user)
    others = [
        f"{esc(one.name)}: {'holds it' if one.inspiration else 'spent'}"
        for one in players
        if one.user != user
    ]
    return note(
        lines(
            "### You have Inspiration" if held else "### You have no Inspiration",
            "Spend it after a result to add or subtract 1."
            if held
            else "It comes back with a new chapter, or when a result of yours is exactly 0.",
            small(clip(dotted(*others), 2000)),
        )
    )
