"""The operator's settings, from the environment and `.env`."""

from typing import Annotated, Literal, Self

from pydantic import Field, HttpUrl, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.verify_page import MAX_PAGE_URL
from db.database import StorageError, parse_url

MAX_SHARDS = 10_000


class BadSetting(Exception):
    """One line that names the setting and the cause, and never its value."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    discord_token: SecretStr | None = None
    database_url: str = Field("sqlite:///holecard.db", repr=False)
    discord_guild_id: int | None = Field(None, gt=0, lt=2**63)
    log_level: Literal["INFO", "WARNING", "ERROR"] = "INFO"
    rate_limit: int = Field(60, ge=1)
    shard_count: int | None = Field(None, ge=1, le=MAX_SHARDS)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    metrics_port: int | None = Field(None, ge=1, le=65535)
    metrics_host: str = "127.0.0.1"
    verify_url: str | None = None

    @field_validator("discord_token", mode="before")
    @classmethod
    def _tidy_token(cls, value: str | None) -> str | None:
        token = (value or "").strip().removeprefix("Bot ")
        if not (token.isascii() and token.isprintable()) or " " in token:
            raise ValueError("holds a space or another character that no token has: copy it again")
        return token or None

    @field_validator("database_url")
    @classmethod
    def _check_url(cls, value: str) -> str:
        try:
            parse_url(value)
        except StorageError as error:
            raise ValueError(str(error)) from None
        return value

    @field_validator("verify_url")
    @classmethod
    def _check_page(cls, value: str | None) -> str | None:
        """Discord refuses a whole message for one bad link."""
        if value is None or not value.strip():
            return None
        try:
            url = HttpUrl(value)
        except ValidationError:
            raise ValueError("must be a web address, such as https://example.org/verify.html") from None
        if url.username or url.password:
            raise ValueError("must hold no name or password, because every member sees it")
        address = str(url).partition("#")[0]
        if len(address) > MAX_PAGE_URL:
            raise ValueError(f"must have at most {MAX_PAGE_URL} characters, to leave room for a proof")
        return address

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, value: str) -> str:
        return value.strip().upper()

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split_ids(cls, value: object) -> object:
        return value.strip("[] ").replace(",", " ").split() if isinstance(value, str) else value

    @model_validator(mode="after")
    def _check_shards(self) -> Self:
        if self.shard_ids is not None:
            if self.shard_count is None:
                raise ValueError("SHARD_IDS needs SHARD_COUNT")
            if not self.shard_ids or not set(self.shard_ids) <= set(range(self.shard_count)):
                raise ValueError(f"SHARD_IDS must be from 0 to {self.shard_count - 1}")
            self.shard_ids = sorted(set(self.shard_ids))
        return self

    def shard_of(self, guild_id: int) -> int:
        """By Discord's formula."""
        return (guild_id >> 22) % (self.shard_count or 1)

    def owns(self, guild_id: int) -> bool:
        """Whether a server's events come to this process."""
        return self.shard_ids is None or self.shard_of(guild_id) in self.shard_ids


def load_settings() -> Settings:
    try:
        return Settings()
    except UnicodeDecodeError:
        raise BadSetting(".env is not UTF-8 text: save it again as UTF-8") from None
    except OSError as error:
        raise BadSetting(f"cannot read .env: {error.strerror}") from None
    except ValidationError as error:
        first = error.errors()[0]
        cause = first["msg"].removeprefix("Value error, ")
        raise BadSetting(f"{str(first['loc'][0]).upper()}: {cause}" if first["loc"] else cause) from None
