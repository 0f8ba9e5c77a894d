"""The Lua scripts, each of which sees the stored format's constants and `prelude.lua`."""

import hashlib
from importlib.resources import files
from typing import NamedTuple

from croupier.store.records import EVENTS_KEPT, FORMAT, LEEWAY_MS, RECEIPT_BYTES, RECEIPTS_KEPT, ROUNDS_KEPT
from croupier.store.refusals import REFUSAL_BYTES

_CONSTANTS = f"""
local FORMAT, EVENTS_KEPT = {FORMAT}, {EVENTS_KEPT}
local ROUNDS_KEPT, LEEWAY_MS = {ROUNDS_KEPT}, {LEEWAY_MS}
local RECEIPT_BYTES, RECEIPTS_KEPT = {RECEIPT_BYTES}, {RECEIPTS_KEPT}
local REFUSAL_BYTES = {REFUSAL_BYTES}
"""


class Script(NamedTuple):
    source: str
    sha: str


def script(name: str, *includes: str) -> Script:
    shebang, body = _read(name).split("\n", 1)
    source = shebang + _CONSTANTS + "".join(map(_read, ("prelude", *includes))) + body
    return Script(source, hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest())


def _read(name: str) -> str:
    folder, _, name = name.rpartition("/")
    return (files("croupier") / (folder or "store") / "lua" / f"{name}.lua").read_text("utf-8")
