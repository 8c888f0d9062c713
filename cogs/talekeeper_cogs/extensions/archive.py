"""Looking back: `/story recap`, `list`, `export`, `delete` and `restore`."""

from dataclasses import replace
from functools import partial

import discord
from discord import app_commands

from talekeeper.client import Talekeeper
from talekeeper.engine import rights
from talekeeper.engine.moves import Actor
from talekeeper.engine.names import find, fold
from talekeeper.engine.refusal import Refusal
from talekeeper.manuscript.exporting import Format, export
from talekeeper.table.archive import RESTORE_DAYS, StoryHeading, place_of
from talekeeper.table.workers import Asker
from talekeeper_cogs import naming, showing
from talekeeper_cogs.ask import Ask, Interaction
from talekeeper_cogs.base import TaleCog, on_press, story_group
from talekeeper_cogs.naming import Choices, Name
from talekeeper_cogs.outlet import Outlet
from talekeeper_cogs.views import archive, recap
from talekeeper_cogs.views.post import note
from talekeeper_cogs.views.text import bold, clip, dotted
from talekeeper_cogs.visibility import Onlooker

_WHICH = "Which story; by default this channel's"
_ENVELOPE = 16 * 1024  # What a message adds to its file.


async def _stories(interaction: Interaction, typed: str) -> Choices:
    ask = Ask.of(interaction)
    return await _suggest(ask, await ask.services.archive.headings(ask.place.space), typed)


async def _deleted(interaction: Interaction, typed: str) -> Choices:
    ask = Ask.of(interaction)
    return await _suggest(ask, await _restorable(ask), typed)


async def _suggest(ask: Ask, stories: list[StoryHeading], typed: str) -> Choices:
    fitting = [one for one in stories if fold(naming.bare(typed)) in fold(one.title)]
    return [
        app_commands.Choice(
            name=dotted(clip(one.title, 50), _where(ask, one), archive.state(one)), value=str(one.id)
        )
        for one in await Onlooker(ask).first(fitting, 25)
    ]


class Archive(TaleCog):
    story = story_group()

    @story.command(description="Catch up on what has happened since you last acted")
    async def recap(self, interaction: Interaction) -> None:
        await self._recap(Ask.of(interaction))

    @story.command(name="list", description="Find this server's stories, running and finished")
    async def list_(self, interaction: Interaction) -> None:
        await self._list(Ask.of(interaction))

    @story.command(description="Get the story as a manuscript, finished or not")
    @app_commands.describe(
        format="A web page by default; or Markdown, an e-book, or data",
        mechanics="Add the cards, dice and sums as notes",
        story=_WHICH,
    )
    @app_commands.autocomplete(story=_stories)
    async def export(
        self,
        interaction: Interaction,
        format: Format = "html",
        mechanics: bool = False,
        story: Name | None = None,
    ) -> None:
        await _export(Ask.of(interaction), story, format, mechanics)

    @story.command(description="Host or moderator: delete a story and all that was written in it")
    @app_commands.describe(story=_WHICH)
    @app_commands.autocomplete(story=_stories)
    async def delete(self, interaction: Interaction, story: Name | None = None) -> None:
        ask = Ask.of(interaction)
        found = await _find(ask, story)
        await ask.services.archive.require_deletable(found, await _actor_at(ask, found))
        await ask.whisper(archive.deleting(found))

    @story.command(description=f"Bring back a story that was deleted in the last {RESTORE_DAYS} days")
    @app_commands.describe(story="Which one; by default you pick from a list")
    @app_commands.autocomplete(story=_deleted)
    async def restore(self, interaction: Interaction, story: Name | None = None) -> None:
        ask = Ask.of(interaction)
        if story:
            await _restore(ask, story)
        else:
            await ask.whisper(archive.restorable(await Onlooker(ask).first(await _restorable(ask), 25)))

    @on_press("recap")
    async def _recap(self, ask: Ask) -> None:
        session = await ask.services.tables.told_here(ask.place, ask.story_id)
        missed = await ask.services.chronicles.missed(session, ask.actor.user)
        await ask.whisper(recap.recap(session, ask.actor.user, missed, ask.channel_url))

    @on_press("stories")
    async def _list(self, ask: Ask) -> None:
        page = int(ask.argument or 0)
        end = (page + 1) * archive.PAGE
        seen = await Onlooker(ask).first(await ask.services.archive.headings(ask.place.space), end + 1)
        shown = seen[end - archive.PAGE : end]
        await ask.whisper(archive.listing(shown, page, more=len(seen) > end, in_guild=ask.in_guild))

    @on_press("export")
    async def _export(self, ask: Ask) -> None:
        named, _, mechanics = ask.argument.partition(":")
        format: Format = next((one for one in archive.FORMATS if one == named), "html")
        await _export(ask, str(ask.story_id or ask.values[0]), format, mechanics == "1")

    @on_press("delete-story")
    async def _delete(self, ask: Ask) -> None:
        found = await _find(ask, str(ask.story_id))
        await ask.services.archive.delete(found, await _actor_at(ask, found))
        await ask.whisper(archive.deleted(found))
        if found.channel_id == ask.place.channel:
            await ask.announce(archive.deletion_notice(found, ask.actor.name))
        else:
            await Outlet(ask.bot, place_of(found)).announce(archive.deletion_notice(found, ask.actor.name))

    @on_press("restore-story")
    async def _restore(self, ask: Ask) -> None:
        await _restore(ask, str(ask.story_id or ask.values[0]))


