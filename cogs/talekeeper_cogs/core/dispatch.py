"""Admits every interaction, routes each press to its cog, and catches what the handlers raise."""

import asyncio

import discord
from discord import app_commands
from discord.ext import commands

from talekeeper.engine.refusal import Refusal
from talekeeper_cogs.core.failures import answer_failure
from talekeeper_cogs.core.feature import FeatureCog
from talekeeper_cogs.core.request import Interaction, Request

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
# Whether an answer is private is fixed by the first response, and only the rules know whether this
# one is a refusal. So the move comes first, and the interaction is put on hold only if that is slow.
_PATIENCE = 1.5
_PATIENCE_FOR_A_FORM = 2.6  # One can only be the first answer, so after this it is lost anyway.


class DispatchCog(FeatureCog):
    async def cog_load(self) -> None:
        self.bot.tree.error(_command_failed)
        self.bot.tree.interaction_check = _admit_command  # type: ignore[method-assign]

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        """Presses are routed by what their address says, so they work after any restart."""
        if interaction.type not in _PRESSES:
            return
        request = Request.of(interaction)
        verb = request.address.verb if request.address else ""
        features = (cog for cog in self.bot.cogs.values() if isinstance(cog, FeatureCog))
        handler = next((cog.presses[verb] for cog in features if verb in cog.presses), _unknown_button)
        if await _admit(request, handler):
            try:
                await handler(request)
            except Exception as error:
                await answer_failure(request, error)


async def _unknown_button(request: Request) -> None:
    raise Refusal("unknown_button", "That button is not one I know. /story status draws fresh ones.")


async def _admit_command(interaction: Interaction, /) -> bool:
    return await _admit(Request.of(interaction), getattr(interaction.command, "callback", None))


async def _admit(request: Request, handler: object) -> bool:
    """Sees that the request is acknowledged in time. False if the bot is too busy, and has said so."""
    interaction, admission = request.interaction, request.bot.admission
    lateness = admission.lateness(request.services.clock() - interaction.created_at.timestamp())
    is_autocomplete = interaction.type is discord.InteractionType.autocomplete
    _finish_afterwards(request)
    try:
        # A filled form always gets in: it holds someone's work, and its opening got in.
        if interaction.type is not discord.InteractionType.modal_submit:
            _take_place(request, lateness)
    except Refusal as busy:
        async with admission.refusing:
            await (request.finish() if is_autocomplete else answer_failure(request, busy))
        return False
    if is_autocomplete:
        return True
    if hasattr(handler, "opens_form") and not request.words:
        request.hold_after(_PATIENCE_FOR_A_FORM - lateness)
    elif request.pressed_id and not request.may_edit:
        await request.keep_pressed()  # Here, a press is the only way to change its message.
        if request.pressed_board:
            request.bot.dispatch("board_pressed", request)
    elif admission.rushed:
        await request.keep_pressed()
    else:
        request.hold_after(_PATIENCE - lateness)
    if request.is_visit:
        await request.services.departures.visited(request.place.space)
    return True


def _finish_afterwards(request: Request) -> None:
    """However the running task ends, the user is not left waiting."""

    def finish(task: asyncio.Task[object]) -> None:
        if request.unfinished and not task.cancelled():
            request.bot.begin(request.finish())

    task = asyncio.current_task()
    assert task is not None
    task.add_done_callback(finish)


def _take_place(request: Request, lateness: float) -> None:
    """A Refusal if the bot is too busy. Otherwise the place is kept until the running task ends."""
    admission, task = request.bot.admission, asyncio.current_task()
    who, interaction = (request.place.space, request.actor.user), request.interaction.id
    assert task is not None
    admission.enter(*who, lateness)
    admission.unacknowledged.add(interaction)

    def leave(_: object) -> None:
        admission.leave(*who)
        admission.unacknowledged.discard(interaction)

    task.add_done_callback(leave)


async def _command_failed(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    cause: Exception = error
    if isinstance(error, app_commands.CommandInvokeError):
        cause = error.original
    elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        cause = Refusal("outdated", "That command has changed. Restart Discord, and try it again.")
    await answer_failure(Request.of(interaction), cause)
