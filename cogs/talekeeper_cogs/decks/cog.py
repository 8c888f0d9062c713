"""`/deck`: the commands. Their buttons are in `buttons`, and the work in the modules beside it."""

import discord
from discord import app_commands

from talekeeper.engine.state import MAX_CHARACTERS
from talekeeper.library.printing.print_jobs import Paper
from talekeeper_cogs.core.autocomplete import Name
from talekeeper_cogs.core.feature import FeatureCog, opens_form
from talekeeper_cogs.core.request import Interaction, Request
from talekeeper_cogs.decks import (
    browse,
    deck_lookup,
    edit_card,
    edit_goal,
    playtest,
    printing,
    upload,
    versions,
)
from talekeeper_cogs.decks.deck_lookup import deck_typed
from talekeeper_cogs.decks.views.deck_addresses import MAX_SEARCH

Search = app_commands.Range[str, 1, MAX_SEARCH]
Party = app_commands.Range[int, 1, MAX_CHARACTERS]
Number = app_commands.Range[int, 1]

_FORMATS = [
    app_commands.Choice(name="TOML, for a text editor", value="toml"),
    app_commands.Choice(name="CSV, for a spreadsheet", value="csv"),
    app_commands.Choice(name="PDF, to print and play", value="pdf"),
    app_commands.Choice(name="Sheets for Tabletop Simulator", value="tts"),
]
_ANY_DECK = "Which deck; by default the one that stories start with"


