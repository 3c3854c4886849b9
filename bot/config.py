"""The operator's settings, from the environment or a `.env` file."""

from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import BeforeValidator, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.errors import Refusal

LogLevel = Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)]


def _default_database() -> Path:
    return user_data_path("doublets", appauthor=False) / "doublets.db"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="DOUBLETS_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database: Path = Field(default_factory=_default_database)
    prefix: str | None = Field(default=None, max_length=5)
    shards: int | None = Field(default=None, ge=1)
    log_level: LogLevel = "INFO"

    @field_validator("database")
    @classmethod
    def _expand_home(cls, path: Path) -> Path:
        return path.expanduser()


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        name = f"DOUBLETS_{problem['loc'][0]}".upper()
        raise Refusal(f"{name} is wrong: {problem['msg']}.") from None
    except (OSError, UnicodeError):
        raise Refusal("Can't read .env. Make it readable and save it as UTF-8.") from None
