"""Every setting, read from flags and `CROUPIER_*` variables, and checked before anything starts."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any

PREFIX = "CROUPIER_"
MAX_BODY_BYTES = 16 * 1024
OLDEST_REDIS = 7
_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://([\w.-]+|\[[0-9a-f:]+\])(:\d+)?")


class CannotStart(Exception):
    """Its message is the one line that the operator sees."""


def _between(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise ValueError(f"a whole number from {least} to {most}")
        return int(text)

    return read


def _one_of(values: Mapping[str, object]) -> Callable[[str], object]:
    def read(text: str) -> object:
        if text.lower() not in values:
            raise ValueError(f"one of {', '.join(values)}")
        return values[text.lower()]

    return read


def _items(text: str) -> tuple[str, ...]:
    if items := tuple(text.replace(",", " ").split()):
        return items
    raise ValueError("one or more values, separated by commas")


def _networks(text: str) -> tuple[IPv4Network | IPv6Network, ...]:
    try:
        return tuple(ip_network(item, strict=False) for item in _items(text))
    except ValueError:
        raise ValueError("addresses or networks such as 10.0.0.0/8, separated by commas") from None


def _origins(text: str) -> tuple[str, ...]:
    origins = tuple(item.rstrip("/").lower() for item in _items(text))
    if not all(origin == "*" or _ORIGIN.fullmatch(origin) for origin in origins):
        raise ValueError("* or origins such as https://example.com, separated by commas")
    return origins


def _folder(text: str) -> Path:
    try:
        return Path(text).expanduser()
    except RuntimeError:
        raise ValueError("a path whose ~ is a user's home") from None


_COUNT = _between(1, 10**9)
_SWITCH = _one_of({"on": True, "off": False, "true": True, "false": False, "1": True, "0": False})
_LEVEL = _one_of({level: level.upper() for level in ("debug", "info", "warning", "error")})


@dataclass(frozen=True)
class Config:
    host: str = field(default="127.0.0.1", metadata={"read": str})
    port: int = field(default=8000, metadata={"read": _between(0, 65_535)})
    workers: int = field(default=2, metadata={"read": _between(1, 256)})
    redis_url: str | None = field(default=None, repr=False, metadata={"read": str})
    data_dir: Path = field(default=Path("croupier-data"), metadata={"read": _folder})
    table_ttl_seconds: int = field(default=7 * 86_400, metadata={"read": _COUNT})
    max_streams: int = field(default=10_000, metadata={"read": _COUNT})
    max_spectator_streams: int = field(default=200, metadata={"read": _COUNT})
    max_token_streams: int = field(default=10, metadata={"read": _COUNT})
    rate_limits: bool = field(default=True, metadata={"read": _SWITCH})
    changes_per_minute: int = field(default=6_000, metadata={"read": _COUNT})
    tables_per_minute: int = field(default=600, metadata={"read": _COUNT})
    wrong_codes_per_minute: int = field(default=30, metadata={"read": _COUNT})
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = field(default=(), metadata={"read": _networks})
    cors_origins: tuple[str, ...] = field(default=("*",), metadata={"read": _origins})
    api_keys: tuple[str, ...] = field(default=(), repr=False, metadata={"read": _items})
    log_level: str = field(default="INFO", metadata={"read": _LEVEL})


def variables() -> list[str]:
    return [PREFIX + setting.name.upper() for setting in fields(Config)]


def read_config(flags: Mapping[str, str | None], environ: Mapping[str, str]) -> Config:
    """A flag beats its variable. An empty value counts as none."""
    values: dict[str, Any] = {}
    for setting, variable in zip(fields(Config), variables(), strict=True):
        sources = {
            f"--{setting.name.replace('_', '-')}": flags.get(setting.name),
            variable: environ.get(variable),
        }
        if setting.name == "redis_url":
            sources["REDIS_URL"] = environ.get("REDIS_URL")
        if source := next((name for name, text in sources.items() if text and text.strip()), None):
            try:
                values[setting.name] = setting.metadata["read"](str(sources[source]).strip())
            except ValueError as wanted:
                raise CannotStart(f"{source} must be {wanted}.") from None
    return Config(**values)
