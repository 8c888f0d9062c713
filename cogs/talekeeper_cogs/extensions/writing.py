"""`/narrate`, `/say` and Tell it."""

from dataclasses import replace

from discord import app_commands

from talekeeper.client import Talekeeper
from talekeeper.engine import rights
from talekeeper.engine.moves import Side
from talekeeper.engine.refusal import Refusal
from talekeeper.table.passages import MAX_PASSAGE, Words
from talekeeper.table.session import Session
from talekeeper_cogs import mentions, publishing, sides
from talekeeper_cogs.ask import Ask, Interaction
from talekeeper_cogs.base import TaleCog, on_press
from talekeeper_cogs.naming import Name
from talekeeper_cogs.views import passages
from talekeeper_cogs.views.addresses import address
from talekeeper_cogs.views.forms import filled
from talekeeper_cogs.views.post import OPEN, note
from talekeeper_cogs.voices import Voices

Prose = app_commands.Range[str, 1, MAX_PASSAGE]


class Writing(TaleCog):
    @app_commands.command(description="Write a passage of the story. It goes into the manuscript")
    @app_commands.describe(text="What happens. Leave it out for a form with room to write")
    async def narrate(self, interaction: Interaction, text: Prose | None = None) -> None:
        ask = Ask.of(interaction)
        if text is None:
            await ask.open_form(passages.writing_form("Narrate", address(None, "told")))
            return
        ask.unsaved = text
        await _write(ask, await _story(ask), Words("narration", ask.actor, text))

    @app_commands.command(description="Speak as your Character, under their name and portrait")
    @app_commands.describe(text="What they say", character="By default your own; or anyone the story names")
    @app_commands.autocomplete(character=sides.own)
    async def say(self, interaction: Interaction, text: Prose, character: Name | None = None) -> None:
        ask = Ask.of(interaction)
        ask.unsaved = text
        session = await _story(ask)
        game = session.game
        side = await sides.doer(ask, game, character)
        sheet = (
            rights.controlled(game, game.seat(ask.actor), side.character).sheet
            if side.character
            else side.sheet
        )
        seat = game.seat_of(ask.actor.user)
        fallen = [one.sheet for one in game.story.cast if one.status == "dead" and one.seat == seat]
        if fallen and not (character or side.character):  # Their last words.
            side, sheet = Side(fallen[-1].name), fallen[-1]
        if side.user not in (None, ask.actor.user) and game.host.user != ask.actor.user:
            raise Refusal("not_yours", f"{side.name} is another player's. Speak as your own Character.")
        words = Words("speech", ask.actor, text, side.name)
        await _write(ask, session, words, sheet.portrait if sheet else None)

    @on_press("tell")
    async def _tell(self, ask: Ask) -> None:
        ask.expect_form()
        session = await ask.services.tables.told_here(ask.place, ask.story_id)
        ask.require_voice()
        if not session.game.story.free_form:  # There, to write is to join.
            rights.require(rights.TELL, session.game, session.game.seat_of(ask.actor.user))
        revision, index = map(int, (ask.values[0] if ask.values else ask.argument).split(":"))
        event = await ask.services.chronicles.event(session.id, revision, index)
        _require_kept(session, passages.card_of(session.game, event))
        await ask.open_form(
            passages.telling_form(session.game, event, address(session.id, "told", f"{revision}:{index}"))
        )

    @on_press("told")
    async def _told(self, ask: Ask) -> None:
        ask.unsaved = text = filled(ask.data["components"])["text"]
        words = Words("narration", ask.actor, text)
        if not ask.argument:
            await _write(ask, await _story(ask), words)
            return
        ask.require_voice()
        session = await ask.services.tables.told_here(ask.place, ask.story_id)
        revision, index = map(int, ask.argument.split(":"))
        try:
            event = await ask.services.chronicles.event(session.id, revision, index)
            words = replace(words, card=passages.card_of(session.game, event), revision=revision)
        except Refusal:
            pass  # The move was taken back while they wrote. Their words are kept all the same.
        _require_kept(session, words.card)
        await _write(ask, session, words)


def _require_kept(session: Session, card: str | None) -> None:
    if card in session.game.plot.dropped:
        raise Refusal("dropped", "The table has dropped that card. /narrate writes a passage of its own.")


async def _story(ask: Ask) -> Session:
    ask.require_voice()  # First, so that a refusal opens no session.
    return await ask.services.tables.to_write_in(ask.place, ask.actor, str(ask.interaction.id))


async def _write(ask: Ask, session: Session, words: Words, portrait: str | None = None) -> None:
    interaction = ask.interaction
    prose = await mentions.named(words.text, session.game, interaction.guild, [interaction.user])
    passage = await ask.services.passages.write(session, replace(words, text=prose), str(interaction.id))
    ask.unsaved = ""
    if await publishing.publish(ask, session, passage, words.text.strip(), portrait):
        await ask.done()
    else:
        await ask.say(
            note("That is saved in the story, but I could not post it here.", colour=OPEN), private=True
        )


async def setup(bot: Talekeeper) -> None:
    await bot.add_cog(Voices(bot))
    await bot.add_cog(Writing(bot))
