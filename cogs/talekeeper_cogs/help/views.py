"""What `/help` teaches: each topic on one screen."""

from functools import cache
from importlib.resources import files

from talekeeper.sessions.session import Session
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.post import PRIMARY, Button, Divider, Item, Menu, Post
from talekeeper_cogs.play.views.advice import right_now
from talekeeper_cogs.play.views.round_end import your_move

TOPICS = {
    "plot": "The plot game",
    "more": "Allies, Rivals, campaigns and mortal play",
    "own-goal": "A Goal of your own",
    "stuck": "When you are stuck",
    "diceless": "The diceless game",
    "characters": "Characters",
    "cast": "The cast, and choices",
    "writing": "Writing and the manuscript",
    "pace": "Playing by post",
    "trust": "Undo, the X-card and privacy",
    "hosting": "Hosting",
    "decks": "Your own decks",
}


def lesson(topic: str | None, session: Session | None, user: int) -> Post:
    text = _text(topic if topic in TOPICS else "welcome")
    topics = [Item(title, name, selected=name == topic) for name, title in TOPICS.items()]
    post = Post().add(text, Divider())
    if session is None or not session.running:
        post.add("**Right now:** no story is running here.")
        post.buttons(Button("Start a story", address(None, "new"), PRIMARY))
    else:
        post.add(f"**Right now:** {right_now(session.game, user)}").buttons(your_move(session))
    return post.add(Menu("Learn about…", address(None, "help"), topics))


@cache
def _text(name: str) -> str:
    return (files("talekeeper_cogs.help") / "lessons" / f"{name}.md").read_text(encoding="utf-8").strip()
