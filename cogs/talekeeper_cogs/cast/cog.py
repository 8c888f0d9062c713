"""`/cast`: the people, places and things of a story that no player runs."""

from dataclasses import dataclass

from discord import app_commands
from discord.ext import commands

from talekeeper.engine import rights
from talekeeper.engine.figures import own_figures
from talekeeper.engine.figures.own_figures import MAX_NAME, MAX_NOTE, Typed
from talekeeper.engine.figures.roles import PLACE, STANDARD_ROLES
from talekeeper.engine.figures.templates import MAX_PRONOUNS
from talekeeper.engine.refusal import Refusal
from talekeeper.sessions.figures import earlier_answer
from talekeeper.sessions.session import Session
from talekeeper_cogs.cast import views as cast_views
from talekeeper_cogs.cast.announce import announce_change
from talekeeper_cogs.cast.saved_commands import SavedCommands
from talekeeper_cogs.characters import figure_views
from talekeeper_cogs.core.addresses import address
from talekeeper_cogs.core.autocomplete import Choices, Name, bare, suggest
from talekeeper_cogs.core.feature import on_press, opens_form
from talekeeper_cogs.core.forms import filled
from talekeeper_cogs.core.post import OPEN, PRIMARY, Button, Post
from talekeeper_cogs.core.request import Interaction, Request
from talekeeper_cogs.core.text import bold, esc, lines, small
from talekeeper_cogs.play import display
from talekeeper_cogs.writing.writers import require_writer

NewName = app_commands.Range[str, 1, MAX_NAME]
Pronouns = app_commands.Range[str, 1, MAX_PRONOUNS]
Note = app_commands.Range[str, 1, MAX_NOTE]

_PRONOUNS = "he, she, they, it, or three forms such as xe/xem/xyr"


@dataclass(frozen=True)
class Answers:
    """The form of the three questions, as it was filled in."""

    typed: dict[str, str]


async def _figures(interaction: Interaction, typed: str) -> Choices:
    session = await _here(Request.of(interaction))
    figures = own_figures.listed(session.game) if session else []
    return suggest(typed, ((one.name, figure_views.role_text(one)) for one in figures))


async def _roles(interaction: Interaction, typed: str) -> Choices:
    session = await _here(Request.of(interaction))
    roles = own_figures.roles_on_offer(session.game) if session else [*STANDARD_ROLES, PLACE]
    return suggest(typed, ((one, "") for one in roles))


async def _pronouns(interaction: Interaction, typed: str) -> Choices:
    return suggest(typed, ((one, "") for one in ("she", "he", "they", "it")))


