"""The host's settings, read from the environment or Streamlit's secrets and validated once."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, field_validator

from debate.errors import Refused

COMMUNITY_CLOUD_FOLDER = Path("/mount/src")


def in_community_cloud_folder() -> bool:
    return Path(__file__).is_relative_to(COMMUNITY_CLOUD_FOLDER)


def _split(value: object) -> object:
    return [part.strip() for part in value.split(",") if part.strip()] if isinstance(value, str) else value


Names = Annotated[tuple[str, ...], BeforeValidator(_split)]


class Settings(BaseModel):
    """Each is set by its name in capitals after `DEBATE_`, unless it has an alias."""

    model_config = ConfigDict(
        frozen=True,
        alias_generator=lambda name: f"DEBATE_{name.upper()}",
        validate_by_name=True,
        coerce_numbers_to_str=True,
        allow_inf_nan=False,
    )

    api_key: str = Field("", alias="ANTHROPIC_API_KEY", repr=False, description="The host's key for Claude")
    workspace_id: str = Field(
        "", alias="ANTHROPIC_WORKSPACE_ID", description="Only for a host's key that is not tied to one workspace"
    )
    base_url: str = Field(
        "", alias="ANTHROPIC_BASE_URL", description="Another server that speaks Claude's API, without `/v1`"
    )
    model: str = Field("claude-sonnet-5-6", description="The model that reviews, moderates and judges")
    fast_model: str = Field("claude-haiku-5-5", description="The model that drafts in parallel")
    models: Names = Field((), description="Further models that visitors may give to their reviewers")
    effort: Literal["low", "medium", "high", "none"] = Field(
        "medium", description="How hard the model thinks; `none` sends no effort, for servers that refuse one"
    )
    prices: Names = Field(
        (), description="Dollars per million tokens, as `model=input/output` or `model=input/output/write/read`"
    )
    round_cap_usd: float = Field(3, ge=0, description="The most that one round may cost")
    month_cap_usd: float = Field(50, ge=0, description="The most that the host's key may spend in a month (UTC)")
    open_to_anyone: bool = Field(False, description="Lets visitors use the host's key with no access code or sign-in")
    day_cap_usd: float = Field(5, ge=0, description="With `DEBATE_OPEN_TO_ANYONE`, the most spent in a day (UTC)")
    silence_seconds: float = Field(60, gt=0, description="How long the server may send nothing at all")
    turn_seconds: float = Field(360, gt=0, description="How long a reply may take, for each 10,000 tokens of room")
    rounds_per_visitor: int = Field(3, ge=1, description="Rounds that one visitor or API token may run at once")
    rounds_per_process: int = Field(60, ge=1, description="Rounds that one process runs at once; more wait their turn")
    database_url: str = Field("", repr=False, description="SQLite or PostgreSQL; unset, SQLite in the data folder")
    throwaway: bool = Field(False, description="On Community Cloud, takes real specs although SQLite may vanish")
    retention_days: int = Field(0, ge=0, description="Specs untouched for this long are deleted; 0 keeps them")
    access_code: str = Field("", repr=False, description="Asked once per browser")
    api_tokens: Names = Field((), repr=False, description="Without any, the API refuses everyone")
    agents_file: Path | None = Field(None, description="A TOML file of the host's own reviewers")
    rules_off: Names = Field((), description="Ids of checklist rules to skip")
    jobs_off: Names = Field((), description="Jobs to switch off, by name")
    chair: bool = Field(True, description="Whether a chair ends each review with a verdict and a ranking")
    panel_size: int = Field(4, ge=2, le=8, description="The most reviewers on an independent panel")
    rebuttals: int = Field(1, ge=0, le=3, description="The most rebuttals in a round; 0 switches them off")
    minor_conflicts: int = Field(2, ge=1, description="How many minor conflicts call for a rebuttal")
    rebuttal_warning: float = Field(0.5, ge=0, le=1, description="History warns when more panels than this rebut")

    @field_validator("api_key", "workspace_id")
    @classmethod
    def _fits_a_header(cls, key: str) -> str:
        if not is_key(key):
            raise ValueError("it can hold no spaces or accented letters")
        return key

    @field_validator("base_url")
    @classmethod
    def _is_a_web_address(cls, url: str) -> str:
        if url and not (urlsplit(url).scheme in ("http", "https") and urlsplit(url).hostname):
            raise ValueError("it must start with http:// or https://")
        return url

    @field_validator("prices")
    @classmethod
    def _are_prices(cls, prices: tuple[str, ...]) -> tuple[str, ...]:
        amount = r"\d+(?:\.\d+)?"
        if not all(re.fullmatch(rf"\S+={amount}/{amount}(?:/{amount}/{amount})?", price) for price in prices):
            raise ValueError("write each as model=input/output, such as my-model=0.5/2")
        return prices

    @classmethod
    def read(cls, values: Mapping[str, object]) -> Self:
        """An empty value counts as unset."""
        names = {field.alias for field in cls.model_fields.values()}
        given = {
            name: value.strip() if isinstance(value, str) else value for name, value in values.items() if name in names
        }
        try:
            return cls.model_validate({name: value for name, value in given.items() if value != ""})
        except ValidationError as error:
            first = error.errors()[0]
            reason = first["msg"].removeprefix("Value error, ")
            raise Refused(f"The setting {first['loc'][0]} is not valid: {reason}.") from None

    @property
    def has_model(self) -> bool:
        return bool(self.api_key or self.base_url)

    @property
    def destination(self) -> str:
        """Where a spec goes when a model reads it."""
        host = urlsplit(self.base_url).hostname
        return "Claude (Anthropic)" if host in (None, "api.anthropic.com") else f"the AI server at {host}"

    @property
    def database(self) -> str:
        return self.database_url or f"sqlite:///{user_data_path('spec-debate', appauthor=False) / 'rounds.db'}"


def without_strays(secrets: dict[str, Any]) -> dict[str, Any]:
    if stray := next(_settings_in_sections(secrets), None):
        raise Refused(f"The setting {stray} is inside a [section] of the secrets. The host should move it to the top.")
    return secrets


def _settings_in_sections(table: Mapping[str, Any]) -> Iterator[str]:
    for section in table.values():
        if isinstance(section, Mapping):
            yield from (name for name in section if name.startswith("DEBATE_"))
            yield from _settings_in_sections(section)


def is_key(key: str) -> bool:
    return bool(re.fullmatch(r"[!-~]*", key))
