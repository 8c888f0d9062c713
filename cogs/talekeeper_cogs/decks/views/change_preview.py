"""What a moderator sees before and after changing a deck."""

from collections.abc import Sequence

from talekeeper.engine.names import counted
from talekeeper.library.deck_jobs import Edited, Glance
from talekeeper.library.problems import DeckError, Problem
from talekeeper.sessions.shelf import Listing
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.post import (
    BAD,
    DANGER,
    GOOD,
    OPEN,
    PRIMARY,
    Block,
    Button,
    Divider,
    Post,
    first_fitting,
    note,
)
from talekeeper_cogs.core.text import bold, clip, esc, lines, quote, small
from talekeeper_cogs.decks.views import card_list, deck_list, figure_list, goal_list
from talekeeper_cogs.decks.views.deck_addresses import figure_handle, handle, on_deck, on_version
from talekeeper_cogs.decks.views.problem_list import problems

_STORIES_KEEP = "Running stories keep the deck that they started with."
_CHANGES_ROOM = 900


def preview(
    glance: Glance,
    picture: Sequence[Block],
    current: Listing | None,
    changes: Sequence[str],
    warnings: Sequence[Problem],
    stamp: str,
    menus: Sequence[Block] = (),
    *,
    overtaken: bool,
) -> Post:
    deck = glance.deck

    def version(samples: int) -> Post:
        post = Post(colour=OPEN).add(
            "⚠️ **Someone changed this deck after your preview.** Look again." if overtaken else "",
            lines(
                f"## {esc(deck.name)}",
                small("A preview. Nothing is saved yet."),
                quote(clip(deck.text, 200)),
                deck_list.counts(glance),
            ),
            *picture,
        )
        if changes:
            post.add(Divider(), lines("**What changes**", _changes(changes)))
        if warnings:
            post.add(Divider(), f"**{counted(len(warnings), 'warning')}.** The deck can still be played.")
            post.add(*problems([], warnings))
        post.add(*menus)
        for at, card in enumerate(deck.cards[:samples]):
            post.add(Divider(), small("How its cards will look:") * (not at), card_list.sample(card, deck))
        return post.add(Divider(), small(what_saving_does(current))).buttons(
            Button("Save", address(None, "deck-save", stamp), PRIMARY),
            Button("Cancel", address(None, "deck-cancel", stamp)),
        )

    return first_fitting(map(version, range(len(deck.cards), -1, -1)))


def what_saving_does(current: Listing | None) -> str:
    if current is None:
        return "Saving adds it as a new deck."
    if current.key:
        return "Saving puts it in place of the built-in deck of that name, in this server only."
    return f"Saving makes it version {current.number + 1}. {_STORIES_KEEP}"


def unreadable(filename: str, error: DeckError, menus: Sequence[Block] = ()) -> Post:
    found = f"{bold(clip(filename, 100))} has {counted(len(error.errors), 'error')}, so nothing has changed."
    return (
        Post(colour=BAD)
        .add(found, *problems(error.errors, error.warnings), *menus)
        .add(small("Fix the file and upload it again. The template shows how cards are written."))
        .buttons(Button("Get the template", address(None, "deck-template")))
    )


def unchanged(listing: Listing, warnings: Sequence[Problem], menus: Sequence[Block] = ()) -> Post:
    same = f"{bold(listing.name)} is already just like that, so there is nothing to save."
    return Post().add(same, *problems([], warnings), *menus).buttons(_look(listing))


def uploaded(saved: Listing) -> Post:
    return note(
        lines(
            f"{bold(saved.name)} is saved, as version {saved.number}.", small("Every lobby here offers it.")
        ),
        Button("Start a story", on_deck("play", saved.name), PRIMARY),
        Button("Playtest", on_deck("balance", saved.name)),
        _look(saved),
        colour=GOOD,
    )


def edited(change: Edited, before: Listing | None, saved: Listing) -> Post:
    deck, name = change.shown, saved.name
    if before is None:
        what = f"{bold(name)} is a new deck, and this is its first {'figure' if deck.figures else 'card'}."
    elif before.key:
        what = lines(
            f"This server now has its own {bold(name)}.",
            _changes(change.changes),
            small("`/deck delete` brings back the built-in one."),
        )
    else:
        what = lines(f"{bold(name)} is saved, as version {saved.number}.", _changes(change.changes))
    post = Post(colour=GOOD).add(what, *problems([], [Problem("", one) for one in change.warnings]))
    for card in deck.cards:
        post.add(Divider(), card_list.whole(card, deck)).buttons(
            Button("Add another", on_deck("add", name), PRIMARY),
            Button("Edit", on_deck("edit", name, handle(card.name))),
        )
    for figure in deck.figures:
        post.add(Divider(), figure_list.entry(figure)).buttons(
            Button("Add another", on_deck("figure-add", name), PRIMARY),
            Button("Edit", on_deck("figure-edit", name, figure_handle(figure))),
        )
    if change.goal:
        (goal,) = change.goal.goals
        post.add(Divider(), goal_list.entry(goal, change.goal)).buttons(
            Button("Playtest", on_deck("balance", name), PRIMARY),
            Button("Edit", on_deck("goal-edit", name, handle(goal.name))),
        )
    return post.buttons(_undo(saved), _look(saved))


def needed(card: str, error: DeckError) -> Post:
    why = f"{bold(card)} stays for now, because the deck needs it. Without it:"
    return Post(colour=OPEN).add(why, *problems(error.errors))


def restored(saved: Listing, number: int, changes: Sequence[str]) -> Post:
    what = f"{bold(saved.name)} is as it was in version {number}. This is version {saved.number}."
    return note(lines(what, _changes(changes)), _undo(saved), _look(saved), colour=GOOD)


def confirm_deletion(listing: Listing) -> Post:
    question = (
        f"Delete {bold(listing.name)}, with its {deck_list.card_count(listing.cards)} and every version?"
    )
    return note(
        lines(question, small(_STORIES_KEEP)),
        Button("Delete it", on_version("delete", listing), DANGER),
        Button("Keep it", on_deck("show", listing.name)),
        colour=OPEN,
    )


def deleted(listing: Listing, copy: bytes, built_in: Listing | None) -> Post:
    back = " The built-in one is back." if built_in else ""
    text = lines(
        f"{bold(listing.name)} is deleted.{back}", small("Here is a copy, should you want it again.")
    )
    return Post().add(text, deck_list.file_of(listing, "toml", copy))


def _changes(changes: Sequence[str]) -> str:
    return lines(*(f"- {esc(clip(one, _CHANGES_ROOM // len(changes)))}" for one in changes))


def _undo(saved: Listing) -> Button | None:
    return Button("Undo", on_version("restore", saved, saved.number - 1)) if saved.number > 1 else None


def _look(listing: Listing) -> Button:
    return Button("Show the deck", on_deck("show", listing.name))
