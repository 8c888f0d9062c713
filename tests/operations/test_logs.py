import json
import logging

import pytest
from pydantic import TypeAdapter
from sqlalchemy import text

from talekeeper.operations.logs import RedactingFormatter
from talekeeper_data.database import Database

PROSE = "She opened the letter"


def logged(message, *arguments, error=None, as_json=False, **extra):
    trace = (type(error), error, error.__traceback__) if error else None
    fields = {"name": "test", "levelname": "ERROR", "msg": message, "args": arguments, "exc_info": trace}
    return RedactingFormatter(["s3cret"], as_json=as_json).format(logging.makeLogRecord(fields | extra))


@pytest.mark.parametrize("as_json", [False, True])
@pytest.mark.parametrize(
    "leak",
    [
        "Bot s3cret",
        "POST http://127.0.0.1/api/v10/interactions/12/aW50.ZX-Jh_Y3/callback",
        "PATCH /webhooks/12/aW50.ZX-Jh_Y3/messages/@original",
        "postgresql://keeper:aW50@127.0.0.1/tales",
        "future: <Task finished exception=KeyError('aW50')>",
    ],
)
def test_secrets_are_hidden_everywhere(leak, as_json):
    line = logged("sent %s", leak, error=OSError(leak), as_json=as_json, detail=leak)

    assert line.count("[hidden]") == 3
    assert not any(secret in line for secret in ("s3cret", "aW50", "Y3"))


@pytest.mark.parametrize(
    ("fail", "kept"),
    [
        (lambda: TypeAdapter(dict[str, int]).validate_python({PROSE: PROSE}), "int_parsing"),
        (lambda: {}[PROSE], "KeyError"),
        (lambda: int(PROSE), "ValueError"),
        (lambda: PROSE.nothing, "has no attribute 'nothing'"),
    ],
)
def test_a_traceback_says_what_failed_and_where_but_not_what_was_typed(fail, kept):
    with pytest.raises(Exception) as raised:
        fail()
    wrapper = RuntimeError(f"because of {raised.value}")
    wrapper.__cause__ = ExceptionGroup(PROSE, [raised.value])

    line = logged("failed: %s", raised.value, error=wrapper)

    assert kept in line and "test_logs.py" in line
    assert PROSE not in line


async def test_a_database_error_names_its_statement_but_no_values(database_url):
    database = await Database.open(database_url)
    with pytest.raises(Exception, match=r"(?i)unique") as raised:
        async with database.write() as connection:
            await connection.execute(text("INSERT INTO facts VALUES (:it, :it)"), [{"it": PROSE}] * 2)
    await database.close()

    line = logged("failed", error=raised.value)

    assert "INSERT INTO facts" in line and ("23505" in line or "SQLITE_CONSTRAINT" in line)
    assert PROSE not in line


def test_a_json_record_is_one_line_with_its_extra_fields():
    line = logged("two\nlines", error=OSError("full"), as_json=True, channel=2**60)

    assert "\n" not in line
    assert (
        json.loads(line).items() >= {"level": "ERROR", "message": "two\nlines", "channel": str(2**60)}.items()
    )
