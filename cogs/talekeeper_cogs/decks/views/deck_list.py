"""The list of decks, one deck in brief, its versions, and its files."""

import re
from collections.abc import Mapping, Sequence
from math import ceil

from talekeeper.engine.names import counted, fold, listed
from talekeeper.engine.sheets import STANDARD_ASPECTS
from talekeeper.library.builtin import builtin_decks
from talekeeper.library.deck_jobs import Glance
from talekeeper.library.reader import MAX_BYTES
from talekeeper.sessions.shelf import Listing
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.post import MAX_OPTIONS, PRIMARY, Attached, Button, Item, Menu, Post
from talekeeper_cogs.core.text import bold, clip, dotted, esc, lines, quote, small
from talekeeper_cogs.decks.views.deck_addresses import on_deck, on_version

_PAGE = 15
_NAMES_SHOWN = 4
_VERSIONS_SHOWN = 8
_PLURALS = {"opportunity": "Opportunities", "ally": "Allies"}


def card_count(count: int) -> str:
    return f"{count:,} cards" if count != 1 else "1 card"


def about(listing: Listing) -> str:
    return f"{card_count(listing.cards)}, {_origin(listing)}"


def version_note(listing: Listing) -> str:
    return dotted(card_count(listing.cards), listing.version.note if listing.version else "")


def shelf(listings: Sequence[Listing], page: int, default: str, lobby: int | None, *, keeper: bool) -> Post:
    """`lobby` is the story that is being set up in this channel, if there is one."""
    pages = ceil(len(listings) / _PAGE)
    page = min(page, pages - 1)
    shown = listings[page * _PAGE : (page + 1) * _PAGE]
    entries = (
        lines(bold(one.name), small(about(one) + (", the default" if one.name == default else "")))
        for one in shown
    )

    def turn(label: str, to: int) -> Button | None:
        return Button(label, address(None, "deck-list", to)) if 0 <= to < pages else None

    items = [Item(one.name, one.name, one.text) for one in shown]
    return (
        Post()
        .add(lines("## Decks", small(f"Page {page + 1} of {pages}") if pages > 1 else ""), lines(*entries))
        .add(Menu("Look at a deck…", address(None, "deck-open"), items))
        .buttons(
            turn("Previous", page - 1),
            turn("Next", page + 1),
            Button("Pick decks for this story", address(lobby, "decks")) if lobby else None,
        )
        .add(small("Add your own with `/deck upload`, or `/deck add-card` if you have no file.") * keeper)
    )


def overview(listing: Listing, glance: Glance, *, keeper: bool) -> Post:
    deck, name = glance.deck, listing.name
    saved = f", saved <t:{int(listing.version.made_at)}:R>" if listing.version else ""
    return (
        Post()
        .add(
            lines(
                f"## {esc(name)}", small(_origin(listing).capitalize() + saved), quote(clip(deck.text, 600))
            )
        )
        .add(counts(glance), small(esc(deck.credit)))
        .buttons(
            Button("Browse cards", on_deck("cards", name, 0), PRIMARY),
            Button("Figures", on_deck("figures", name, 0)) if deck.figures else None,
            Button("Goals", on_deck("goals", name)) if deck.goals else None,
            Button("Search", on_deck("search", name)),
        )
        .buttons(
            Button("Start a story", on_deck("play", name)),
            Button("Playtest", on_deck("balance", name)) if deck.goals or deck.include else None,
        )
        .buttons(
            Button("Add a card", on_deck("add", name)) if keeper else None,
            Button("Add a Goal", on_deck("goal-add", name)) if keeper else None,
            Button("Add a figure", on_deck("figure-add", name)) if keeper else None,
            Button("Versions", on_deck("history", name)) if keeper and listing.number > 1 else None,
        )
    )


def counts(glance: Glance) -> str:
    deck = glance.deck
    kinds = [_of_kind(count, kind) for kind, count in glance.kinds.items()]
    keystones = f" ({counted(glance.keystones, 'Keystone')} among them)" if glance.keystones else ""
    included = [builtin_decks()[key] for key in deck.include]
    open_ended = not deck.goals and not any(one.goals for one in included)
    return lines(
        f"**{card_count(sum(glance.kinds.values()))}**" + (f": {listed(kinds)}{keystones}" if kinds else ""),
        _some("Also plays with", [f"{one.name} ({card_count(len(one.cards))})" for one in included]),
        "**No Goal**: it plays open-ended"
        if open_ended
        else _some("Goal" if len(deck.goals) == 1 else "Goals", [one.name for one in deck.goals]),
        _some("Figures", [one.name for one in deck.figures]),
        f"**Choices**: on {card_count(glance.choosing)}" if glance.choosing else "",
        _some("Campaigns", [one.name for one in deck.campaigns]),
        _some("Characters", [one.name for one in deck.characters]),
        _some("Equipment", [one.name for one in deck.equipment]),
        _some("Aspects", deck.aspects) if deck.aspects != STANDARD_ASPECTS else "",
    )


def history(versions: Sequence[Listing]) -> Post:
    current, *earlier = versions
    entries = (
        lines(
            dotted(
                f"**Version {one.number}**", f"<t:{int(one.version.made_at)}:R>", "in use" * (one is current)
            ),
            small(esc(clip(version_note(one), 160))),
        )
        for one in versions[:_VERSIONS_SHOWN]
        if one.version
    )
    items = [Item(f"Version {one.number}", str(one.number), version_note(one)) for one in earlier]
    older = "The version option of `/deck restore` reaches older ones." if len(items) > MAX_OPTIONS else ""
    return (
        Post()
        .add(f"## {esc(current.name)}", lines(*entries), "" if earlier else "It has no earlier version.")
        .add(Menu("Restore a version…", on_version("restore", current), items), small(older))
        .buttons(Button("Show the deck", on_deck("show", current.name)))
    )


def exported(listing: Listing, format_: str, data: bytes) -> Post:
    advice = "Change it and `/deck upload` it. The same name makes a new version."
    if len(data) > MAX_BYTES:
        advice = f"Written out it is over {MAX_BYTES // 2**20} MiB. Split it before you upload it again."
    text = lines(f"{bold(listing.name)}, {_origin(listing)}.", small(advice))
    return Post().add(text, file_of(listing, format_, data))


def file_of(listing: Listing, format_: str, data: bytes) -> Attached:
    # Discord renames an attachment with any other characters, and the message would then not find it.
    stem = "-".join(re.findall(r"[a-z0-9]+", fold(listing.name))) or "deck"
    return Attached(f"{stem}.{format_}", data)


def templates(files: Mapping[str, bytes]) -> Post:
    text = lines(
        "### A deck to start from",
        "Open the spreadsheet, or the TOML in a text editor. Put your own cards in place of the examples, "
        "then `/deck upload` it. Each has an example of everything, and says how to use Aspects of your own.",
        small("For story prompts with no rules, a plain list with one on each line is enough."),
    )
    return Post().add(text, *(Attached(name, data) for name, data in files.items()))


def _origin(listing: Listing) -> str:
    return "built in" if listing.key else f"version {listing.number}"


def _of_kind(count: int, kind: str) -> str:
    noun = kind.capitalize()
    return f"1 {noun}" if count == 1 else f"{count:,} {_PLURALS.get(kind, f'{noun}s')}"


def _some(label: str, names: Sequence[str]) -> str:
    more = len(names) - _NAMES_SHOWN
    shown = [*names[:_NAMES_SHOWN], f"{more} more"] if more > 1 else names
    return f"**{label}**: {esc(listed(shown))}" if names else ""
