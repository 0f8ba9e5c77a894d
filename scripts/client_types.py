"""Writes croupier-client's `spec.d.ts` from the spec.

So that generated clients accept what is added later, the spec leaves its objects and its sets of names open.
These types close them, so that a misspelt name does not compile. `index.d.ts` joins the parts that depend on
a game or an event's type into unions, which an app can add to.
"""

import json
import textwrap
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]
TARGET = ROOT / "service/croupier/play/client/spec.d.ts"

Schema = dict[str, Any]
_HEAD = """// Written from openapi/openapi.json by `./run spec`. Do not edit it.

import type { ActionName, GameId, RulesChanges, Table, TableEvent, Unlisted } from "./index.js";
"""
_GAME_PARTS = {"state": "State", "rules": "Rules", "private": "PrivateState"}
_RENAMED = {"Table": "TableFields", "Event": "EventFields", "RulesChanges": "KnownRulesChanges"}
_OF_ANY_GAME = ("place", "from_place", "to_place", "reason")  # fields in which each game has its own names
_SCALARS = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean", "null": "null"}


def declarations(spec: Schema) -> str:
    schemas = spec["components"]["schemas"]
    games = schemas["Table"]["properties"]["game"]["x-extensible-enum"]
    details = schemas["Event"]["properties"]
    events = {name: details[name] for name in details["type"]["x-extensible-enum"]}
    left_out = {"Table": ("game", "state", "rules"), "You": ("state",), "Event": ("type", *events)}
    shapes = {
        _RENAMED.get(name, name): _without(schema, left_out.get(name, ()))
        for name, schema in schemas.items()
        if name not in _GAME_PARTS.values()
    }
    shapes["KnownGames"] = _object({game: _parts_of(game, schemas) for game in games})
    shapes["KnownEvents"] = _object(events)
    shapes["KnownMoves"] = _object(_moves(spec))
    names = {tuple(games): "GameId", tuple(sorted(_moves(spec))): "ActionName"}
    return _HEAD + "".join(
        f"\n{_comment(shape, '')}export interface {name} {_members(shape, names, '')}\n"
        for name, shape in shapes.items()
    )


def _object(properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _without(schema: Schema, names: tuple[str, ...]) -> Schema:
    kept = {name: it for name, it in schema.get("properties", {}).items() if name not in names}
    return schema | {"properties": kept}


def _parts_of(game: str, schemas: Schema) -> Schema:
    parts = {part: schemas[envelope]["properties"].get(game) for part, envelope in _GAME_PARTS.items()}
    return _object({part: {"$ref": it["$ref"]} for part, it in parts.items() if it})


def _moves(spec: Schema) -> Schema:
    """Each action's body. Where games share a name, that of its plain path has the fields of them all."""
    posts = {
        path.removeprefix("/v1/tables/{table_id}/"): it.get("post") for path, it in spec["paths"].items()
    }
    return {
        action: {
            "description": post["summary"],
            **post["requestBody"]["content"]["application/json"]["schema"],
        }
        for action, post in posts.items()
        if post and "Actions" in post["tags"] and "/" not in action
    }


def _members(schema: Schema, names: dict[tuple[str, ...], str], indent: str) -> str:
    inner, lines = indent + "  ", []
    for name, it in schema["properties"].items():
        mark = "" if name in schema.get("required", ()) else "?"
        lines.append(f"{_comment(it, inner)}{inner}{name}{mark}: {_type(name, it, names, inner)};\n")
    return f"{{\n{''.join(lines)}{indent}}}"


def _type(field: str, schema: Schema, names: dict[tuple[str, ...], str], indent: str) -> str:
    if reference := schema.get("$ref"):
        name: str = reference.rpartition("/")[2]
        return "TableEvent" if name == "Event" else name

    def of_kind(kind: str) -> str:
        if kind == "object":
            return _members(schema, names, indent)
        if kind == "array":
            item = _type(field, schema["items"], names, indent)
            return f"({item})[]" if " " in item else f"{item}[]"
        values = tuple(schema.get("x-extensible-enum", ())) if kind != "null" else ()
        if not values:
            return _SCALARS[kind]
        others = ["(string & {})"] if field in _OF_ANY_GAME else ["Unlisted"] if field == "code" else []
        return names.get(values) or " | ".join([*map(json.dumps, values), *others])

    kinds = schema["type"]
    return " | ".join(map(of_kind, [kinds] if isinstance(kinds, str) else kinds))


def _comment(schema: Schema, indent: str) -> str:
    lines = textwrap.wrap(schema.get("description", ""), 100, break_on_hyphens=False)
    if len(lines) > 1:
        return "".join(f"{indent}{it}\n" for it in ["/**", *(f" * {line}" for line in lines), " */"])
    return f"{indent}/** {lines[0]} */\n" if lines else ""


def current() -> str:
    return declarations(json.loads((ROOT / "openapi/openapi.json").read_text("utf-8")))


if __name__ == "__main__":
    TARGET.write_text(current(), "utf-8")
