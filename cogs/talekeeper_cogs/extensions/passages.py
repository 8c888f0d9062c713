"""`/passage`: editing, deleting, striking and restoring what has been written."""

from dataclasses import replace

import discord
from discord import app_commands

from talekeeper.client import Talekeeper
from talekeeper.engine import rights
from talekeeper.engine.names import fold
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.rights import Role
from talekeeper.table.passages import Passage, restoring
from talekeeper.table.session import Session
from talekeeper_cogs import mentions, publishing
from talekeeper_cogs.ask import Ask, Interaction
from talekeeper_cogs.base import TaleCog, on_press
from talekeeper_cogs.naming import Choices, Name
from talekeeper_cogs.views import passages
from talekeeper_cogs.views.addresses import address
from talekeeper_cogs.views.forms import filled
from talekeeper_cogs.views.post import MAX_OPTIONS, note
from talekeeper_cogs.views.text import bold, lines

_SEARCHED = 300
_WHICH = "Type a few of its words; by default your latest"


async def _suggest(interaction: Interaction, typed: str) -> Choices:
    ask = Ask.of(interaction)
    anyones = interaction.command is not None and interaction.command.name == "delete"
    try:
        found = await _search(
            ask, await ask.services.tables.told_here(ask.place, None), typed, anyones=anyones
        )
    except Refusal:
        return []
    return [app_commands.Choice(name=passages.excerpt(one, 100), value=str(one.id)) for one in found[:25]]


class Passages(TaleCog):
    passage = app_commands.Group(name="passage", description="Change what has been written in the story")

    @passage.command(description="Edit a passage of yours")
    @app_commands.describe(passage=_WHICH)
    @app_commands.autocomplete(passage=_suggest)
    async def edit(self, interaction: Interaction, passage: Name | None = None) -> None:
        ask = Ask.of(interaction)
        ask.expect_form()
        await _open_form(ask, (await _named(ask, passage, anyones=False))[1])

    @passage.command(description="Delete a passage of yours. The host can strike anyone's")
    @app_commands.describe(passage=_WHICH)
    @app_commands.autocomplete(passage=_suggest)
    async def delete(self, interaction: Interaction, passage: Name | None = None) -> None:
        ask = Ask.of(interaction)
        await _offer(ask, *await _named(ask, passage, anyones=bool(passage)))

    @passage.command(description="Get back a passage of yours that was taken out. Moderators restore it")
    async def restore(self, interaction: Interaction) -> None:
        await self._removed(Ask.of(interaction))

    @on_press("passage-removed")
    async def _removed(self, ask: Ask) -> None:
        session, actor = await ask.services.tables.told_here(ask.place, ask.story_id), await ask.with_role()
        if ask.values:
            found = [await ask.services.passages.get(session.id, int(ask.values[0]), even_removed=True)]
        else:
            anyones = rights.READ_REMOVED.allows(rights.roles_of(None, actor))
            found = await ask.services.passages.removed(
                session.id, MAX_OPTIONS, None if anyones else actor.user
            )
        if not found:
            raise Refusal("no_passage", f"No passage of yours has been taken out of {session.game.title}.")
        if len(found) > 1:
            await ask.whisper(passages.removed_list(session, found))
            return
        roles = await ask.services.passages.roles(session, actor, found[0])
        rights.READ_REMOVED.require(roles)
        for page in passages.removed(found[0], restorable=restoring(found[0]).allows(roles)):
            await ask.say(page, private=True)

    @on_press("passage-restore")
    async def _restore(self, ask: Ask) -> None:
        ask.require_voice()
        session = await ask.services.tables.told_here(ask.place, ask.story_id)
        removed = await ask.services.passages.get(session.id, int(ask.argument), even_removed=True)
        passage = await ask.services.passages.restore(removed, session, await ask.with_role())
        await ask.whisper(note("That passage is back in the story."))
        if removed.struck:
            await ask.announce(
                note(f"{bold(ask.actor.name)} has restored a passage by {bold(passage.author)}.")
            )
        await publishing.republish(ask, session, passage, passage.text)

    @on_press("passage-afresh")
    async def _afresh(self, ask: Ask) -> None:
        ask.require_voice()
        ended, passage = await _pressed(ask)
        rights.MOVE_PASSAGE.require(
            await ask.services.passages.roles(ended, ask.actor, passage), owner=passage.author
        )
        if ended.running:
            raise Refusal("running", f"{ended.game.title} goes on again, so the passage stays in it.")
        session = await ask.services.tables.afresh(ask.place, ask.actor, str(ask.interaction.id))
        passage = await ask.services.passages.move(passage, session)
        where = (
            "begins a new free-form session"
            if session.game.story.free_form
            else f"is in {bold(session.game.title)}"
        )
        await ask.announce(note(f"{bold(passage.author)}’s passage {where}, and is no longer an epilogue."))
        await ask.done()
        await publishing.republish(ask, replace(session, just_opened=False), passage, passage.text)

    @on_press("passage")
    async def _controls(self, ask: Ask) -> None:
        await _offer(ask, *await _pressed(ask))

    @on_press("passage-edit")
    async def _edit(self, ask: Ask) -> None:
        ask.expect_form()
        await _open_form(ask, (await _pressed(ask))[1])

    @on_press("passage-edited")
    async def _edited(self, ask: Ask) -> None:
        ask.unsaved = text = filled(ask.data["components"])["text"]
        ask.require_voice()
        session, passage = await _pressed(ask)
        prose = await mentions.named(text, session.game, ask.interaction.guild)
        passage = await ask.services.passages.edit(passage, ask.actor.user, prose)
        ask.unsaved = ""
        await ask.whisper(note("Your passage is changed."))
        await publishing.republish(ask, session, passage, text.strip())

    @on_press("passage-remove")
    async def _remove(self, ask: Ask) -> None:
        session, passage = await _pressed(ask)
        await ask.services.passages.remove(passage, session, await ask.with_role())
        left = await publishing.withdraw_all(ask, [passage])
        await ask.whisper(note(lines("That passage is out of the story.", left)))
        if passage.user_id != ask.actor.user:
            struck = f"{bold(ask.actor.name)} has struck a passage by {bold(passage.author)}."
            await ask.announce(note(struck, passages.words_button(session)))


