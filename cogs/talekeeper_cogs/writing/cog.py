"""`/narrate`, `/say` and Tell it."""

from contextlib import suppress
from dataclasses import replace

from discord import app_commands

from talekeeper.engine import rights
from talekeeper.engine.events import Event
from talekeeper.engine.figures import own_figures
from talekeeper.engine.figures.own_figures import Typed
from talekeeper.engine.game import Game
from talekeeper.engine.moves import Actor
from talekeeper.engine.names import fold
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.sheets import Sheet
from talekeeper.sessions.errors import Outage
from talekeeper.sessions.history import TakenBack
from talekeeper.sessions.passages import MAX_PASSAGE, Words, checked
from talekeeper.sessions.session import Session
from talekeeper.sessions.xcard import scene_figures
from talekeeper_cogs.characters import sides
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.autocomplete import Name
from talekeeper_cogs.core.feature import FeatureCog, on_press, opens_form
from talekeeper_cogs.core.forms import filled
from talekeeper_cogs.core.post import OPEN, note
from talekeeper_cogs.core.request import Interaction, Request
from talekeeper_cogs.core.text import bold, esc, small
from talekeeper_cogs.play.views import tell_it
from talekeeper_cogs.writing import mentions, publish
from talekeeper_cogs.writing import views as passage_views
from talekeeper_cogs.writing.writers import require_writer

Prose = app_commands.Range[str, 1, MAX_PASSAGE]


class WritingCog(FeatureCog):
    @app_commands.command(description="Write a passage of the story. It goes into the manuscript")
    @app_commands.describe(text="What happens. Leave it out for a form with room to write")
    @opens_form
    async def narrate(self, interaction: Interaction, text: Prose | None = None) -> None:
        request = Request.of(interaction)
        if text is None:
            await require_writer(request)
            # The form names its story, in case that ends while they write.
            session = await request.services.stories.open_to_words(request.place)
            await request.open_form(
                passage_views.writing_form("Narrate", address(session.id if session else None, "told"))
            )
            return
        await _write(request, await _story(request, text), Words("narration", request.actor, text))

    @app_commands.command(description="Speak as your Character, under their name and portrait")
    @app_commands.describe(text="What they say", character="By default your own; or anyone the story names")
    @app_commands.autocomplete(character=sides.own)
    async def say(self, interaction: Interaction, text: Prose, character: Name | None = None) -> None:
        request = Request.of(interaction)
        here = await request.services.stories.open_to_words(request.place)
        name, sheet = await _speaker(request, here.game if here else None, character)
        words = Words("speech", request.actor, text, name)
        session = await _story(request, text)
        if sheet is None and _is_new_voice(session.game, name, request.actor):
            with suppress(Refusal):  # An onlooker may speak, and so may a name that the cast cannot take.
                session = await _introduce(request, session, Typed(name))
        await _write(request, session, words, sheet.portrait if sheet else None)

    @on_press("tell")
    @opens_form
    async def _tell(self, request: Request) -> None:
        session = await request.services.stories.told_here(request.place, request.story_id)
        await require_writer(request)
        if not session.game.story.free_form:  # There, to write is to join.
            rights.require(rights.TELL, session.game, session.game.seat_of(request.actor.user))
        revision, index = map(int, (request.values[0] if request.values else request.argument).split(":"))
        event = await request.services.history.event(session.id, revision, index)
        _require_kept(session.game, event)
        await request.open_form(
            passage_views.telling_form(
                session.game, event, address(session.id, "told", f"{revision}:{index}")
            )
        )

    @on_press("told")
    async def _told(self, request: Request) -> None:
        text = request.words
        words = Words("narration", request.actor, text)
        if not request.argument:
            await _write(request, await _story(request, text), words)
            return
        await require_writer(request)
        session = await request.services.stories.told_here(request.place, request.story_id)
        revision, index = map(int, request.argument.split(":"))
        try:
            event = await request.services.history.event(session.id, revision, index)
            _require_kept(session.game, event)
            words = replace(words, card=tell_it.card_of(session.game, event), revision=revision)
        except TakenBack:
            words = replace(words, revision=revision, undone=True)  # It was taken back while they wrote.
        await _write(request, session, words)
        if newcomer := passage_views.newcomer(filled(request.data["components"])):
            await _announce_newcomer(request, session, newcomer)


