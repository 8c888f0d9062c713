"""The reminder, and a player's switches for being away."""

from talekeeper.sessions.session import Session
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.post import OPEN, PRIMARY, Button, Post, note
from talekeeper_cogs.core.text import bold, lines, small
from talekeeper_cogs.play.views.clock import clock_text


def reminder(session: Session, users: tuple[int, ...]) -> Post:
    mentions = " ".join(f"<@{user}>" for user in users)
    post = Post(colour=OPEN, pinged=users)
    post.add(lines(f"{mentions} {bold(session.game.title)} is waiting for you.", clock_text(session.pacing)))
    return post.buttons(
        Button("Your move", address(session.id, "move"), PRIMARY),
        Button("Recap", address(session.id, "recap")),
        Button("Away or mute", address(session.id, "presence")),
    )


def presence(session: Session, user: int) -> Post:
    mine = session.pacing.of(session.game.seat_of(user))

    def switch(name: str, to_on: str, to_off: str) -> Button:
        on = getattr(mine, name)
        return Button(to_off if on else to_on, address(session.id, "presence", f"{name}:{int(not on)}"))

    return note(
        lines(
            "### You are away" if mine.away else "### You are here",
            "Nobody waits for you, and you get no reminders."
            if mine.away
            else f"In a timed story you get {'no' if mine.muted else 'one'} reminder each round.",
            f"When you are absent, {'your Characters pass' if mine.passes else 'autopilot plays for you'}.",
            small("`/story lend` lets another player run your Character."),
        ),
        switch("away", "I am away", "I am back"),
        switch("muted", "Mute reminders", "Remind me"),
        switch("passes", "Pass instead of autopilot", "Use autopilot"),
    )