class CastCog(
    SavedCommands,
    commands.GroupCog,
    group_name="cast",
    group_description="The story's people, places and things",
):
    @app_commands.command(description="Name someone or somewhere, for the cards and the writing to draw on")
    @app_commands.describe(
        name="What they are called",
        role="What they are to the party; by default a stranger",
        pronouns=_PRONOUNS,
        note="A line about them",
    )
    @app_commands.autocomplete(role=_roles, pronouns=_pronouns)
    async def add(
        self,
        interaction: Interaction,
        name: NewName,
        role: Name | None = None,
        pronouns: Pronouns | None = None,
        note: Note | None = None,
    ) -> None:
        request = Request.of(interaction)
        await require_writer(request)
        here, actor = await _here(request), await request.with_role()
        session, figure = await request.services.figures.add(
            request.place,
            here.id if here else None,
            actor,
            Typed(name, role, pronouns, note),
            _receipt(request),
        )
        await announce_change(request, session, "adds to", figure_views.figure_line(figure))

    @app_commands.command(name="list", description="See who and what is in the story")
    async def list_(self, interaction: Interaction) -> None:
        request = Request.of(interaction)
        session = await _here(request) or await request.services.stories.look(request.place)
        await request.whisper(cast_views.cast_list(session.game if session else None))

    @app_commands.command(description="Change a figure's name, role, pronouns or note")
    @app_commands.describe(
        name="Which figure",
        new_name="What they are called from now on, and in the book",
        role="What they are to the party",
        pronouns=_PRONOUNS,
        note="A line about them, or none",
    )
    @app_commands.autocomplete(name=_figures, role=_roles, pronouns=_pronouns)
    async def edit(
        self,
        interaction: Interaction,
        name: Name,
        new_name: NewName | None = None,
        role: Name | None = None,
        pronouns: Pronouns | None = None,
        note: Note | None = None,
    ) -> None:
        request = Request.of(interaction)
        story, name = await _story_of(request, name)
        typed = Typed(new_name, role, pronouns, "" if note and note.strip().lower() == "none" else note)
        session, figure = await request.services.figures.edit(
            request.place, story, await request.with_role(), name, typed, _receipt(request)
        )
        await announce_change(request, session, "changes", figure_views.figure_line(figure))

    @app_commands.command(description="Take a figure out of the cast. The scenes that they were in stay")
    @app_commands.describe(name="Which figure")
    @app_commands.autocomplete(name=_figures)
    async def remove(self, interaction: Interaction, name: Name) -> None:
        request = Request.of(interaction)
        story, name = await _story_of(request, name)
        session, figure = await request.services.figures.remove(
            request.place, story, await request.with_role(), name, _receipt(request)
        )
        await announce_change(request, session, f"takes {bold(figure.name)} out of")

    @on_press("questions")
    @opens_form
    async def _ask(self, request: Request) -> None:
        session = await request.services.stories.running(request.place, request.story_id)
        game, user = session.game, request.actor.user
        await require_writer(request)
        rights.CHANGE_CAST.require(rights.roles_of(game, await request.with_role()))
        typed: dict[str, str] = {}
        for role in cast_views.QUESTIONS:
            if earlier := earlier_answer(game, game.seat_of(user), role):
                typed |= {role: earlier.name, cast_views.pronouns_of(role): earlier.pronouns}
        if request.argument:
            draft = int(request.argument)
            typed = (await request.services.drafts.get(request.place.space, user, draft, Answers)).typed
        # A phone remembers a form's contents by its address.
        to = address(session.id, "answers", request.interaction.id)
        await request.open_form(cast_views.questions_form(to, typed))

    @on_press("answers")
    async def _answered(self, request: Request) -> None:
        typed, story = filled(request.data["components"]), request.story_id or 0
        answers = [
            Typed(" ".join(typed[role].split()), role, typed.get(cast_views.pronouns_of(role)) or None)
            for role in cast_views.QUESTIONS
            if typed[role].strip()
        ]
        if not answers:
            raise Refusal("empty", "You named nobody, so nothing has changed. The questions are optional.")
        await require_writer(request)
        try:
            session, figures = await request.services.figures.answer(
                request.place, story, await request.with_role(), answers, _receipt(request)
            )
        except Refusal as refusal:
            draft = await request.services.drafts.keep(
                request.place.space, request.actor.user, Answers(typed)
            )
            text = lines("**Not saved yet.** All that you typed is kept.", esc(refusal.message))
            again = Button("Fix it", address(story, "questions", draft), PRIMARY)
            await request.whisper(Post(colour=OPEN).add(text).buttons(again))
            return
        if session.game.story.in_lobby:
            told = lines("Your answers are in the cast.", figure_views.answers_text(session.game))
            await request.whisper(Post().add(told, small("`/cast edit` and `/cast remove` change them.")))
            await display.redraw(request, session)
        else:  # The story began while they wrote.
            await announce_change(request, session, "adds to", *map(figure_views.figure_line, figures))


async def _here(request: Request) -> Session | None:
    """The story that a passage would go to, which may have just ended."""
    return await request.services.stories.open_to_words(request.place)


async def _story_of(request: Request, typed: str) -> tuple[int, str]:
    """The story whose cast is to change, and the name without a suggestion's note."""
    await require_writer(request)
    if (session := await _here(request)) is None or not own_figures.listed(session.game):
        raise Refusal("no_figure", "No story here has a cast to change. /cast add names someone.")
    return session.id, typed if own_figures.called(session.game, typed) else bare(typed)


def _receipt(request: Request) -> str:
    return str(request.interaction.id)
