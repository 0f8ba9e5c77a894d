"""Finds the language for a refusal that came before the engine was asked, such as that of an invalid body."""

from contextlib import suppress
from typing import Any

from flask import request

from croupier.api.http.bodies import SENT_BODY
from croupier.api.http.credentials import Credentials
from croupier.referee.referee import Referee
from croupier_engine.language.catalogues import LANGUAGES
from croupier_engine.language.typed import read_code, read_language
from croupier_engine.refusal import Refusal

_WITH_NO_TABLE = ("table_not_found", "code_not_found", "table_corrupt", "store_unavailable")


def language_of_request(referee: Referee, credentials: Credentials, refusal: Refusal) -> str:
    if table_id := (request.view_args or {}).get("table_id"):
        return language_at(referee, table_id, refusal)
    if refusal.code not in _WITH_NO_TABLE and (code := read_code(_sent("code"))):
        with suppress(Refusal):
            source = credentials.source(credentials.app_or_nobody())
            return referee.language(referee.table_with(code, source))
    asked = read_language(_sent("settings", "language") or _sent("table", "settings", "language"))
    return asked if asked in LANGUAGES else "en"


def language_at(referee: Referee, table_id: str, refusal: Refusal) -> str:
    with suppress(Refusal):
        if refusal.code not in _WITH_NO_TABLE:
            return referee.language(table_id)
    return "en"


def _sent(*path: str) -> str:
    value: Any = request.environ.get(SENT_BODY)
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value[:40] if isinstance(value, str) else ""