async def _restore(ask: Ask, typed: str) -> None:
    seen = await Onlooker(ask).first(await ask.services.archive.deleted(ask.place.space), 200)
    found = next((one for one in seen if str(one.id) == typed), None)
    if found is None and (typed.isdecimal() or not seen):
        raise Refusal(
            "no_story", f"That is no story deleted in the last {RESTORE_DAYS} days. Try /story list."
        )
    found = found or find(naming.bare(typed), {one.title: one for one in reversed(seen)}, "deleted story")
    outcome = await ask.services.archive.restore(found, await _actor_at(ask, found))
    outlet: Outlet = ask
    if found.channel_id != ask.place.channel:
        outlet = Outlet(ask.bot, place_of(found))
        await ask.whisper(note(f"{bold(found.title)} is restored."))
    await outlet.announce(archive.restored(found, ask.actor.name, outcome))
    await outlet.done()
    if outcome.running:
        await showing.post_board(outlet, await ask.services.tables.running(outlet.place))


async def _restorable(ask: Ask) -> list[StoryHeading]:
    actor = await ask.with_role()
    return [
        one
        for one in await ask.services.archive.deleted(ask.place.space)
        if rights.RESTORE_STORY.allows(rights.roles_of(None, actor, owner=one.deleted_by == actor.user))
    ]


async def _export(ask: Ask, typed: str | None, format: Format, mechanics: bool) -> None:
    story, *others = (
        [await _find(ask, typed)] if typed else await ask.services.tables.headings_here(ask.place)
    )
    await ask.hold()
    lane, asker = ask.services.workers.exports, Asker(ask.place.space, ask.actor.user)
    write = partial(
        export, format=format, mechanics=mechanics, limit=ask.interaction.filesize_limit - _ENVELOPE
    )
    async with lane.turn(asker) as run:
        files = await run(write, (await ask.services.chronicles.parts(story.id, sealing=format == "json"),))
    for post in archive.manuscript(story, files, format, mechanics, *others):
        await ask.say(post, private=True)


async def _find(ask: Ask, typed: str | None) -> StoryHeading:
    """One that the asker cannot see is answered as one that does not exist."""
    services, onlooker = ask.services, Onlooker(ask)
    if not typed:
        return (await services.tables.headings_here(ask.place))[0]
    if typed.isdecimal() and len(typed) < 19:
        found = await services.archive.heading(ask.place.space, int(typed))
        if found and await onlooker.can_see(found):
            return found
    stories = await services.archive.headings(ask.place.space)
    wanted = fold(naming.bare(typed))
    stories.sort(key=lambda one: (wanted not in fold(one.title), one.channel_id != ask.place.channel))
    seen = await onlooker.first(stories, 200)
    if not seen or (typed.isdecimal() and all(one.title != typed for one in seen)):
        raise Refusal("no_story", "There is no such story that you can see. /story list shows what there is.")
    return find(naming.bare(typed), {one.title: one for one in reversed(seen)}, "story that you can see")


async def _actor_at(ask: Ask, story: StoryHeading) -> Actor:
    """Moderating one channel gives no say over the stories in another."""
    guild, member = ask.interaction.guild, ask.interaction.user
    if story.channel_id == ask.place.channel or guild is None or not isinstance(member, discord.Member):
        return await ask.with_role()
    channel = guild.get_channel(story.parent_id or story.channel_id)
    allowed = channel.permissions_for(member) if channel else member.guild_permissions
    return replace(
        ask.actor, moderator=allowed.manage_guild or allowed.manage_messages or await ask.holds_role()
    )


def _where(ask: Ask, story: StoryHeading) -> str:
    guild = ask.interaction.guild
    channel = guild.get_channel_or_thread(story.channel_id) if guild else None
    return f"#{clip(channel.name, 25)}" if channel else ""


async def setup(bot: Talekeeper) -> None:
    await bot.add_cog(Archive(bot))
