"""Apps: back ends that own tables, each declared by the operator with `CROUPIER_APP_<NAME>_*` variables."""

import base64
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any
from urllib.parse import urlsplit

from croupier.config.variables import PREFIX, CannotStart, items, read_count, read_variable

SHORTEST_KEY = 32
TABLE_TOKEN = re.compile(r"(h|s\d+)_[0-9a-f]{40}")
_SHORTEST_SECRET_BYTES = 16


def _keys(text: str) -> tuple[str, ...]:
    keys = items(text)
    if not all(len(key) >= SHORTEST_KEY and key.isascii() and not TABLE_TOKEN.fullmatch(key) for key in keys):
        raise ValueError(f"random secrets of at least {SHORTEST_KEY} ASCII characters, separated by commas")
    return keys


def _url(text: str) -> str:
    try:
        url = urlsplit(text)
        is_sound = (
            url.scheme in ("http", "https") and url.hostname and url.port != 0 and "@" not in url.netloc
        )
    except ValueError:
        is_sound = False
    if not (is_sound and re.fullmatch("[!-~]+", text)):
        raise ValueError("an http or https URL in ASCII, with no space or password in it")
    return text


def _secrets(text: str) -> tuple[bytes, ...]:
    try:
        written = [secret.removeprefix("whsec_").rstrip("=") for secret in items(text)]
        secrets = tuple(
            base64.b64decode(secret + "=" * (-len(secret) % 4), validate=True) for secret in written
        )
    except ValueError:
        secrets = (b"",)
    if min(map(len, secrets)) < _SHORTEST_SECRET_BYTES:
        raise ValueError("whsec_ and then random bytes in base64, as from `openssl rand -base64 32`")
    return secrets


def _setting(read: Callable[[str], object], default: Any) -> Any:
    return field(default=default, repr=False, metadata={"read": read})


@dataclass(frozen=True)
class App:
    name: str
    keys: tuple[str, ...] = _setting(_keys, ())
    tables_per_minute: int = _setting(read_count, 6000)
    wrong_codes_per_minute: int = _setting(read_count, 600)
    pictures_per_minute: int = _setting(read_count, 3000)
    stored_kb_per_minute: int = _setting(read_count, 600_000)
    webhook_url: str | None = _setting(_url, None)
    webhook_secret: tuple[bytes, ...] = _setting(_secrets, ())


_READERS = {setting.name.upper(): setting.metadata["read"] for setting in fields(App) if setting.metadata}
_VARIABLE = re.compile(f"{PREFIX}APP_([A-Za-z0-9_]{{1,40}})_({'|'.join(_READERS)})")


def read_apps(environ: Mapping[str, str], api_keys: tuple[str, ...]) -> tuple[App, ...]:
    settings: dict[str, dict[str, Any]] = {}
    for variable, text in sorted(environ.items()):
        if (match := _VARIABLE.fullmatch(variable)) and text.strip():
            own = settings.setdefault(match[1].lower(), {})
            own[match[2].lower()] = read_variable(variable, text, _READERS[match[2]])
    apps, taken = tuple(App(name, **own) for name, own in settings.items()), set(api_keys)
    for app in apps:
        stem = f"{PREFIX}APP_{app.name.upper()}"
        if not app.keys:
            raise CannotStart(f"{stem}_KEYS must be set, since the app has other settings.")
        if bool(app.webhook_url) != bool(app.webhook_secret):
            raise CannotStart(f"{stem}_WEBHOOK_URL and {stem}_WEBHOOK_SECRET must be set together.")
        if taken.intersection(app.keys):
            raise CannotStart(f"{stem}_KEYS must be its own, but one is also another app's or an API key.")
        taken.update(app.keys)
    return apps


def app_variables(environ: Mapping[str, str]) -> list[str]:
    """Every valid variable of each app that the environment seems to name. It is used to suggest fixes for
    typos."""
    stems = {name.rpartition("_")[0] for name in environ if name.startswith(f"{PREFIX}APP_")}
    stems |= {f"{PREFIX}APP_{match[1]}" for name in environ if (match := _VARIABLE.fullmatch(name))}
    return [f"{stem}_{setting}" for stem in sorted(stems) for setting in _READERS]
