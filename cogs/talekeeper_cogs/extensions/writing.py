"""`/narrate`, `/say` and Tell it."""

from dataclasses import replace

from discord import app_commands

from talekeeper.client import Talekeeper
from talekeeper.engine import rights
from talekeeper.engine.game import Game
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.sheets import Sheet
from talekeeper.table.looking_back import TakenBack
from talekeeper.table.passages import MAX_PASSAGE, Words, checked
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
            ask.expect_form()
            # The form names its story, in case that ends while they write.
            session = await ask.services.tables.open_to_words(ask.place)
            await ask.open_form(
                passages.writing_form("Narrate", address(session.id if session else None, "told"))
            )
            return
        ask.unsaved = text
        await _write(ask, await _story(ask, text), Words("narration", ask.actor, text))

    @app_commands.command(description="Speak as your Character, under their name and portrait")
    @app_commands.describe(text="What they say", character="By default your own; or anyone the story names")
    @app_commands.autocomplete(character=sides.own)
    async def say(self, interaction: Interaction, text: Prose, character: Name | None = None) -> None:
        ask = Ask.of(interaction)
        ask.unsaved = text
        here = await ask.services.tables.open_to_words(ask.place)
        name, sheet = await _speaker(ask, here.game if here else None, character)
        words = Words("speech", ask.actor, text, name)
        await _write(ask, await _story(ask, text), words, sheet.portrait if sheet else None)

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
            await _write(ask, await _story(ask, text), words)
            return
        ask.require_voice()
        session = await ask.services.tables.told_here(ask.place, ask.story_id)
        revision, index = map(int, ask.argument.split(":"))
        try:
            event = await ask.services.chronicles.event(session.id, revision, index)
            words = replace(words, card=passages.card_of(session.game, event), revision=revision)
        except TakenBack:
            words = replace(words, revision=revision, undone=True)  # It was taken back while they wrote.
        _require_kept(session, words.card)
        await _write(ask, session, words)


def _require_kept(session: Session, card: str | None) -> None:
    if card in session.game.plot.dropped:
        raise Refusal("dropped", "The table has dropped that card. /narrate writes a passage of its own.")


async def _speaker(ask: Ask, game: Game | None, typed: str | None) -> tuple[str, Sheet | None]:
    side = await sides.doer(ask, game, typed)
    seat = game.seat_of(ask.actor.user) if game else None
    if game and side.character:
        return side.name, rights.controlled(game, seat, side.character).sheet
    fallen = (
        [one.sheet for one in game.story.cast if one.status == "dead" and one.seat == seat] if game else []
    )
    if fallen and not typed:  # Their last words.
        return fallen[-1].name, fallen[-1]
    own = side.user in (None, ask.actor.user)
    rights.SPEAK_FOR.require(rights.roles_of(game, ask.actor, owner=own), owner=side.name)
    return side.name, side.sheet


async def _story(ask: Ask, text: str) -> Session:
    ask.require_voice()  # These come first, so that a refusal opens no session.
    checked(text)
    return await ask.services.tables.to_write_in(ask.place, ask.actor, str(ask.interaction.id), ask.story_id)


async def _write(ask: Ask, session: Session, words: Words, portrait: str | None = None) -> None:
    interaction = ask.interaction
    prose = await mentions.named(words.text, session.game, interaction.guild, [interaction.user])
    saved = replace(words, text=prose, interaction=interaction.id)
    passage = await ask.services.passages.write(session, saved, str(interaction.id))
    ask.unsaved = ""
    if passage.undone:
        for page in passages.removed(passage, restorable=True):
            await ask.say(page, private=True)
        return
    posted = await publishing.publish(ask, session, passage, words.text.strip(), portrait)
    if not posted.messages:
        await ask.say(
            note("That is saved in the story, but I could not post it here.", colour=OPEN), private=True
        )
    elif posted.webhook and passages.is_epilogue(session, passage):  # A webhook's message has no buttons.
        await ask.say(passages.epilogue_note(session, passage), private=True)
    else:
        await ask.done()


async def setup(bot: Talekeeper) -> None:
    await bot.add_cog(Voices(bot))
    await bot.add_cog(Writing(bot))
