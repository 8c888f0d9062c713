"""What every cog shares: the bot, and a way to claim button verbs."""

from collections.abc import Awaitable, Callable
from inspect import getmembers
from typing import Any, TypeVar

from discord.ext import commands

from talekeeper.gateway.client import Talekeeper
from talekeeper_cogs.core.request import Request

Handler = TypeVar("Handler", bound=Callable[[Any, Request], Awaitable[None]])
Callback = TypeVar("Callback", bound=Callable[..., Awaitable[None]])


def on_press(verb: str) -> Callable[[Handler], Handler]:
    """Marks the method that answers the buttons, menus and forms addressed with this verb."""

    def mark(handler: Handler) -> Handler:
        handler.__dict__["verb"] = verb
        return handler

    return mark


def opens_form(handler: Callback) -> Callback:
    """Marks a command or a press that answers with a form, unless it was given its `text`.

    A form can only be the first answer, so such a request is put on hold only at the last moment.
    """
    handler.__dict__["opens_form"] = True
    return handler


class FeatureCog(commands.Cog):
    def __init__(self, bot: Talekeeper) -> None:
        self.bot = bot
        self.presses: dict[str, Callable[[Request], Awaitable[None]]] = {
            method.verb: getattr(self, name)
            for name, method in getmembers(type(self), lambda member: hasattr(member, "verb"))
        }
