"""`/character`: the Characters that a player keeps, and the forms that make them."""

from dataclasses import dataclass, replace

from discord import app_commands

from talekeeper.engine.figures import own_figures
from talekeeper.engine.game import Game
from talekeeper.engine.names import exactly, find
from talekeeper.engine.plot.cards import Deck
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.sheets import BUILD_POINTS, Sheet
from talekeeper.library.character_form import SheetForm, advice, read_sheet
from talekeeper.library.entries import MAX_URL, web_address
from talekeeper.library.notation import NotationError, Vocabulary
from talekeeper_cogs.characters import figure_views, lookup, saved_things, sheet_forms, sides
from talekeeper_cogs.characters import views as character_views
from talekeeper_cogs.characters.saved_things import Elsewhere
from talekeeper_cogs.core import autocomplete
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.autocomplete import Choices, Name
from talekeeper_cogs.core.feature import FeatureCog, on_press, opens_form
from talekeeper_cogs.core.forms import filled
from talekeeper_cogs.core.pictures import picture_address
from talekeeper_cogs.core.post import DANGER, OPEN, PRIMARY, QUIET, Button, Pictured, Post, note
from talekeeper_cogs.core.request import Interaction, Request
from talekeeper_cogs.core.text import bold, dotted, esc, lines, small

Url = app_commands.Range[str, 1, MAX_URL]


@dataclass(frozen=True)
class SheetDraft:
    """A form on its way: what it holds so far, and the saved Character that it will replace."""

    form: SheetForm = SheetForm()
    replacing: str | None = None
    page: sheet_forms.Page = "build"


async def _own(interaction: Interaction, typed: str) -> Choices:
    sheets = await _saved(Request.of(interaction))
    return autocomplete.suggest(
        typed, ((name, character_views.bonuses(sheet)) for name, sheet in sheets.items())
    )


async def _anyone(interaction: Interaction, typed: str) -> Choices:
    played = [(choice.value, "") for choice in await sides.anyone(interaction, typed)]
    deck = await _deck(Request.of(interaction), await lookup.game_here(interaction))
    return autocomplete.suggest(typed, [*played, *((one.name, "ready-made") for one in deck.characters)])


async def _elsewhere(request: Request) -> dict[str, Elsewhere[Sheet]]:
    return saved_things.elsewhere(request, await request.services.sheets.everywhere(request.actor.user))


async def _suggest_elsewhere(interaction: Interaction, typed: str) -> Choices:
    return saved_things.suggest_from(typed, await _elsewhere(Request.of(interaction)))


class CharactersCog(FeatureCog):
    character = app_commands.Group(
        name="character", description="Your own Characters, kept for any story here"
    )

    @character.command(description="Create a Character of your own")
    @app_commands.describe(portrait="The web address of a picture")
    @opens_form
    async def create(self, interaction: Interaction, portrait: Url | None = None) -> None:
        await _open_form(Request.of(interaction), SheetDraft(SheetForm(portrait=_portrait(portrait))))

    @character.command(description="Change a Character of yours. Running stories keep their own copy")
    @app_commands.describe(character="Which one", portrait="The web address of a new picture, or none")
    @app_commands.autocomplete(character=_own)
    @opens_form
    async def edit(
        self, interaction: Interaction, character: Name | None = None, portrait: Url | None = None
    ) -> None:
        request = Request.of(interaction)
        sheet = await _one_saved(request, character)
        written = SheetForm.of(replace(sheet, portrait=_portrait(portrait)) if portrait else sheet)
        await _open_form(request, SheetDraft(written, sheet.name))

    @character.command(description="Look at a Character's sheet")
    @app_commands.describe(character="Anyone's; by default your own")
    @app_commands.autocomplete(character=_anyone)
    async def show(self, interaction: Interaction, character: Name | None = None) -> None:
        request, game = Request.of(interaction), await lookup.game_here(interaction)
        side = await sides.doer(request, game, character)
        if game and side.character:
            block = character_views.character_block(game, game.character(side.character))
        elif side.sheet:
            block = character_views.sheet_block(side.sheet, f"<@{side.user}>")
        elif character:
            block = find(side.name, await _blocks(request, game), "Character")
        else:
            block = character_views.sheet_block(await _one_saved(request, None), esc(request.actor.name))
        await request.whisper(Post().add(block))

    @character.command(name="list", description="List your Characters")
    async def list_(self, interaction: Interaction) -> None:
        request = Request.of(interaction)
        told = [
            dotted(bold(name), esc(character_views.bonuses(sheet)))
            for name, sheet in (await _saved(request)).items()
        ]
        text = lines("### Your Characters", *told) if told else "You have no Characters of your own here yet."
        text = lines(text, small("`/character bring` copies one of yours from another server."))
        await request.whisper(note(text, Button("Create one", address(None, "sheet"))))

    @character.command(description="Delete a Character of yours. Running stories keep their own copy")
    @app_commands.describe(character="Which one")
    @app_commands.autocomplete(character=_own)
    async def delete(self, interaction: Interaction, character: Name | None = None) -> None:
        request = Request.of(interaction)
        name = (await _one_saved(request, character)).name
        confirm = Button(f"Delete {name}", address(None, "forget", name), DANGER)
        await request.whisper(note(f"Delete {bold(name)} for good?", confirm, colour=OPEN))

    @character.command(description="Copy a Character of yours from another server, or from direct messages")
    @app_commands.describe(character="Which one")
    @app_commands.autocomplete(character=_suggest_elsewhere)
    async def bring(self, interaction: Interaction, character: Name) -> None:
        request = Request.of(interaction)
        found = saved_things.one_from(character, await _elsewhere(request), "Character")
        sheet, (deck, budget, story) = found.thing, await _table(request)
        if exactly(sheet.name, await _saved(request)):
            raise Refusal(
                "name_taken", f"You already keep {sheet.name} here. Rename or delete that one first."
            )
        await request.services.sheets.save(request.place.space, request.actor.user, sheet)
        notes = advice(sheet, Vocabulary.of(deck), budget)
        await request.whisper(_saved_post(request, sheet, f"Copied from {found.where}.", notes, story))

    @on_press("forget")
    async def _forget(self, request: Request) -> None:
        await request.services.sheets.delete(request.place.space, request.actor.user, request.argument)
        await request.whisper(note(f"{bold(request.argument)} is deleted."))

    @on_press("sheet")
    @opens_form
    async def _reopen(self, request: Request) -> None:
        await _open_form(request, await _writing(request))

    @on_press("sheet-more")
    @opens_form
    async def _more(self, request: Request) -> None:
        sheet = await _one_saved(request, request.argument)
        await _open_form(request, SheetDraft(SheetForm.of(sheet), sheet.name, "more"))

    @on_press("sheet-written")
    async def _written(self, request: Request) -> None:
        space, user, writing = request.place.space, request.actor.user, await _writing(request)
        deck, budget, story = await _table(request)
        typed = sheet_forms.merged(writing.form, filled(request.data["components"]), deck)
        vocabulary = Vocabulary.of(deck)
        try:
            sheet = read_sheet(typed, vocabulary, budget)
            await request.services.sheets.save(space, user, sheet, writing.replacing)
        except Refusal as refusal:
            page = sheet_forms.page_with(refusal.message) if refusal.code == "bad_sheet" else "build"
            draft = await request.services.drafts.keep(space, user, replace(writing, form=typed, page=page))
            text = lines("**Not saved yet.** All that you typed is kept.", esc(refusal.message))
            await request.whisper(
                note(text, Button("Fix it", address(None, "sheet", draft), PRIMARY), colour=OPEN)
            )
            return
        await request.whisper(_saved_post(request, sheet, "Saved.", advice(sheet, vocabulary, budget), story))


