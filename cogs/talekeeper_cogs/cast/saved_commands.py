"""`/cast save`, `load`, `saved`, `forget` and `bring`: the casts that a player keeps."""

from discord import app_commands

from talekeeper.engine.figures.saved_cast import SavedCast
from talekeeper.sessions.saved_casts import MAX_CAST_NAME, WouldLose
from talekeeper_cogs.cast import views as cast_views
from talekeeper_cogs.cast.announce import announce_change
from talekeeper_cogs.characters import saved_things
from talekeeper_cogs.characters.saved_things import Elsewhere
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.autocomplete import Choices, Name, bare
from talekeeper_cogs.core.feature import FeatureCog, on_press, opens_form
from talekeeper_cogs.core.forms import filled
from talekeeper_cogs.core.post import DANGER, OPEN, Button, note
from talekeeper_cogs.core.request import Interaction, Request
from talekeeper_cogs.core.text import bold, esc
from talekeeper_cogs.writing.writers import require_writer


async def _elsewhere(request: Request) -> dict[str, Elsewhere[SavedCast]]:
    return saved_things.elsewhere(request, await request.services.casts.everywhere(request.actor.user))


async def _suggest_elsewhere(interaction: Interaction, typed: str) -> Choices:
    return saved_things.suggest_from(typed, await _elsewhere(Request.of(interaction)))


class SavedCommands(FeatureCog):
    @app_commands.command(description="Keep this story's cast, to start other stories with")
    @app_commands.describe(name=f"What to call it, in up to {MAX_CAST_NAME} characters")
    @app_commands.autocomplete(name=saved_things.casts)
    async def save(self, interaction: Interaction, name: Name) -> None:
        await _save(Request.of(interaction), bare(name))

    @app_commands.command(description="Add a cast that you saved to the story here")
    @app_commands.describe(name="Which one")
    @app_commands.autocomplete(name=saved_things.casts)
    async def load(self, interaction: Interaction, name: Name) -> None:
        request = Request.of(interaction)
        await require_writer(request)
        kept = await saved_things.cast_named(request, name)
        session, joined = await request.services.figures.load(
            request.place, await request.with_role(), kept, str(interaction.id)
        )
        told = cast_views.joined_text(kept.cast, joined)
        await announce_change(request, session, f"adds {bold(kept.cast.name)} to", told)

    @app_commands.command(description="List the casts that you have saved here, or look at one")
    @app_commands.describe(name="Which one")
    @app_commands.autocomplete(name=saved_things.casts)
    async def saved(self, interaction: Interaction, name: Name | None = None) -> None:
        request = Request.of(interaction)
        if name:
            await request.whisper(cast_views.saved_cast((await saved_things.cast_named(request, name)).cast))
        else:
            kept = await request.services.casts.of(request.place.space, request.actor.user)
            await request.whisper(cast_views.saved_list(kept.values()))

    @app_commands.command(description="Delete a cast that you saved. Stories keep their own copy")
    @app_commands.describe(name="Which one")
    @app_commands.autocomplete(name=saved_things.casts)
    async def forget(self, interaction: Interaction, name: Name) -> None:
        request = Request.of(interaction)
        name = (await saved_things.cast_named(request, name)).cast.name
        confirm = Button(f"Delete {name}", address(None, "cast-forget", name), DANGER)
        await request.whisper(note(f"Delete your saved cast {bold(name)} for good?", confirm, colour=OPEN))

    @app_commands.command(description="Copy a cast of yours from another server, or from direct messages")
    @app_commands.describe(name="Which one")
    @app_commands.autocomplete(name=_suggest_elsewhere)
    async def bring(self, interaction: Interaction, name: Name) -> None:
        request = Request.of(interaction)
        found = saved_things.one_from(name, await _elsewhere(request), "cast")
        cast = await request.services.casts.bring(
            found.space, request.place.space, request.actor.user, found.thing.name
        )
        await request.whisper(cast_views.saved_cast(cast, f"Copied from {esc(found.where)}."))

    @on_press("cast-name")
    @opens_form
    async def _ask_for_a_name(self, request: Request) -> None:
        await request.open_form(cast_views.name_form(address(request.story_id, "cast-save")))

    @on_press("cast-save")
    async def _named(self, request: Request) -> None:
        await _save(request, filled(request.data["components"])["name"])

    @on_press("cast-replace")
    async def _replace(self, request: Request) -> None:
        await _save(request, request.argument, confirmed=True)

    @on_press("cast-forget")
    async def _forget(self, request: Request) -> None:
        await request.services.casts.delete(request.place.space, request.actor.user, request.argument)
        await request.whisper(note(f"{bold(request.argument)} is deleted."))


async def _save(request: Request, name: str, *, confirmed: bool = False) -> None:
    try:
        cast, game = await request.services.casts.save(
            request.place, request.actor.user, name, request.story_id, confirmed=confirmed
        )
    except WouldLose as warning:
        confirm = Button(
            "Replace it", address(warning.story_id, "cast-replace", " ".join(name.split())), DANGER
        )
        await request.whisper(note(f"{esc(warning.message)} Another name keeps both.", confirm, colour=OPEN))
    else:
        await request.whisper(cast_views.saved_cast(cast, f"Saved from {bold(game.title)}."))
