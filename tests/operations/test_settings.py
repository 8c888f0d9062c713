"""How settings are read, and what the command line says. Nothing here starts the bot."""

import os
import socket
import subprocess
import sys
from importlib import metadata

import pytest
from sqlalchemy import make_url
from typer.testing import CliRunner

from talekeeper.cli.app import app
from talekeeper.operations import metrics
from talekeeper.operations.settings import Settings, SettingsError, load_settings


@pytest.fixture(autouse=True)
def nothing_configured(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.upper().startswith(("DISCORD_", "TALEKEEPER_")):
            monkeypatch.delenv(name)


@pytest.mark.parametrize("pasted", ["a.b-c_d", " a.b-c_d\r\n", '"a.b-c_d"', "Bot a.b-c_d"])
def test_a_token_is_forgiven_what_pasting_adds(monkeypatch, pasted):
    monkeypatch.setenv("DISCORD_TOKEN", pasted)
    settings = load_settings()

    assert settings.token.get_secret_value() == "a.b-c_d"
    assert "a.b-c_d" not in repr(settings)


@pytest.mark.parametrize("line", ["", "DISCORD_TOKEN=", 'DISCORD_TOKEN="  "'])
def test_a_blank_token_is_no_token(tmp_path, line):
    (tmp_path / ".env").write_text(line)

    assert load_settings().token is None


def test_the_environment_wins_over_the_file(monkeypatch, tmp_path):
    lines = "DISCORD_TOKEN=filed\r\nTALEKEEPER_GATEWAY_URL=ws://127.0.0.1:1/\r\nUNRELATED=1\r\n"
    (tmp_path / ".env").write_bytes(lines.encode("utf-8-sig"))
    assert load_settings().token.get_secret_value() == "filed"

    monkeypatch.setenv("DISCORD_TOKEN", "exported")
    assert load_settings().token.get_secret_value() == "exported"
    assert load_settings().gateway_url == "ws://127.0.0.1:1/"


def test_another_env_file_can_be_named(monkeypatch, tmp_path):
    monkeypatch.setenv("TALEKEEPER_ENV_FILE", "bot.env")
    with pytest.raises(SettingsError, match="does not exist"):
        load_settings()

    (tmp_path / "bot.env").write_text("DISCORD_TOKEN=elsewhere")
    assert load_settings().token.get_secret_value() == "elsewhere"


def test_an_env_file_written_by_powershell_is_explained(tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=abc", encoding="utf-16")

    with pytest.raises(SettingsError, match="Save it again as UTF-8"):
        load_settings()


@pytest.mark.parametrize("scheme", ["sqlite", "sqlite+aiosqlite"])
@pytest.mark.parametrize("path", ["stories.db", "/srv/my stories/tales.db", r"C:\Stories\tales.db"])
def test_sqlite_urls_get_the_async_driver(monkeypatch, scheme, path):
    monkeypatch.setenv("TALEKEEPER_DATABASE_URL", f"{scheme}:///{path}")
    url = make_url(load_settings().database_url)

    assert (url.drivername, url.database) == ("sqlite+aiosqlite", path)


@pytest.mark.parametrize(
    ("variable", "value", "advice"),
    [
        ("DISCORD_TOKEN", "two halves", "Copy it again"),
        ("DISCORD_TOKEN", "cut-short…", "Copy it again"),
        ("TALEKEEPER_DATABASE_URL", "stories.db", "must be a database URL"),
        ("TALEKEEPER_DATABASE_URL", "sqlite://stories.db", "must name a file"),
        ("TALEKEEPER_DATABASE_URL", "sqlite:///:memory:", "must name a file"),
        ("TALEKEEPER_API_URL", "127.0.0.1:9/api/v10", "http://"),
        ("TALEKEEPER_API_URL", "http://127.0.0.1:port/api/v10", "http://"),
        ("TALEKEEPER_API_URL", "http://me:secret@127.0.0.1/api/v10", "no user name"),
        ("TALEKEEPER_GATEWAY_URL", "ws:///", "ws://"),
        ("TALEKEEPER_DATABASE_URL", "postgres://me:p@ss@127.0.0.1/tales", "%40"),
        ("TALEKEEPER_MESSAGE_CONTENT", "perhaps", "must be true or false"),
        ("TALEKEEPER_GRACE_DAYS", "-1", "must be greater than or equal to 0"),
        ("TALEKEEPER_MONITOR_PORT", "eighty", "must be a valid integer"),
        ("TALEKEEPER_LOG_FORMAT", "xml", "'text' or 'json'"),
    ],
)
def test_a_bad_value_is_named_but_not_quoted(monkeypatch, variable, value, advice):
    monkeypatch.setenv(variable, value)

    with pytest.raises(SettingsError, match=f"^{variable} .*{advice}") as raised:
        load_settings()
    assert value not in str(raised.value)


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+asyncpg"])
def test_postgres_urls_get_the_async_driver(monkeypatch, scheme):
    monkeypatch.setenv("TALEKEEPER_DATABASE_URL", f"{scheme}://me:p%40ss@127.0.0.1/tales?sslmode=require")

    assert load_settings().database_url == "postgresql+asyncpg://me:p%40ss@127.0.0.1/tales?sslmode=require"


def test_shards_are_numbers_and_ranges_within_the_count(monkeypatch):
    with pytest.raises(SettingsError, match="must be PostgreSQL"):
        load_settings(shard_count=8, shards="0")
    monkeypatch.setenv("TALEKEEPER_DATABASE_URL", "postgres://127.0.0.1/tales")
    assert load_settings(shard_count=8, shards="7, 0-2,1").shard_ids == [0, 1, 2, 7]

    for wrong in ("8", "3-1", "-1", "one", "1,"):
        with pytest.raises(SettingsError, match="from 0 to 7"):
            load_settings(shard_count=8, shards=wrong)
    with pytest.raises(SettingsError, match="--shard-count"):
        load_settings(shards="0")


def test_the_version_is_printed_without_loading_the_bot():
    command = [sys.executable, "-X", "importtime", "-m", "talekeeper", "--version"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)

    assert result.stdout == f"talekeeper {metadata.version('talekeeper')}\n"
    assert not {"discord", "sqlalchemy"} & set(result.stderr.split())


def test_the_demo_says_how_to_install_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)

    result = CliRunner().invoke(app, ["demo"])

    assert result.exit_code == 2
    assert 'pip install ".[demo]"' in result.output


def test_the_demo_explains_a_port_that_is_in_use():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        command = [sys.executable, "-m", "talekeeper", "demo", "--no-browser", "--port", port]
        result = subprocess.run(command, capture_output=True, text=True, timeout=120)

    assert result.returncode == 1
    assert f"Port {port} is in use" in result.stderr
    assert "Traceback" not in result.stderr


def test_the_manual_lists_every_setting_and_metric(pytestconfig):
    docs = pytestconfig.rootpath / "docs"
    manual = "".join((docs / page).read_text("utf-8") for page in ("self-hosting.md", "operating.md"))
    settings = [f"TALEKEEPER_{name.upper()}" for name in Settings.model_fields if name != "token"]
    series = [one.describe()[0].name for name, one in vars(metrics).items() if name.isupper()]

    assert [name for name in settings + series if f"| `{name}" not in manual] == []


def test_a_privacy_policy_needs_a_web_address(monkeypatch):
    monkeypatch.setenv("TALEKEEPER_PRIVACY_URL", " https://example.org/our policy ")
    assert load_settings().privacy_url == "https://example.org/our%20policy"

    monkeypatch.setenv("TALEKEEPER_PRIVACY_URL", "example.org/privacy")
    with pytest.raises(SettingsError, match="TALEKEEPER_PRIVACY_URL must be a web address"):
        load_settings()