async def _from_message(interaction: Interaction, message: discord.Message) -> None:
    ask = Ask.of(interaction)
    passage = await ask.services.passages.of_message(message.id)
    if passage is None or not passage.stands:
        raise Refusal("no_passage", "That message starts no passage of the story. /passage edit lists yours.")
    await _offer(ask, await ask.services.tables.told_here(ask.place, passage.story_id), passage)


async def _offer(ask: Ask, session: Session, passage: Passage) -> None:
    roles = await ask.services.passages.roles(session, await ask.with_role(), passage)
    rights.REMOVE_PASSAGE.require(roles, owner=passage.author)
    await ask.whisper(passages.controls(passage, own=Role.OWNER in roles))


async def _open_form(ask: Ask, passage: Passage) -> None:
    roles = rights.roles_of(None, ask.actor, owner=passage.user_id == ask.actor.user)
    rights.EDIT_PASSAGE.require(roles, owner=passage.author)
    ask.require_voice()
    to = address(passage.story_id, "passage-edited", passage.id)
    await ask.open_form(passages.writing_form("Edit your passage", to, passage.text))


async def _pressed(ask: Ask) -> tuple[Session, Passage]:
    session = await ask.services.tables.told_here(ask.place, ask.story_id)
    return session, await ask.services.passages.get(session.id, int(ask.argument))


async def _named(ask: Ask, typed: str | None, *, anyones: bool) -> tuple[Session, Passage]:
    session = await ask.services.tables.told_here(ask.place, None)
    if found := await _search(ask, session, typed or "", anyones=anyones):
        return session, found[0]
    if typed:
        raise Refusal("no_passage", "No recent passage has those words. Pick one from the list as you type.")
    raise Refusal("no_passage", "You have written nothing in this story yet. Try /narrate or /say.")


async def _search(ask: Ask, session: Session, typed: str, *, anyones: bool) -> list[Passage]:
    whose: int | None = ask.actor.user
    if anyones and rights.REMOVE_PASSAGE.allows(
        await ask.services.passages.roles(session, await ask.with_role())
    ):
        whose = None
    wanted = fold(typed)
    recent = await ask.services.passages.latest(session.id, _SEARCHED, whose)
    return [one for one in recent if typed == str(one.id) or wanted in fold(passages.excerpt(one))]


async def setup(bot: Talekeeper) -> None:
    await bot.add_cog(Passages(bot))
    bot.tree.add_command(app_commands.ContextMenu(name="Edit or remove passage", callback=_from_message))
