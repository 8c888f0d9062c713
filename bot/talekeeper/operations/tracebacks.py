"""Tracebacks for the log. An error's own text often quotes its input, so it is shown only if known not to."""

import re
from traceback import format_tb

import aiohttp
import discord
from pydantic import ValidationError
from sqlalchemy.exc import DBAPIError

_QUOTE_NO_INPUT = (
    OSError,
    ArithmeticError,
    AttributeError,
    ImportError,
    IndexError,
    NameError,
    TypeError,
    aiohttp.ClientError,
    discord.ClientException,
)
# A worker process sends its traceback as the text of an error.
_FRAME = re.compile(r'^  File "[^"\n]+\.py", line \d+, in [\w<>]+$', re.MULTILINE)


def summary(error: BaseException) -> str:
    name = type(error).__qualname__
    match error:
        case ValidationError():
            return f"{name}: {error.title}: {', '.join(sorted({one['type'] for one in error.errors()}))}"
        case DBAPIError():
            code = getattr(error.orig, "sqlite_errorname", None) or getattr(error.orig, "sqlstate", None)
            return f"{name}: {code or type(error.orig).__name__}, in: {error.statement}"
        case discord.HTTPException():
            # Any lines after the first are about single fields, and can quote them.
            return f"{name}: {str(error).splitlines()[0]}"
        case _ if isinstance(error, _QUOTE_NO_INPUT):
            return f"{name}: {error}"
    return "\n".join([f"{name} (text withheld)" if error.args else name, *_FRAME.findall(str(error))])


def traceback_of(error: BaseException, seen: tuple[BaseException, ...] = ()) -> str:
    """With its causes first, as Python prints it."""
    seen = (*seen, error)
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    earlier = [cause, *(error.exceptions if isinstance(error, BaseExceptionGroup) else ())]
    own = f"Traceback (most recent call last):\n{''.join(format_tb(error.__traceback__))}{summary(error)}"
    parts = [traceback_of(one, seen) for one in earlier if one is not None and one not in seen]
    return "\n\nThat led to:\n\n".join([*parts, own])
