"""Looking back: `/story recap`, `list`, `export`, `delete` and `restore`."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord
from discord import app_commands

from talekeeper.engine import rights
from talekeeper.engine.moves import Actor
from talekeeper.engine.names import find, fold
from talekeeper.engine.refusal import Refusal
from talekeeper.manuscript.export import Format, export
from talekeeper.sessions.archive import RESTORE_DAYS, StoryHeading, place_of
from talekeeper.sessions.errors import Outage
from talekeeper.sessions.workers import Asker
from talekeeper_cogs.core import autocomplete
from talekeeper_cogs.core.autocomplete import Choices, Name
from talekeeper_cogs.core.feature import FeatureCog, on_press
from talekeeper_cogs.core.places import channel_name
from talekeeper_cogs.core.post import note
from talekeeper_cogs.core.poster import Poster
from talekeeper_cogs.core.request import Interaction, Request
from talekeeper_cogs.core.text import bold, clip, dotted
from talekeeper_cogs.play import display
from talekeeper_cogs.story.views import recap, story_list
from talekeeper_cogs.story.views.story_list import Telling
from talekeeper_cogs.story.visibility import Visibility

_WHICH = "Which story; by default this channel's"


async def _stories(interaction: Interaction, typed: str) -> Choices:
    request = Request.of(interaction)
    return await _suggest(request, await request.services.archive.headings(request.place.space), typed)


async def _deleted(interaction: Interaction, typed: str) -> Choices:
    request = Request.of(interaction)
    return await _suggest(request, await _restorable(request), typed)


async def _suggest(request: Request, stories: list[StoryHeading], typed: str) -> Choices:
    fitting = [one for one in stories if fold(autocomplete.bare(typed)) in fold(one.title)]
    return [
        app_commands.Choice(
            name=dotted(clip(one.title, 50), _where(request, one), story_list.state(one)), value=str(one.id)
        )
        for one in await Visibility(request).first(fitting, 25)
    ]


class ArchiveCommands(FeatureCog):
    @app_commands.command(description="Catch up on what has happened since you last acted")
    async def recap(self, interaction: Interaction) -> None:
        await self._recap(Request.of(interaction))

    @app_commands.command(name="list", description="Find this server's stories, running and finished")
    async def list_(self, interaction: Interaction) -> None:
        await self._list(Request.of(interaction))

    @app_commands.command(description="Get the story as a manuscript, finished or not")
    @app_commands.describe(
        format="A web page by default; or a PDF, an e-book, Markdown, or data",
        mechanics="Add the cards, dice and sums as notes",
        every_scene="Keep the side scenes that a finished story's book leaves out",
        story=_WHICH,
    )
    @app_commands.autocomplete(story=_stories)
    async def export(
        self,
        interaction: Interaction,
        format: Format = "html",
        mechanics: bool = False,
        story: Name | None = None,
        every_scene: bool = False,
    ) -> None:
        telling = Telling.MECHANICS if mechanics else Telling.EVERY_SCENE if every_scene else Telling.BOOK
        await _export(Request.of(interaction), story, format, telling)

    @app_commands.command(description="Host or moderator: delete a story and all that was written in it")
    @app_commands.describe(story=_WHICH)
    @app_commands.autocomplete(story=_stories)
    async def delete(self, interaction: Interaction, story: Name | None = None) -> None:
        request = Request.of(interaction)
        found = await _find(request, story)
        await request.services.archive.require_deletable(found, await _actor_at(request, found))
        await request.whisper(story_list.deleting(found))

    @app_commands.command(description=f"Bring back a story that was deleted in the last {RESTORE_DAYS} days")
    @app_commands.describe(story="Which one; by default you pick from a list")
    @app_commands.autocomplete(story=_deleted)
    async def restore(self, interaction: Interaction, story: Name | None = None) -> None:
        request = Request.of(interaction)
        if story:
            await _restore(request, story)
        else:
            await request.whisper(
                story_list.restorable(await Visibility(request).first(await _restorable(request), 25))
            )

    @on_press("recap")
    async def _recap(self, request: Request) -> None:
        session = await request.services.stories.told_here(request.place, request.story_id)
        missed = await request.services.history.missed(session, request.actor.user)
        await request.whisper(recap.recap(session, request.actor.user, missed, request.channel_url))

    @on_press("stories")
    async def _list(self, request: Request) -> None:
        page = int(request.argument or 0)
        end = (page + 1) * story_list.PAGE
        seen = await Visibility(request).first(
            await request.services.archive.headings(request.place.space), end + 1
        )
        shown = seen[end - story_list.PAGE : end]
        await request.whisper(
            story_list.listing(shown, page, more=len(seen) > end, in_guild=request.in_guild)
        )

    @on_press("export")
    async def _export(self, request: Request) -> None:
        named, _, telling = request.argument.partition(":")
        format: Format = next((one for one in story_list.FORMATS if one == named), "html")
        await _export(request, str(request.story_id or request.values[0]), format, Telling(int(telling or 0)))

    @on_press("delete-story")
    async def _delete(self, request: Request) -> None:
        found = await _find(request, str(request.story_id))
        await request.services.archive.delete(found, await _actor_at(request, found))
        await request.whisper(story_list.deleted(found))
        if found.channel_id == request.place.channel:
            await request.announce(story_list.deletion_notice(found, request.actor.name))
        else:
            await Poster(request.bot, place_of(found)).announce(
                story_list.deletion_notice(found, request.actor.name)
            )

    @on_press("restore-story")
    async def _restore(self, request: Request) -> None:
        await _restore(request, str(request.story_id or request.values[0]))


async def _restore(request: Request, typed: str) -> None:
    seen = await Visibility(request).first(await request.services.archive.deleted(request.place.space), 200)
    found = next((one for one in seen if str(one.id) == typed), None)
    if found is None and (typed.isdecimal() or not seen):
        raise Refusal(
            "no_story", f"That is no story deleted in the last {RESTORE_DAYS} days. Try /story list."
        )
    found = found or find(
        autocomplete.bare(typed), {one.title: one for one in reversed(seen)}, "deleted story"
    )
    outcome = await request.services.archive.restore(found, await _actor_at(request, found))
    poster: Poster = request
    if found.channel_id != request.place.channel:
        poster = Poster(request.bot, place_of(found))
        await request.whisper(note(f"{bold(found.title)} is restored."))
    await poster.announce(story_list.restored(found, request.actor.name, outcome))
    await poster.done()
    if outcome.running:
        with suppress(Outage, Refusal):  # It is restored, whether or not its board can be shown.
            await display.post_board(poster, await request.services.stories.running(poster.place))


async def _restorable(request: Request) -> list[StoryHeading]:
    actor = await request.with_role()
    return [
        one
        for one in await request.services.archive.deleted(request.place.space)
        if rights.RESTORE_STORY.allows(rights.roles_of(None, actor, owner=one.deleted_by == actor.user))
    ]


async def _export(request: Request, typed: str | None, format: Format, telling: Telling) -> None:
    story, *others = (
        [await _find(request, typed)]
        if typed
        else await request.services.stories.headings_here(request.place)
    )
    await request.hold()
    lane, asker = request.services.workers.exports, Asker(request.place.space, request.actor.user)
    write = partial(
        export,
        format=format,
        mechanics=telling is Telling.MECHANICS,
        every_scene=telling is Telling.EVERY_SCENE,
        limit=request.file_limit,
    )
    async with lane.turn(asker) as run:
        files = await run(write, (await request.services.history.parts(story.id, sealing=format == "json"),))
    for post in story_list.manuscript(story, files, format, telling, *others):
        await request.say(post, private=True)


async def _find(request: Request, typed: str | None) -> StoryHeading:
    """One that the asker cannot see is answered as one that does not exist."""
    services, visibility = request.services, Visibility(request)
    if not typed:
        return (await services.stories.headings_here(request.place))[0]
    if typed.isdecimal() and len(typed) < 19:
        found = await services.archive.heading(request.place.space, int(typed))
        if found and await visibility.can_see(found):
            return found
    stories = await services.archive.headings(request.place.space)
    wanted = fold(autocomplete.bare(typed))
    stories.sort(key=lambda one: (wanted not in fold(one.title), one.channel_id != request.place.channel))
    seen = await visibility.first(stories, 200)
    if not seen or (typed.isdecimal() and all(one.title != typed for one in seen)):
        raise Refusal("no_story", "There is no such story that you can see. /story list shows what there is.")
    return find(
        autocomplete.bare(typed), {one.title: one for one in reversed(seen)}, "story that you can see"
    )


async def _actor_at(request: Request, story: StoryHeading) -> Actor:
    """Moderating one channel gives no say over the stories in another."""
    guild, member = request.interaction.guild, request.interaction.user
    if story.channel_id == request.place.channel or guild is None or not isinstance(member, discord.Member):
        return await request.with_role()
    channel = guild.get_channel(story.parent_id or story.channel_id)
    allowed = channel.permissions_for(member) if channel else member.guild_permissions
    return replace(
        request.actor, moderator=allowed.manage_guild or allowed.manage_messages or await request.holds_role()
    )


def _where(request: Request, story: StoryHeading) -> str:
    name = channel_name(request.guild, story.channel_id)
    return f"#{clip(name, 25)}" if name else ""