def _saved_post(request: Request, sheet: Sheet, lead: str, notes: list[str], story: int | None) -> Post:
    post = Post().add(character_views.sheet_block(sheet, esc(request.actor.name)))
    post.add(small(lines(f"{esc(lead)} `/story join` brings them into any story here.", *map(esc, notes))))
    join = Button(f"Join as {sheet.name}", address(story, "swap", f"own:{sheet.name}"), PRIMARY)
    return post.buttons(_more_button(sheet), join if story else None)


def _more_button(sheet: Sheet) -> Button:
    label = "Change the ability and more" if sheet.abilities else "Add an ability and more"
    return Button(label, address(None, "sheet-more", sheet.name), QUIET if sheet.abilities else PRIMARY)


async def _saved(request: Request) -> dict[str, Sheet]:
    return await request.services.sheets.of(request.place.space, request.actor.user)


async def _deck(request: Request, game: Game | None) -> Deck:
    return game.deck if game else (await request.services.stories.default_deck(request.place.space)).deck


async def _blocks(request: Request, game: Game | None) -> dict[str, str | Pictured]:
    """The cast, the ready-made sheets, the player's own and the story's. Of namesakes, the last wins."""
    figures = own_figures.listed(game) if game else []
    blocks: dict[str, str | Pictured] = {one.name: figure_views.figure_line(one) for one in figures}
    blocks |= {
        one.name: character_views.sheet_block(one, "nobody yet")
        for one in (await _deck(request, game)).characters
    }
    blocks |= {
        name: character_views.sheet_block(one, esc(request.actor.name))
        for name, one in (await _saved(request)).items()
    }
    return blocks | (
        {one.name: character_views.character_block(game, one) for one in game.present} if game else {}
    )


async def _one_saved(request: Request, typed: str | None) -> Sheet:
    saved = await _saved(request)
    if not saved:
        raise Refusal(
            "no_sheets", "You have no Characters of your own here. Make one with /character create."
        )
    if typed:
        return find(autocomplete.bare(typed), saved, "Character of yours")
    if len(saved) > 1:
        raise Refusal("ambiguous", "You have several Characters. Name one in the character option.")
    return next(iter(saved.values()))


async def _writing(request: Request) -> SheetDraft:
    if not (draft := request.argument.partition(":")[0]):
        return SheetDraft()
    return await request.services.drafts.get(request.place.space, request.actor.user, int(draft), SheetDraft)


async def _table(request: Request) -> tuple[Deck, int, int | None]:
    """The deck and the build points of the story running here, or the usual ones; and its id."""
    session = await request.services.stories.look(request.place)
    if session is None or not session.running:
        return await _deck(request, None), BUILD_POINTS, None
    return session.game.deck, session.game.story.rules.build_points, session.id


async def _open_form(request: Request, writing: SheetDraft) -> None:
    deck, budget, _ = await _table(request)
    draft = (
        ""
        if writing == SheetDraft()
        else await request.services.drafts.keep(request.place.space, request.actor.user, writing)
    )
    # A phone remembers a form's contents by its address.
    to = address(None, "sheet-written", f"{draft}:{request.interaction.id}")
    await request.open_form(
        sheet_forms.build_form(to, writing.form, deck, budget)
        if writing.page == "build"
        else sheet_forms.more_form(to, writing.form, deck)
    )


def _portrait(typed: str | None) -> str | None:
    if typed is None or typed.strip().lower() == "none":
        return None
    try:
        address = web_address(typed.strip())
    except NotationError as error:
        raise Refusal("bad_portrait", str(error)) from None
    if picture_address(address) is None:
        raise Refusal("bad_portrait", "Discord will not show a picture from that site's name. Use another.")
    return address
