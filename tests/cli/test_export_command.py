"""`talekeeper export`, on a real database."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from talekeeper.cli.app import app
from talekeeper.engine.moves import Actor, Draw, End, Join, Start
from talekeeper.engine.refusal import Refusal
from talekeeper.sessions.services import Services
from talekeeper.sessions.session import Place
from talekeeper_data.sqlite_file import url_of

ANA = Actor(7, "Ana")
TITLES = {"The Glass Road": 100, "The Glass Road Home": 100, "Café \x1b[2J1984": 200}


@pytest.fixture
def database(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("TALEKEEPER_DATABASE_URL", f"sqlite:///{tmp_path / 'data' / 'stories.db'}")
    return tmp_path / "data" / "stories.db"


@pytest.fixture
def numbers(database):
    """Of three stories, the last of which has ended."""

    async def tell():
        services = await Services.open(url_of(database), lambda: 1_700_000_000, lambda: "seed")
        found = []
        for channel, (title, guild) in enumerate(TITLES.items(), 1):
            place, deck = Place(guild, channel), await services.stories.default_deck(guild)
            await services.stories.start(place, ANA, Start(title, None), deck, f"{channel}")
            found.append((await services.stories.running(place)).id)
            for at, move in enumerate([Join(), Draw(), End()][: 3 if guild == 200 else 2]):
                await services.stories.play(place, ANA, move, f"{channel}/{at}")
        await services.close()
        return found

    return asyncio.run(tell())


def export(*arguments):
    result = CliRunner().invoke(app, ["export", *map(str, arguments)], catch_exceptions=False)
    return result.exit_code, result.output


async def test_it_exports_beside_a_running_bot_with_no_token(discord, bot, database_url):
    ana = discord.player("Ana", discord.guild().channel())
    await bot.start()
    await ana.slash("story start", title="The Glass Road")
    await ana.press("Join")
    del bot.env["DISCORD_TOKEN"]

    status, output = await bot.tool("export", "glass")

    assert (status, output.strip()) == (0, "Saved the-glass-road.html.")
    assert "played by Ana" in (bot.home / "the-glass-road.html").read_text()
    assert "Chapter 2" in (await ana.slash("story chapter")).text


def test_with_no_story_it_lists_them(numbers):
    status, output = export()
    rows = [line.split(maxsplit=4) for line in output.splitlines()]
    assert status == 0 and "talekeeper export" in output and "\x1b" not in output
    assert [str(numbers[0]), "100", "1", "running", "The Glass Road"] in rows
    assert [str(numbers[2]), "200", "3", "ended", "Café [2J1984"] in rows
    assert "Glass" not in export("--guild", 200)[1]
    assert export("--guild", 300) == (0, "There are no stories in guild 300.\n")
    assert export("--guild", "9" * 30)[0] == 2


def test_a_story_is_found_by_its_number_or_some_of_its_title(numbers):
    for typed, title in (
        (numbers[1], "road-home"),
        ("the glass ROAD", "road"),
        ("cafe", "1984"),
        (1984, "1984"),
    ):
        assert export(typed, "--replace")[1].endswith(f"{title}.html.\n")


def test_an_ambiguous_title_lists_the_candidates(numbers, tmp_path):
    status, output = export("glass")
    assert status == 1 and [str(number) in output for number in numbers] == [True, True, False]
    assert not list(tmp_path.glob("*.html"))


def test_a_story_that_is_not_there_is_explained(numbers):
    for arguments in (["dragons"], [""], [12], ["9" * 30], [numbers[0], "--guild", 200]):
        status, output = export(*arguments)
        assert status == 1 and "No story" in output


def test_format_mechanics_and_output_are_obeyed(numbers, tmp_path):
    (tmp_path / "books").mkdir()
    export(numbers[0], "--format", "json", "--output", "books")
    export(numbers[0], "--format", "markdown", "--mechanics", "--output", "notes.md")
    assert json.loads((tmp_path / "books" / "the-glass-road.json").read_text())["title"] == "The Glass Road"
    assert "<small>Round 1." in (tmp_path / "notes.md").read_text()
    status, output = export(numbers[0], "--output", "nowhere/book.html")
    assert status == 1 and "cannot be written" in output


def test_a_file_is_overwritten_only_when_that_is_asked_for(numbers, tmp_path):
    mine = tmp_path / "the-glass-road.html"
    mine.write_text("Mine.")
    status, output = export(numbers[0])
    assert status == 1 and "--replace" in output and mine.read_text() == "Mine."
    assert export(numbers[0], "--replace")[0] == 0 and "The Glass Road" in mine.read_text()


@pytest.mark.parametrize(("format", "stands"), [("json", True), ("html", False)])
def test_an_ending_stands_once_its_seed_is_given_away(numbers, database, format, stands):
    async def undo_is_refused():
        services = await Services.open(url_of(database), lambda: 1_700_000_000, lambda: "seed")
        try:
            await services.undo.last_move(Place(200, 3), ANA, "undo")
        except Refusal:
            return True
        finally:
            await services.close()
        return False

    assert export(numbers[2], "--format", format)[0] == 0
    assert asyncio.run(undo_is_refused()) is stands


def test_it_makes_no_database(database):
    status, output = export()
    assert status == 1 and "There is no Talekeeper database" in output
    assert not database.parent.exists()


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE stories SET snapshot = '{' WHERE id = ?",
        "UPDATE moves SET events = '[3]' WHERE story_id = ?",
    ],
)
def test_a_damaged_story_is_explained_and_the_others_still_export(numbers, database, damage):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute(damage, numbers[:1])
    status, output = export(numbers[0])
    assert status == 1 and f"Story {numbers[0]}" in output and "damaged" in output
    assert export(numbers[1])[0] == 0
