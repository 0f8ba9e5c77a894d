"""Today's spec takes nothing away from the last release's, and the comparison would notice if it did."""

from copy import deepcopy

import pytest

from tests.release.support import differences
from tests.release.support.releases import LAST, MARKS
from tests.release.support.spec_changes import breaking_changes
from tests.support.api import ok

pytestmark = MARKS

GONE = object()
TABLE, JOIN, EVENTS = "/v1/tables/{table_id}", "/v1/join", "/v1/tables/{table_id}/events"
START, STREAM = f"{TABLE}/start", f"{TABLE}/stream"
JSON = "application/json"


def path(*steps):
    return ("paths", *steps)


def schema(name, *steps):
    return ("components", "schemas", name, *steps)


def field(name, *steps):
    return schema(name, "properties", *steps)


def plus(item):
    return lambda items: [*items, item]


def minus(item):
    return lambda items: [other for other in items if other != item]


def planted(steps, change):
    """The release's spec with one value removed, replaced, or passed through a function."""
    node = document = deepcopy(LAST.spec.document)
    *way, last = steps
    for step in way:
        node = node[step]
    if change is GONE:
        del node[last]
    else:
        node[last] = change(node[last]) if callable(change) else change
    return document


# What the comparison must say, where the change is planted, and the change.
BREAKING = [
    (f"{JOIN}: removed", path(JOIN), GONE),
    (f"PATCH {TABLE}: removed", path(TABLE, "patch"), GONE),
    (f"POST {JOIN}: operationId changed", path(JOIN, "post", "operationId"), "join"),
    (f"POST {JOIN}: tags changed", path(JOIN, "post", "tags"), ["Joining"]),
    (f"POST {JOIN}: security no longer allows", path(JOIN, "post", "security"), [{"token": []}]),
    ("security token: scheme changed", ("components", "securitySchemes", "token", "scheme"), "basic"),
    (f"GET {STREAM} query after: removed", path(STREAM, "get", "parameters", 0, "name"), "since"),
    (f"GET {STREAM} query seat: removed", path(STREAM, "get", "parameters", 1, "in"), "header"),
    (f"GET {STREAM} query after: now required", path(STREAM, "get", "parameters", 0, "required"), True),
    (
        f"GET {STREAM} query from: now required",
        path(STREAM, "get", "parameters"),
        plus({"in": "query", "name": "from", "required": True, "schema": {}}),
    ),
    (f"GET {STREAM} path table_id: type changed", path(STREAM, "parameters", 0, "schema", "type"), "integer"),
    (
        f"GET {STREAM} query seat: maximum narrowed",
        path(STREAM, "get", "parameters", 1, "schema", "maximum"),
        9,
    ),
    (
        f"GET {STREAM} header Last-Event-ID: pattern changed",
        path(STREAM, "get", "parameters", 3, "schema", "pattern"),
        "^[0-9]$",
    ),
    (f"POST {START} body: now required", path(START, "post", "requestBody", "required"), True),
    (f"POST {START} body {JSON}: removed", path(START, "post", "requestBody"), GONE),
    (
        f"POST {JOIN} body {JSON}: $ref changed",
        path(JOIN, "post", "requestBody", "content", JSON, "schema", "$ref"),
        "#/components/schemas/SeatRequest",
    ),
    (f"POST {JOIN} 201: removed", path(JOIN, "post", "responses", "201"), GONE),
    (f"POST {JOIN} 201 {JSON}: removed", path(JOIN, "post", "responses", "201", "content"), GONE),
    (f"POST {JOIN} 503 Retry-After: removed", path(JOIN, "post", "responses", "503", "headers"), GONE),
    ("Folded: removed", schema("Folded"), GONE),
    ("Table dealer: removed", field("Table", "dealer"), GONE),
    ("SeatRequest bot: removed", field("SeatRequest", "bot"), GONE),
    ("Table you: $ref changed", field("Table", "you", "$ref"), "#/components/schemas/Seat"),
    ("Table round: type changed", field("Table", "round", "type"), "string"),
    ("Table dealer: type changed", field("Table", "dealer", "type"), ["integer", "null"]),
    ("SettingsChanges unit: type changed", field("SettingsChanges", "unit", "type"), "string"),
    ("Table waiting_for items: type changed", field("Table", "waiting_for", "items", "type"), "string"),
    ("Table version: format changed", field("Table", "version", "format"), "int32"),
    ("Event at: format changed", field("Event", "at", "format"), GONE),
    (
        "Table status: no longer knows waiting",
        field("Table", "status", "x-extensible-enum"),
        minus("waiting"),
    ),
    ("Table status: enum changed", field("Table", "status", "enum"), ["waiting", "playing", "finished"]),
    ("Table: closed to other properties", schema("Table", "additionalProperties"), False),
    ("SeatRequest chips: now required", schema("SeatRequest", "required"), plus("chips")),
    ("Gift amount: minimum narrowed", field("Gift", "amount", "minimum"), 1),
    ("Gift amount: maximum narrowed", field("Gift", "amount", "maximum"), 100),
    ("SeatRequest name: minLength narrowed", field("SeatRequest", "name", "minLength"), 2),
    ("SeatRequest name: maxLength narrowed", field("SeatRequest", "name", "maxLength"), 39),
    ("TableRequest players: minItems narrowed", field("TableRequest", "players", "minItems"), 1),
    ("TableRequest game: maxLength narrowed", field("TableRequest", "game", "maxLength"), 40),
    (
        "StartRoundRequest stack items: maxItems narrowed",
        field("StartRoundRequest", "stack", "items", "maxItems"),
        51,
    ),
    ("Seat chips: no longer required", schema("Seat", "required"), minus("chips")),
    ("Drank given_by: now required, but stored", schema("Drank", "required"), plus("given_by")),
    ("Result rank: now required, but stored", schema("Result", "required"), plus("rank")),
]

