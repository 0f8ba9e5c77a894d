"""Brings a record from an older format up to today's, one format at a time.

A step works on plain data, so that it never depends on what today's classes look like.
"""

from collections.abc import Callable
from typing import Any

import msgspec

from croupier_engine.language.names import free_label

Plain = dict[str, Any]


def _from_1(record: Plain, table: Plain) -> None:
    # Format 1 had one count of changes for the whole table, which cannot be split by token.
    record.pop("changes_this_minute", None)
    table["seats_given"] = len(table.get("seats", ()))
    # Namesakes had no labels to tell them apart. The first to arrive keeps the name.
    labels: list[str] = []
    for seat in sorted(table.get("seats", ()), key=lambda seat: seat["number"]):
        if seat.get("status") != "left":
            labels.append(free_label(seat["name"], labels))
            if labels[-1] != seat["name"]:
                seat["alias"] = labels[-1]


def _from_2(record: Plain, table: Plain) -> None:
    table["has_app"] = record.get("app") is not None
    record["lacks_match_settings"] = record.get("pool") is not None
    # The blinds followed the dealer. Only a game that had them kept each hand's chips beside its cards.
    match table.get("round"):
        case {"state": {"betting": _, "hands": [{"chips": _, "cards": _}, *_] as hands}}:
            table["big_blind"] = hands[0 if len(hands) == 2 else 1]["seat"]


# Each changes, in place, a record and its table from that format into the next.
STEPS: dict[int, Callable[[Plain, Plain], None]] = {1: _from_1, 2: _from_2}


def upgraded(packed: bytes, stored_format: int) -> bytes:
    record = msgspec.msgpack.decode(packed)
    table = msgspec.msgpack.decode(record["table"])
    for number in range(stored_format, max(STEPS) + 1):
        STEPS[number](record, table)
    return msgspec.msgpack.encode(record | {"table": msgspec.msgpack.encode(table)})


def level_in_format_1(kind: str, detail: Plain) -> str:
    """The log is never rewritten, so an event that was stored with no level gets one as it is read."""
    match kind, detail:
        case "cards_moved", {"to_place": "draw_off"} | {"from_place": "draw_off"}:
            return "normal"
        case "cards_moved", {"cards": []} | {"to_place": "deck" | "muck"} | {
            "from_place": "deck",
            "to_place": "row",
        }:
            return "minor"
        case "cards_moved", {"from_place": "bus"}:
            return "key" if detail["to_place"] == "bus" else "minor"
        case "cards_moved", {"to_place": "row" | "table_cards"}:
            return "key"
        case ("wagered", {"kind": "ante", "all_in": False}) | ("shuffled" | "betting_opened", _):
            return "minor"
        case "guessed", _:
            return "normal" if "hint" in detail else "key"
        case "folded", {"why": "killed"}:
            return "key"
    key = ("drank", "round_ended", "pot_won", "hand_shown", "table_card_turned", "bus_boarded")
    return "key" if kind in key else "normal"
