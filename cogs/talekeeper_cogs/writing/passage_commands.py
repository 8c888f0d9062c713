"""`/passage`: editing, deleting, striking and restoring what has been written."""

from dataclasses import replace

import discord
from discord import app_commands

from talekeeper.engine import rights
from talekeeper.engine.names import fold
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.rights import Role
from talekeeper.sessions.passages import Passage, restoring
from talekeeper.sessions.session import Session
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.autocomplete import Choices, Name
from talekeeper_cogs.core.feature import FeatureCog, on_press, opens_form
from talekeeper_cogs.core.post import MAX_OPTIONS, note
from talekeeper_cogs.core.request import Interaction, Request
from talekeeper_cogs.core.text import bold, lines, quote
from talekeeper_cogs.writing import mentions, publish
from talekeeper_cogs.writing import views as passage_views
from talekeeper_cogs.writing.writers import require_writer

_SEARCHED = 300
_WHICH = "Type a few of its words; by default your latest"


async def _suggest(interaction: Interaction, typed: str) -> Choices:
    request = Request.of(interaction)
    anyones = interaction.command is not None and interaction.command.name == "delete"
    try:
        found = await _search(
            request, await request.services.stories.told_here(request.place, None), typed, anyones=anyones
        )
    except Refusal:
        return []
    return [
        app_commands.Choice(name=passage_views.excerpt(one, 100), value=str(one.id)) for one in found[:25]
    ]


class PassageCog(FeatureCog):
    passage = app_commands.Group(name="passage", description="Change what has been written in the story")

    async def cog_load(self) -> None:
        in_guilds = app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False)
        for menu in (
            app_commands.ContextMenu(name="Edit or remove passage", callback=_from_message),
            app_commands.ContextMenu(name="Who wrote this?", callback=_who_wrote, allowed_contexts=in_guilds),
        ):
            self.bot.tree.add_command(menu)

    @passage.command(description="Edit a passage of yours")
    @app_commands.describe(passage=_WHICH)
    @app_commands.autocomplete(passage=_suggest)
    @opens_form
    async def edit(self, interaction: Interaction, passage: Name | None = None) -> None:
        request = Request.of(interaction)
        await _open_form(request, (await _named(request, passage, anyones=False))[1])

    @passage.command(description="Delete a passage of yours. The host can strike anyone's")
    @app_commands.describe(passage=_WHICH)
    @app_commands.autocomplete(passage=_suggest)
    async def delete(self, interaction: Interaction, passage: Name | None = None) -> None:
        request = Request.of(interaction)
        await _offer(request, *await _named(request, passage, anyones=bool(passage)))

    @passage.command(description="Get back a passage of yours that was taken out. Moderators restore it")
    async def restore(self, interaction: Interaction) -> None:
        await self._removed(Request.of(interaction))

    @on_press("passage-removed")
    async def _removed(self, request: Request) -> None:
        session, actor = (
            await request.services.stories.told_here(request.place, request.story_id),
            await request.with_role(),
        )
        if request.values:
            found = [
                await request.services.passages.get(session.id, int(request.values[0]), even_removed=True)
            ]
        else:
            anyones = rights.READ_REMOVED.allows(rights.roles_of(None, actor))
            found = await request.services.passages.removed(
                session.id, MAX_OPTIONS, None if anyones else actor.user
            )
        if not found:
            raise Refusal("no_passage", f"No passage of yours has been taken out of {session.game.title}.")
        if len(found) > 1:
            await request.whisper(passage_views.removed_list(session, found))
            return
        roles = await request.services.passages.roles(session, actor, found[0])
        rights.READ_REMOVED.require(roles)
        for page in passage_views.removed(found[0], restorable=restoring(found[0]).allows(roles)):
            await request.say(page, private=True)

    @on_press("passage-restore")
    async def _restore(self, request: Request) -> None:
        await require_writer(request)
        session = await request.services.stories.told_here(request.place, request.story_id)
        removed = await request.services.passages.get(session.id, int(request.argument), even_removed=True)
        passage = await request.services.passages.restore(removed, session, await request.with_role())
        await request.whisper(note("That passage is back in the story."))
        if removed.struck:
            await request.announce(
                note(f"{bold(request.actor.name)} has restored a passage by {bold(passage.author)}.")
            )
        await publish.republish(request, session, passage, passage.text)

    @on_press("passage-afresh")
    async def _afresh(self, request: Request) -> None:
        await require_writer(request)
        ended, passage = await _pressed(request)
        rights.MOVE_PASSAGE.require(
            await request.services.passages.roles(ended, request.actor, passage), owner=passage.author
        )
        if ended.running:
            raise Refusal("running", f"{ended.game.title} goes on again, so the passage stays in it.")
        session = await request.services.stories.afresh(
            request.place, request.actor, str(request.interaction.id)
        )
        passage = await request.services.passages.move(passage, session)
        where = (
            "begins a new free-form session"
            if session.game.story.free_form
            else f"is in {bold(session.game.title)}"
        )
        await request.announce(
            note(f"{bold(passage.author)}’s passage {where}, and is no longer an epilogue.")
        )
        await request.done()
        await publish.republish(request, replace(session, just_opened=False), passage, passage.text)

    @on_press("passage")
    async def _controls(self, request: Request) -> None:
        await _offer(request, *await _pressed(request))

    @on_press("passage-edit")
    @opens_form
    async def _edit(self, request: Request) -> None:
        await _open_form(request, (await _pressed(request))[1])

    @on_press("passage-edited")
    async def _edited(self, request: Request) -> None:
        text = request.words
        await require_writer(request)
        session, passage = await _pressed(request)
        prose = await mentions.named(text, session.game, request.guild)
        passage = await request.services.passages.edit(passage, request.actor.user, prose)
        await request.whisper(note("Your passage is changed."))
        await publish.republish(request, session, passage, text.strip())

    @on_press("passage-remove")
    async def _remove(self, request: Request) -> None:
        session, passage = await _pressed(request)
        await request.services.passages.remove(passage, session, await request.with_role())
        left = await publish.withdraw_all(request, [passage])
        await request.whisper(note(lines("That passage is out of the story.", left)))
        if passage.user_id != request.actor.user:
            struck = f"{bold(request.actor.name)} has struck a passage by {bold(passage.author)}."
            await request.announce(note(struck, passage_views.words_button(session)))