def _require_kept(game: Game, event: Event) -> None:
    card = tell_it.card_of(game, event)
    if card in game.plot.dropped:
        raise Refusal("dropped", "The table has dropped that card. /narrate writes a passage of its own.")
    if card and any(game.figure(one).status == "dropped" for one in scene_figures(game, event, card)):
        raise Refusal(
            "dropped", "The table has dropped a figure of that scene. /narrate writes a passage of its own."
        )


def _is_new_voice(game: Game, name: str, speaker: Actor) -> bool:
    story = game.story
    known = [speaker.name, *(one.name for one in story.players), *(one.name for one in story.cast)]
    return fold(name) not in map(fold, known) and own_figures.called(game, name) is None


async def _introduce(request: Request, session: Session, typed: Typed) -> Session:
    """Adds someone whom a passage has brought into the story to its cast."""
    receipt = f"{request.interaction.id}/figure"
    now, _ = await request.services.figures.add(
        request.place, session.id, request.actor, typed, receipt, met=True
    )
    return replace(now, just_opened=session.just_opened)


async def _announce_newcomer(request: Request, session: Session, typed: Typed) -> None:
    """The passage is saved by now, so no failure here may hand it back as if it were not."""
    try:
        await _introduce(request, session, typed)
    except (Refusal, Outage) as error:
        why = error.message if isinstance(error, Refusal) else "My storage failed. /cast add can try again."
        told = f"Your passage is saved, but {bold(typed.name or '')} has not joined the cast. {esc(why)}"
        await request.say(note(told, colour=OPEN), private=True)
    else:
        await request.announce(note(small(f"{bold(typed.name or '')} joins the cast.")))


async def _speaker(request: Request, game: Game | None, typed: str | None) -> tuple[str, Sheet | None]:
    side = await sides.doer(request, game, typed)
    seat = game.seat_of(request.actor.user) if game else None
    if game and side.character:
        return side.name, rights.controlled(game, seat, side.character).sheet
    fallen = (
        [one.sheet for one in game.story.cast if one.status == "dead" and one.seat == seat] if game else []
    )
    if fallen and not typed:  # Their last words.
        return fallen[-1].name, fallen[-1]
    own = side.user in (None, request.actor.user)
    rights.SPEAK_FOR.require(rights.roles_of(game, request.actor, owner=own), owner=side.name)
    return side.name, side.sheet


async def _story(request: Request, text: str) -> Session:
    await require_writer(request)  # These come first, so that a refusal opens no session.
    checked(text)
    return await request.services.stories.to_write_in(
        request.place, request.actor, str(request.interaction.id), request.story_id
    )


async def _write(request: Request, session: Session, words: Words, portrait: str | None = None) -> None:
    interaction = request.interaction
    prose = await mentions.named(words.text, session.game, request.guild, [interaction.user])
    saved = replace(words, text=prose, interaction=interaction.id)
    passage = await request.services.passages.write(session, saved, str(interaction.id))
    if passage.undone:
        for page in passage_views.removed(passage, restorable=True):
            await request.say(page, private=True)
        return
    posted = await publish.publish(request, session, passage, words.text.strip(), portrait)
    if not posted.messages:
        await request.say(
            note("That is saved in the story, but I could not post it here.", colour=OPEN), private=True
        )
    elif posted.webhook and passage_views.is_epilogue(
        session, passage
    ):  # A webhook's message has no buttons.
        await request.say(passage_views.epilogue_note(session, passage), private=True)
    else:
        await request.done()
