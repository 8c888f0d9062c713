"""How passages look in the channel, and the forms and buttons that write and change them."""

from collections.abc import Mapping, Sequence

from discord import ui

from talekeeper.engine import events as e
from talekeeper.engine.figures.own_figures import MAX_NAME, Typed
from talekeeper.engine.figures.roles import FOE, FRIEND, PLACE, STRANGER, with_article
from talekeeper.engine.game import Game
from talekeeper.engine.when_stuck import sparks
from talekeeper.manuscript.brief import verdict
from talekeeper.manuscript.markup.dialect import without_spoilers
from talekeeper.sessions.passages import MAX_PASSAGE, Passage
from talekeeper.sessions.session import Session
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.forms import Field, FormMenu, form
from talekeeper_cogs.core.long_text import PAGE_ROOM, given_back, split_markdown
from talekeeper_cogs.core.post import DANGER, INK, OPEN, Button, Item, Menu, Post, note, pictured
from talekeeper_cogs.core.text import bold, clip, dotted, esc, length, lines, quote, small
from talekeeper_cogs.play.views import cards
from talekeeper_cogs.play.views.move_messages import opened_text
from talekeeper_cogs.play.views.round_end import your_move
from talekeeper_cogs.play.views.tell_it import card_of

_MAX_CONTENT = 2000
_HINT = 100
_MOST_OF_A_SCENE = 600
_NEW_ROLES = (STRANGER, FRIEND, FOE, PLACE)


def posts(session: Session, passage: Passage, text: str, portrait: str | None = None) -> list[Post]:
    """Narration, or speech where no webhook can carry it. `text` is the player's own Markdown."""
    pages = [Post([piece], INK) for piece in split_markdown(text, PAGE_ROOM)]
    if passage.speaker:
        pages[0].blocks = [pictured(f"{bold(passage.speaker)}\n{pages[0].blocks[0]}", portrait)]
    credit = dotted(passage.card, "Epilogue" * is_epilogue(session, passage), f"by {passage.author}")
    change = Button("Edit", address(session.id, "passage", passage.id))
    pages[-1].add(lines(small(esc(credit)), opened_text(session)))
    pages[-1].buttons(your_move(session, first=False), change, _afresh(session, passage))
    return pages


def spoken(session: Session, passage: Passage, text: str) -> list[str]:
    """Speech for a webhook, which posts under any name. So it is signed, unless the name is a deck's."""
    game = session.game
    ready_made = (one.name for one in game.story.cast if one.sheet in game.deck.characters)
    signature = small(f"by {esc(passage.author)}") * (passage.speaker not in (passage.author, *ready_made))
    footer = lines(signature, opened_text(session))
    return [lines(piece, footer) for piece in split_markdown(text, _MAX_CONTENT - length(footer) - 2)]


def is_epilogue(session: Session, passage: Passage) -> bool:
    return not (session.running or passage.tells) and passage.made_at >= session.game.story.moved_at


def epilogue_note(session: Session, passage: Passage) -> Post:
    return note(f"That is in the epilogue of {bold(session.game.title)}.", _afresh(session, passage))


def _afresh(session: Session, passage: Passage) -> Button | None:
    to = address(session.id, "passage-afresh", passage.id)
    return Button("Begin afresh instead", to) if is_epilogue(session, passage) else None


def excerpt(passage: Passage, most: int = 2 * MAX_PASSAGE) -> str:
    """Plain text."""
    words = " ".join(without_spoilers(passage.text, "(spoiler)").split())
    return clip(f"{passage.speaker or passage.author}: {words}", most)


def author(passage: Passage) -> str:
    """By their account, since anyone can take any name."""
    # Only a proxy bot knows who wrote one of its messages that was added by hand.
    how = "Added" if passage.kind == "message" and passage.speaker else "Written"
    return f"{how} by <@{passage.user_id}> ({esc(passage.author)}), <t:{round(passage.made_at)}:f>."


def controls(passage: Passage, *, own: bool) -> Post:
    story = passage.story_id
    edit = Button("Edit", address(story, "passage-edit", passage.id))
    remove = Button("Delete" if own else "Strike it", address(story, "passage-remove", passage.id), DANGER)
    what = (
        "Deleting takes it out of the story for good." if own else "A moderator can restore what is struck."
    )
    text = lines(quote(excerpt(passage, 300)), None if own else author(passage), small(what))
    return note(text, edit if own else None, remove, colour=OPEN)


def removed_list(session: Session, removed: Sequence[Passage]) -> Post:
    items = [Item(excerpt(one, 100), str(one.id), _why_out(one)) for one in removed]
    return Post(colour=OPEN).add(
        "These passages are out of the story, and their words are kept.",
        Menu("Read one…", address(session.id, "passage-removed"), items),
    )


def removed(passage: Passage, *, restorable: bool) -> list[Post]:
    way_back = "" if restorable else " A moderator can restore it."
    pages = given_back(passage.text, f"**{_why_out(passage)}.** It is by {esc(passage.author)}.{way_back}")
    back = Button("Put it back in the story", address(passage.story_id, "passage-restore", passage.id))
    pages[-1].buttons(back if restorable else None)
    return pages


def words_button(session: Session) -> Button:
    return Button("Get my words back", address(session.id, "passage-removed"))


def _why_out(passage: Passage) -> str:
    return "Struck or dropped" if passage.struck else "It told a move that was taken back"


def telling_form(game: Game, event: e.Event, to: str) -> ui.Modal:
    """A form hides the channel, so it repeats the lines that the answer follows on from."""
    name, about = card_of(game, event), event.roll if isinstance(event, e.Faced) else event
    card = name and cards.told(game, name, getattr(about, "cast", ()), getattr(about, "character", None))
    card = sparks.as_card(game, event) if isinstance(event, e.Sparked) else card
    label, question, scene = "The scene", " ".join(card.question.split()) if card else "", ""
    if isinstance(event, e.Faced) and card:
        won = event.roll.result > 0
        label = f"{game.character(event.roll.character).name} {'succeeds' if won else 'fails'}"
        scene = (card.success if not event.wanted else "") if won else card.failure
    elif isinstance(event, e.Chose) and card:
        label = f"{game.character(event.character).name} chose “{event.choice}”"
        scene = next((one.text for one in card.choices if one.name == event.choice), "")
    elif isinstance(event, e.Died):
        label, question = f"{game.character(event.character).name} dies", "What are their last words?"
    elif isinstance(event, e.Judged):
        label = verdict(event.result)
    asked = question or "How does it happen?"
    box = Field(
        "text", label, MAX_PASSAGE, hint=asked if len(asked) <= _HINT else "", required=True, long=True
    )
    shown = quote(clip(lines(cards.scene(card), scene), _MOST_OF_A_SCENE)) if card else ""
    return form(
        name or "Tell it",
        to,
        box,
        Field(
            "newcomer", "Someone or somewhere new", MAX_NAME, hint="A name, if you like. They join the cast."
        ),
        FormMenu(
            "role",
            "What are they?",
            [Item(with_article(one), one) for one in _NEW_ROLES],
            example="a stranger",
        ),
        heading=lines(shown, "" if box.hint else esc(asked)),
    )


def newcomer(sent: Mapping[str, str]) -> Typed | None:
    """Whom that form names for the cast."""
    name = " ".join(sent.get("newcomer", "").split())
    return Typed(name, sent.get("role") or None) if name else None


def writing_form(title: str, to: str, text: str = "") -> ui.Modal:
    hint = "It goes into the manuscript. Discord’s formatting works here."
    return form(title, to, Field("text", "What happens?", MAX_PASSAGE, text, hint, required=True, long=True))
