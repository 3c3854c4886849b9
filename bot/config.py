"""The operator's settings, from the environment or a `.env` file."""

import re
from contextlib import suppress
from datetime import time
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import BeforeValidator, Field, SecretStr, ValidationError, field_validator
from pydantic_core import PydanticCustomError
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot import env_file
from bot.core.runtime import SHARED_TIME
from bot.db.location import Location, read_url
from bot.db.recovery.ledger import Ledger
from bot.db.shards import Shards
from bot.errors import OperatorError

LogLevel = Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)]


_FOLDER_HERE = Path("doublets-data")


def _user_folder() -> Path:
    return user_data_path("doublets", appauthor=False)


def _has_data(folder: Path) -> bool:
    """PostgreSQL leaves only a ledger there, and a lost database only its backups."""
    return any(not each.name.startswith(".") for each in folder.glob("*"))


def _default_database() -> Path:
    """An empty folder never hides one with data."""
    here = _FOLDER_HERE.absolute()
    is_here = here.is_dir() and (_has_data(here) or not _has_data(_user_folder()))
    return (here if is_here else _user_folder()) / "doublets.db"


def keep_data_here() -> None:
    """A hosting panel keeps only the bot's folder. Data that already has a place stays there."""
    with suppress(OSError, OperatorError):  # The command itself tells of these.
        if "database" not in load_settings().model_fields_set and not _has_data(_user_folder()):
            _FOLDER_HERE.mkdir(mode=0o700, exist_ok=True)


def _read_shard_ids(text: str, total: int) -> tuple[int, ...]:
    ids: set[int] = set()
    for part in text.split(","):
        found = re.fullmatch(r"\s*([0-9]{1,9})(?:\s*-\s*([0-9]{1,9}))?\s*", part)
        if not found or (first := int(found[1])) > (last := int(found[2] or found[1])):
            raise OperatorError("DOUBLETS_SHARD_IDS must look like 0-3, or 0,2, or 0-3,8.")
        if last >= total:
            raise OperatorError(
                f"DOUBLETS_SHARD_IDS has shard {last}, but shards count from 0, "
                f"so with DOUBLETS_SHARDS={total} the last is {total - 1}."
            )
        ids.update(range(first, last + 1))
    return tuple(sorted(ids))


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="DOUBLETS_",
        env_file=env_file.PATH,
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database: Path = Field(default_factory=_default_database)
    database_url: SecretStr | None = None
    prefix: str | None = Field(default=None, max_length=5)
    shards: int | None = Field(default=None, ge=1)
    shard_ids: str | None = None
    requests_per_second: int = Field(default=50, ge=1)
    log_level: LogLevel = "INFO"
    backup_dir: Path | None = None
    backups_kept: int = Field(default=7, ge=0)
    health_host: str = "127.0.0.1"
    health_port: int | None = Field(default=None, ge=1, le=65535)
    shared_time: time = SHARED_TIME
    tiles: bool = True

    @field_validator("shared_time", mode="before")
    @classmethod
    def _read_time(cls, value: object) -> time:
        """Pydantic alone would take "8" as seconds, and an offset that would then be ignored."""
        written = r"([01]?\d|2[0-3]):([0-5]\d)(?::00)?(?: ?UTC)?"
        if found := re.fullmatch(written, str(value).strip(), re.IGNORECASE):
            return time(int(found[1]), int(found[2]))
        raise PydanticCustomError("time", "Write a time of day in UTC, such as 08:00")

    @field_validator("database", "backup_dir")
    @classmethod
    def _read_path(cls, path: Path | None) -> Path | None:
        if re.search(r"[\x00-\x1f]", str(path)):  # Such as the \n of "C:\new".
            raise PydanticCustomError("path", "Write a path with backslashes without quotes")
        return path and path.expanduser()

    @property
    def location(self) -> Location:
        url = self.database_url
        return read_url(url.get_secret_value()) if url else self.database

    @property
    def own_shards(self) -> Shards:
        if self.shard_ids is None:
            return Shards(self.shards)
        if not self.shards:
            raise OperatorError(
                "DOUBLETS_SHARD_IDS needs DOUBLETS_SHARDS, the number of shards in all processes."
            )
        ids = _read_shard_ids(self.shard_ids, self.shards)
        if len(ids) < self.shards and not self.database_url:
            raise OperatorError(
                "DOUBLETS_SHARD_IDS leaves shards to other processes, which can't share a SQLite "
                "file. Set DOUBLETS_DATABASE_URL, or unset DOUBLETS_SHARD_IDS."
            )
        return Shards(self.shards, ids)

    @property
    def backup_folder(self) -> Path:
        return self.backup_dir or self.database.parent / "backups"

    @property
    def ledger(self) -> Ledger:
        url = None if isinstance(location := self.location, Path) else location
        return Ledger(self.database, self.backup_folder, url)

    @property
    def has_token(self) -> bool:
        return bool(self.token and self.token.get_secret_value().strip())

    def required_token(self) -> str:
        token = self.token.get_secret_value().strip() if self.token else ""
        if not token and (misnamed := env_file.misnamed()):
            raise OperatorError(
                f"DISCORD_TOKEN is not set, but there is a file named {misnamed}. Rename it to "
                ".env. Windows hides the ending until you turn on File name extensions."
            )
        if not token:
            raise OperatorError(
                "DISCORD_TOKEN is not set. Put the bot's token in the environment or in .env."
            )
        if not (token.isascii() and token.isprintable()):
            raise OperatorError("DISCORD_TOKEN holds characters that no token has. Copy it again.")
        return token


def load_settings() -> Settings:
    try:
        return Settings(_env_file_encoding=env_file.encoding())  # type: ignore[call-arg]
    except ValidationError as error:
        problem = error.errors()[0]
        name = f"DOUBLETS_{problem['loc'][0]}".upper()
        raise OperatorError(f"{name} is wrong: {problem['msg']}.") from None
    except (OSError, UnicodeError):
        raise OperatorError("Can't read .env. Make it readable and save it as UTF-8.") from None
