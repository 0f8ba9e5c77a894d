"""Loads the Lua scripts that work on stored tables, with the format's constants and `lua/helpers.lua`."""

from croupier.redis import scripts
from croupier.store.records import EVENTS_KEPT, FORMAT, LEEWAY_MS, RECEIPT_BYTES, RECEIPTS_KEPT, ROUNDS_KEPT
from croupier.store.refusals import REFUSAL_BYTES

_CONSTANTS = f"""
local FORMAT, EVENTS_KEPT = {FORMAT}, {EVENTS_KEPT}
local ROUNDS_KEPT, LEEWAY_MS = {ROUNDS_KEPT}, {LEEWAY_MS}
local RECEIPT_BYTES, RECEIPTS_KEPT = {RECEIPT_BYTES}, {RECEIPTS_KEPT}
local REFUSAL_BYTES = {REFUSAL_BYTES}
"""


def store_script(package: str, name: str, *includes: str) -> scripts.Script:
    helpers = "".join(scripts.read_lua(__package__, it) for it in ("helpers", *includes))
    return scripts.script(package, name, _CONSTANTS + helpers)
