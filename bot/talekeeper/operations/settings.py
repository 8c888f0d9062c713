"""What the operator can configure, read from the environment and then from a `.env` file."""

import os
import re
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from talekeeper.manuscript.markup.links import safe_address

PREFIX = "TALEKEEPER_"
TOKEN_VARIABLE = "DISCORD_TOKEN"
ENV_FILE_VARIABLE = "TALEKEEPER_ENV_FILE"
SQLITE_DRIVER = "sqlite+aiosqlite"
POSTGRES_DRIVER = "postgresql+asyncpg"


class SettingsError(Exception):
    """Says which settings are wrong and what they should be. Never quotes a value: it may be a secret."""


def default_database_url() -> str:
    path = user_data_path("talekeeper", appauthor=False) / "talekeeper.db"
    return URL.create(SQLITE_DRIVER, database=str(path)).render_as_string()


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_file_encoding="utf-8-sig",  # Windows editors may start the file with a byte order mark.
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
        frozen=True,
    )

    token: SecretStr | None = Field(default=None, validation_alias=TOKEN_VARIABLE)
    database_url: str = Field(default_factory=default_database_url, repr=False)
    api_url: str = "https://discord.com/api/v10"
    gateway_url: str = "wss://gateway.discord.gg/"
    message_content: bool = False
    grace_days: int = Field(default=30, ge=0, le=3650)
    privacy_url: str | None = None
    shard_count: int | None = Field(default=None, ge=1, le=65536)
    shards: str | None = None
    log_format: Literal["text", "json"] = "text"
    monitor_port: int | None = Field(default=None, ge=1, le=65535)
    monitor_host: str = "127.0.0.1"

    @property
    def shard_ids(self) -> list[int] | None:
        return _shard_ids(self.shards, self.shard_count) if self.shards and self.shard_count else None

    @property
    def secrets(self) -> list[str]:
        """What must not be printed. A short password may be a common word, so is hidden only in URLs."""
        url = make_url(self.database_url)
        passwords = [url.password or "", *url.normalized_query.get("password", ())]
        token = [self.token.get_secret_value()] if self.token else []
        return token + [password for password in passwords if len(password) > len("talekeeper")]

    @field_validator("token")
    @classmethod
    def _tidy_token(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret is None:
            return None
        # `docker run --env-file` keeps quotes, and "Bot " is often copied from examples of the HTTP header.
        token = secret.get_secret_value().strip().strip("\"'").removeprefix("Bot ").strip()
        if not all("!" <= character <= "~" for character in token):
            raise ValueError(
                "holds spaces or other characters that no token has. "
                "Copy it again from the Bot page at https://discord.com/developers/applications"
            )
        return SecretStr(token) if token else None

    @field_validator("database_url")
    @classmethod
    def _name_async_driver(cls, text: str) -> str:
        return database_url_from(text)

    @field_validator("shards")
    @classmethod
    def _check_shards(cls, text: str | None, others: ValidationInfo) -> str | None:
        if text is None or not {"shard_count", "database_url"} <= others.data.keys():
            return text
        if (count := others.data["shard_count"]) is None:
            raise ValueError("needs TALEKEEPER_SHARD_COUNT (--shard-count), the total over all processes.")
        if len(_shard_ids(text, count)) < count and others.data["database_url"].startswith("sqlite"):
            raise ValueError(
                "leaves shards to other processes, so TALEKEEPER_DATABASE_URL must be PostgreSQL."
            )
        return text

    @field_validator("privacy_url")
    @classmethod
    def _check_privacy_url(cls, text: str | None) -> str | None:
        if text is not None and not (text := safe_address(text.strip())):
            raise ValueError("must be a web address, such as https://example.org/privacy.")
        return text

    @field_validator("api_url")
    @classmethod
    def _check_api_url(cls, text: str) -> str:
        url = text.strip().rstrip("/")
        if not _is_address(url, "http", "https") or not url.endswith("/api/v10"):
            raise ValueError(
                "must be an http:// or https:// address that ends in /api/v10 and has no user name or "
                "query, such as http://127.0.0.1:8080/api/v10."
            )
        return url

    @field_validator("gateway_url")
    @classmethod
    def _check_gateway_url(cls, text: str) -> str:
        url = text.strip()
        if not _is_address(url, "ws", "wss"):
            raise ValueError(
                "must be a ws:// or wss:// address with no user name or query, such as ws://127.0.0.1:8080/."
            )
        return url


def database_url_from(text: str) -> str:
    """Names the async driver. Raises ValueError."""
    example = (
        "such as sqlite:///talekeeper.db (relative), sqlite:////srv/talekeeper.db (absolute) "
        "or postgresql://user:password@host/talekeeper."
    )
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        raise ValueError(f"must be a database URL, {example}") from None
    if url.drivername in ("postgres", "postgresql", POSTGRES_DRIVER):
        # Otherwise the rest of the password would be taken for the host, and printed.
        if "@" in f"{url.host}{url.database}":
            raise ValueError("must have each @ in its password written as %40.")
        return url.set(drivername=POSTGRES_DRIVER).render_as_string(hide_password=False)
    if url.drivername not in ("sqlite", SQLITE_DRIVER):
        raise ValueError(f"must be an SQLite or PostgreSQL URL, {example}")
    # Without a file SQLite keeps everything in memory, and the first restart would lose every story.
    if url.host or not url.database or url.database == ":memory:":
        raise ValueError(f"must name a file, {example}")
    path = Path(url.database).expanduser() if url.database.startswith("~/") else url.database
    return url.set(drivername=SQLITE_DRIVER, database=str(path)).render_as_string(hide_password=False)


def _shard_ids(text: str, count: int) -> list[int]:
    ids: set[int] = set()
    for part in text.split(","):
        span = re.fullmatch(r"(\d+)(?:-(\d+))?", part.strip())
        if not span or not int(span[1]) <= (last := int(span[2] or span[1])) < count:
            raise ValueError(f"must be numbers or ranges from 0 to {count - 1}, written like 0,2 or 0-3.")
        ids.update(range(int(span[1]), last + 1))
    return sorted(ids)


def _is_address(url: str, *schemes: str) -> bool:
    try:
        parts = urlsplit(url)
        has_host = bool(parts.hostname) and parts.port != 0 and " " not in url
    except ValueError:
        return False
    return has_host and parts.scheme in schemes and parts.username is None and not parts.query


def env_file() -> Path:
    return Path(os.environ.get(ENV_FILE_VARIABLE) or ".env").absolute()


def load_settings(**options: Any) -> Settings:
    """Options from the command line win, unless None. Raises SettingsError with a line for each bad value."""
    path = env_file()
    if os.environ.get(ENV_FILE_VARIABLE) and not path.exists():
        raise SettingsError(f"{ENV_FILE_VARIABLE} names {path}, which does not exist.")
    try:
        return Settings(_env_file=path, **{name: one for name, one in options.items() if one is not None})
    except ValidationError as error:
        lines = [f"{_variable(str(one['loc'][0]))} {_advice(one['msg'])}" for one in error.errors()]
        raise SettingsError("\n".join(lines)) from None
    except UnicodeDecodeError:
        raise SettingsError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise SettingsError(f"{path} cannot be read: {error.strerror}.") from None


def _advice(message: str) -> str:
    if "boolean" in message:
        return "must be true or false."
    if message.startswith("Input should"):
        return f"must{message.removeprefix('Input should').split(', unable')[0]}."
    return message.removeprefix("Value error, ")


def _variable(field: str) -> str:
    if field == "shards":
        return f"{PREFIX}SHARDS (--shards)"
    return TOKEN_VARIABLE if field in ("token", TOKEN_VARIABLE) else PREFIX + field.upper()