async def _from_message(interaction: Interaction, message: discord.Message) -> None:
    request = Request.of(interaction)
    passage = await request.services.passages.shown_in(request.place.channel, message.id)
    if passage is None or not passage.stands:
        raise Refusal("no_passage", "That message shows no passage of the story. /passage edit lists yours.")
    await _offer(request, await request.services.stories.told_here(request.place, passage.story_id), passage)


async def _who_wrote(interaction: Interaction, message: discord.Message) -> None:
    request = Request.of(interaction)
    rights.SEE_AUTHOR.require(rights.roles_of(None, await request.with_role()))
    passage = await request.services.passages.shown_in(request.place.channel, message.id)
    if passage is None:
        raise Refusal("no_passage", "That message shows no passage, or its author has erased their data.")
    await request.whisper(
        note(lines(quote(passage_views.excerpt(passage, 300)), passage_views.author(passage)))
    )


async def _offer(request: Request, session: Session, passage: Passage) -> None:
    roles = await request.services.passages.roles(session, await request.with_role(), passage)
    rights.REMOVE_PASSAGE.require(roles, owner=passage.author)
    await request.whisper(passage_views.controls(passage, own=Role.OWNER in roles))


async def _open_form(request: Request, passage: Passage) -> None:
    roles = rights.roles_of(None, request.actor, owner=passage.user_id == request.actor.user)
    rights.EDIT_PASSAGE.require(roles, owner=passage.author)
    await require_writer(request)
    to = address(passage.story_id, "passage-edited", passage.id)
    await request.open_form(passage_views.writing_form("Edit your passage", to, passage.text))


async def _pressed(request: Request) -> tuple[Session, Passage]:
    session = await request.services.stories.told_here(request.place, request.story_id)
    return session, await request.services.passages.get(session.id, int(request.argument))


async def _named(request: Request, typed: str | None, *, anyones: bool) -> tuple[Session, Passage]:
    session = await request.services.stories.told_here(request.place, None)
    if found := await _search(request, session, typed or "", anyones=anyones):
        return session, found[0]
    if typed:
        raise Refusal("no_passage", "No recent passage has those words. Pick one from the list as you type.")
    raise Refusal("no_passage", "You have written nothing in this story yet. Try /narrate or /say.")


async def _search(request: Request, session: Session, typed: str, *, anyones: bool) -> list[Passage]:
    whose: int | None = request.actor.user
    if anyones and rights.REMOVE_PASSAGE.allows(
        await request.services.passages.roles(session, await request.with_role())
    ):
        whose = None
    wanted = fold(typed)
    recent = await request.services.passages.latest(session.id, _SEARCHED, whose)
    return [one for one in recent if typed == str(one.id) or wanted in fold(passage_views.excerpt(one))]
