"""The Lua scripts, each of which sees the stored format's constants."""

import hashlib
from importlib.resources import files
from typing import NamedTuple

from croupier.store.records import EVENTS_KEPT, FORMAT, RECEIPT_BYTES, RECEIPTS_KEPT

_PRELUDE = f"""
local FORMAT, EVENTS_KEPT = {FORMAT}, {EVENTS_KEPT}
local RECEIPT_BYTES, RECEIPTS_KEPT = {RECEIPT_BYTES}, {RECEIPTS_KEPT}
local function now()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end
"""


class Script(NamedTuple):
    source: str
    sha: str


def script(name: str) -> Script:
    shebang, body = (files("croupier.store") / "lua" / f"{name}.lua").read_text("utf-8").split("\n", 1)
    source = shebang + _PRELUDE + body
    return Script(source, hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest())