HARMLESS = {
    "a path": (path("/v1/more"), {"get": {"operationId": "more", "responses": {}}}),
    "a status": (path(JOIN, "post", "responses", "418"), {"description": "No coffee."}),
    "an optional parameter": (path(EVENTS, "get", "parameters"), plus({"in": "query", "name": "more"})),
    "a schema": (schema("More"), {"type": "object"}),
    "an optional request field": (field("SeatRequest", "colour"), {"type": "string"}),
    "an optional event field": (field("Drank", "why"), {"type": "string"}),
    "a required reply field": (schema("Action", "required"), plus("inputs")),
    "a known value": (field("Table", "game", "x-extensible-enum"), plus("snap")),
    "a request field made optional": (schema("GuessRequest", "required"), minus("guess")),
    "a higher ceiling": (field("SeatRequest", "name", "maxLength"), 41),
    "a lower floor": (field("SeatRequest", "name", "minLength"), 0),
    "a bound lifted": (field("Gift", "amount", "maximum"), GONE),
    "a description": (field("Table", "round", "description"), "Other words."),
}


def test_nothing_in_the_releases_spec_is_removed_renamed_retyped_or_narrowed(api):
    changes = breaking_changes(LAST.spec.document, ok(api.get("/openapi.json")))
    unlisted = [change for change in changes if change not in differences.SPEC]
    assert not unlisted, "\n".join(unlisted)


@pytest.mark.parametrize(("complaint", "steps", "change"), BREAKING, ids=[case[0] for case in BREAKING])
def test_a_planted_change_is_caught(complaint, steps, change):
    (found,) = breaking_changes(LAST.spec.document, planted(steps, change))
    assert found.startswith(complaint)


@pytest.mark.parametrize("addition", HARMLESS)
def test_an_addition_is_let_through(addition):
    assert breaking_changes(LAST.spec.document, planted(*HARMLESS[addition])) == []
