"""The process's log, on standard error: text or JSON lines, without secrets or players' words."""

import json
import logging
import re
from collections.abc import Iterable
from datetime import UTC, datetime

from talekeeper.operations.tracebacks import summary, traceback_of

_HIDDEN = re.compile(
    r"""(/(?:webhooks|interactions)/\d+/)[\w.-]+  # The token in a reply's or a webhook's address.
      | (://[^\s:/@]*:)[^\s@/]+(?=@)              # The password in a URL.
      | (\b(?:exception|input_value)=).*          # What asyncio and pydantic's warnings quote.
    """,
    re.VERBOSE,
)
_STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime"}


def redact(text: str, secrets: Iterable[str]) -> str:
    for secret in secrets:
        text = text.replace(secret, "[hidden]")
    return _HIDDEN.sub(r"\1\2\3[hidden]", text)


class RedactingFormatter(logging.Formatter):
    """Covers other libraries' records too. What is passed as `extra=` becomes a field of its own."""

    def __init__(self, secrets: Iterable[str], *, as_json: bool = False) -> None:
        super().__init__()
        self._secrets = tuple(secrets)
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        time, message = datetime.fromtimestamp(record.created, UTC), self._clean(_message(record))
        # Ids are too large for many readers of JSON numbers, so every field is text.
        extra = {key: self._clean(one) for key, one in vars(record).items() if key not in _STANDARD_FIELDS}
        error = record.exc_info[1] if record.exc_info else None
        trace = {"traceback": self._clean(traceback_of(error))} if error else {}
        if self._as_json:
            head = {"time": time.isoformat(timespec="milliseconds"), "level": record.levelname}
            return json.dumps(head | {"logger": record.name, "message": message} | extra | trace)
        line = f"{time.astimezone():%Y-%m-%d %H:%M:%S} {record.levelname:<7} {record.name}: {message}"
        return "\n".join([line + "".join(f" {key}={one}" for key, one in extra.items()), *trace.values()])

    def _clean(self, value: object) -> str:
        return redact(str(_without_text(value)), self._secrets)


def _without_text(value: object) -> object:
    return summary(value) if isinstance(value, BaseException) else value


def _message(record: logging.LogRecord) -> str:
    arguments = tuple(map(_without_text, record.args)) if isinstance(record.args, tuple) else record.args
    text = str(_without_text(record.msg))
    return text % arguments if arguments else text


def _shorten_reconnects(record: logging.LogRecord) -> bool:
    """discord.py logs a traceback for each attempt to reconnect, which makes an outage look like a crash."""
    if record.exc_info and str(record.msg).startswith(("Attempting a reconnect", "Failed to connect")):
        record.msg, record.args = "%s (%s)", (record.getMessage(), record.exc_info[1])
        record.exc_info = None
    return True


def start_logging(secrets: Iterable[str], *, as_json: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(secrets, as_json=as_json))
    handler.addFilter(_shorten_reconnects)
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    logging.captureWarnings(True)
    logging.getLogger("alembic").setLevel(logging.WARNING)