class DecksCog(FeatureCog):
    deck = app_commands.Group(name="deck", description="Browse, upload, edit and playtest decks")

    @deck.command(description="Upload a deck, or a new version of one. You see a preview first")
    @app_commands.describe(
        file="A spreadsheet, CSV, TOML, JSON, YAML, or a plain list",
        name="What to call it. The name of a deck that is here makes a new version",
    )
    @app_commands.autocomplete(name=deck_lookup.own_decks)
    async def upload(
        self, interaction: Interaction, file: discord.Attachment, name: Name | None = None
    ) -> None:
        await upload.upload(Request.of(interaction), file, name)

    @deck.command(name="list", description="List the decks that can be played here")
    async def list_(self, interaction: Interaction) -> None:
        await browse.shelf(Request.of(interaction), 0)

    @deck.command(description="Look at a deck, and browse or search its cards")
    @app_commands.describe(
        deck=_ANY_DECK, card="One card to look at", search="Words in a card's name, kind, Tags, text or rules"
    )
    @app_commands.autocomplete(deck=deck_lookup.decks, card=deck_lookup.cards)
    async def show(
        self,
        interaction: Interaction,
        deck: Name | None = None,
        card: Name | None = None,
        search: Search | None = None,
    ) -> None:
        request = Request.of(interaction)
        listing = await deck_typed(request, deck)
        if card:
            found = deck_lookup.card_typed(await deck_lookup.as_played(request, listing), card)
            await browse.card(request, listing, found, search=search or "")
        elif search:
            await browse.cards(request, listing, 0, search)
        else:
            await browse.overview(request, listing)

    @deck.command(description="Get a deck as a file, to change and upload again, or as cards to print")
    @app_commands.describe(deck=_ANY_DECK, format="TOML by default", paper="For a PDF; A4 by default")
    @app_commands.autocomplete(deck=deck_lookup.decks)
    @app_commands.choices(format=_FORMATS)
    async def export(
        self, interaction: Interaction, deck: Name | None = None, format: str = "toml", paper: Paper = "a4"
    ) -> None:
        request = Request.of(interaction)
        listing = await deck_typed(request, deck)
        if format in ("pdf", "tts"):
            await printing.export(request, listing, "pdf" if format == "pdf" else "tts", paper)
        else:
            await browse.export(request, listing, "csv" if format == "csv" else "toml")

    @deck.command(description="Get a starter deck to fill in, as a spreadsheet and as TOML")
    async def template(self, interaction: Interaction) -> None:
        await browse.template(Request.of(interaction))

    @deck.command(name="add-card", description="Add a card with a form. No file is needed")
    @app_commands.describe(deck="Which deck, or a name for a new one")
    @app_commands.autocomplete(deck=deck_lookup.decks)
    @opens_form
    async def add_card(self, interaction: Interaction, deck: Name) -> None:
        await edit_card.add(Request.of(interaction), deck)

    @deck.command(name="edit-card", description="Change a card or a figure with a form")
    @app_commands.describe(deck="Which deck", card="Which card")
    @app_commands.autocomplete(deck=deck_lookup.decks, card=deck_lookup.own_cards)
    @opens_form
    async def edit_card(self, interaction: Interaction, deck: Name, card: Name) -> None:
        request = Request.of(interaction)
        await edit_card.edit(request, await deck_typed(request, deck), card)

    @deck.command(name="remove-card", description="Take a card or a figure out of a deck. It can be undone")
    @app_commands.describe(deck="Which deck", card="Which card")
    @app_commands.autocomplete(deck=deck_lookup.decks, card=deck_lookup.own_cards)
    async def remove_card(self, interaction: Interaction, deck: Name, card: Name) -> None:
        request = Request.of(interaction)
        await edit_card.remove(request, await deck_typed(request, deck), card)

    @deck.command(
        name="add-figure", description="Add a person, place or thing for cards to name, with a form"
    )
    @app_commands.describe(deck="Which deck, or a name for a new one")
    @app_commands.autocomplete(deck=deck_lookup.decks)
    @opens_form
    async def add_figure(self, interaction: Interaction, deck: Name) -> None:
        await edit_card.add(Request.of(interaction), deck, figure=True)

    @deck.command(name="add-goal", description="Add a Goal with a form, and name the cards that win it")
    @app_commands.describe(deck="Which deck")
    @app_commands.autocomplete(deck=deck_lookup.decks)
    @opens_form
    async def add_goal(self, interaction: Interaction, deck: Name) -> None:
        request = Request.of(interaction)
        await edit_goal.add(request, await deck_typed(request, deck))

    @deck.command(name="edit-goal", description="Change a Goal with a form")
    @app_commands.describe(deck="Which deck", goal="Which Goal")
    @app_commands.autocomplete(deck=deck_lookup.decks, goal=deck_lookup.own_goals)
    @opens_form
    async def edit_goal(self, interaction: Interaction, deck: Name, goal: Name) -> None:
        request = Request.of(interaction)
        listing = await deck_typed(request, deck)
        found = deck_lookup.goal_typed(await deck_lookup.as_written(request, listing), goal)
        await edit_goal.edit(request, listing, found)

    @deck.command(description="Bring back an earlier version of a deck")
    @app_commands.describe(deck="Which deck", version="Which version; leave it out to see them all")
    @app_commands.autocomplete(deck=deck_lookup.own_decks)
    @app_commands.autocomplete(version=deck_lookup.versions)
    async def restore(self, interaction: Interaction, deck: Name, version: Number | None = None) -> None:
        request = Request.of(interaction)
        listing = await deck_typed(request, deck)
        await (versions.restore(request, listing, version) if version else versions.history(request, listing))

    @deck.command(description="Delete a deck with all its versions. Running stories keep their own copy")
    @app_commands.describe(deck="Which deck")
    @app_commands.autocomplete(deck=deck_lookup.own_decks)
    async def delete(self, interaction: Interaction, deck: Name) -> None:
        request = Request.of(interaction)
        await versions.offer_deletion(request, await deck_typed(request, deck))

    @deck.command(description="Playtest a deck on autopilot, and see how hard it is")
    @app_commands.describe(
        deck=_ANY_DECK, goal="Only this Goal", party="Only this many Characters; by default 1 to 6"
    )
    @app_commands.autocomplete(deck=deck_lookup.decks, goal=deck_lookup.goals)
    async def balance(
        self,
        interaction: Interaction,
        deck: Name | None = None,
        goal: Name | None = None,
        party: Party | None = None,
    ) -> None:
        request = Request.of(interaction)
        await playtest.balance(request, await deck_typed(request, deck), goal, party)
