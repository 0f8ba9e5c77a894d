"""The spec is the manual, and keeps to the shapes that generated clients survive."""

import json
import keyword
import re
import subprocess

import openapi_spec_validator
import pytest

from scripts import client_types
from tests.support.servers import CROUPIER, ROOT, environment
from tests.support.spec import committed_spec

pytestmark = pytest.mark.any_redis

TEXT = (ROOT / "openapi" / "openapi.json").read_text()
SPEC = json.loads(TEXT)
SCHEMAS = SPEC["components"]["schemas"]
OPERATIONS = [
    (method, path, operation | {"parameters": item.get("parameters", []) + operation.get("parameters", [])})
    for path, item in SPEC["paths"].items()
    for method, operation in item.items()
    if method != "parameters"
]
each_operation = pytest.mark.parametrize(
    ("method", "path", "operation"),
    OPERATIONS,
    ids=[operation["operationId"] for *_, operation in OPERATIONS],
)

KEYWORDS = {
    *keyword.kwlist,
    *keyword.softkwlist,
    # TypeScript's, beyond those
    *"""any await boolean catch const constructor debugger declare default delete do enum export extends false
    function get implements infer instanceof interface keyof let module namespace never new null number of
    package private protected public readonly require set static string super switch symbol this throw true
    typeof undefined unknown var void""".split(),
    # Go's
    *"chan defer fallthrough func go goto map range select struct".split(),
    # Java's
    *"""abstract byte char double final float int long native permits record sealed short strictfp
    synchronized throws transient volatile""".split(),
}


def name_of(reference):
    return reference["$ref"].removeprefix("#/components/schemas/")


def request_media(operation):
    return list(operation.get("requestBody", {}).get("content", {}).values())


def reply_media(operation):
    """Of those in JSON, which is all but the stream."""
    contents = (response.get("content", {}) for response in operation["responses"].values())
    return [media for content in contents for kind, media in content.items() if kind.endswith("json")]


def within(where, schema, seen):
    """A schema and all that it holds or refers to, each with a name to report it by."""
    yield where, schema
    if "$ref" in schema and name_of(schema) not in seen:
        seen.add(name_of(schema))
        yield from within(name_of(schema), SCHEMAS[name_of(schema)], seen)
    if "items" in schema:
        yield from within(f"{where}[]", schema["items"], seen)
    for name, inner in schema.get("properties", {}).items():
        yield from within(f"{where}.{name}", inner, seen)


def reached_by(holders_of):
    seen = set()
    return {
        where: schema
        for *_, operation in OPERATIONS
        for number, holder in enumerate(holders_of(operation))
        for where, schema in within(f"{operation['operationId']}/{number}", holder["schema"], seen)
    }


REQUESTS = reached_by(lambda operation: request_media(operation) + operation["parameters"])
REPLIES = reached_by(reply_media)
# No operation has these: the socket's own, and what a webhook carries.
REQUESTS |= dict(within("socket", {"$ref": "#/components/schemas/SocketOpening"}, set()))
for message in ("SocketMove", "Webhook"):
    REPLIES |= dict(within(message.lower(), {"$ref": f"#/components/schemas/{message}"}, set()))
EVERYWHERE = [*REQUESTS.items(), *REPLIES.items()]


def types(schema):
    declared = schema.get("type", [])
    return [declared] if isinstance(declared, str) else declared


def test_the_committed_spec_is_the_one_that_the_code_makes():
    made = subprocess.run([*CROUPIER, "spec"], env=environment(), capture_output=True, check=True).stdout
    is_current = made.decode() == TEXT  # a diff of the two would take pytest minutes
    assert is_current, "Run ./run spec and commit openapi/openapi.json."


def test_the_client_librarys_types_are_those_that_the_spec_makes():
    is_current = client_types.TARGET.read_text("utf-8") == client_types.current()
    assert is_current, "Run ./run spec and commit the client library's spec.d.ts."


def test_the_server_serves_the_committed_spec(api):
    is_current = api.get("/openapi.json").text == TEXT
    assert is_current, "Run ./run spec and commit openapi/openapi.json."


def test_it_is_valid_openapi_3_1():
    assert [
        error.message for error in openapi_spec_validator.OpenAPIV31SpecValidator(SPEC).iter_errors()
    ] == []


@each_operation
def test_an_operation_is_described_with_its_parameters_and_responses(method, path, operation):
    assert operation["summary"]
    assert operation["description"]
    assert operation["tags"][0] in [tag["name"] for tag in SPEC["tags"] if tag["description"]]
    assert [it["name"] for it in operation["parameters"] if not it.get("description")] == []
    assert [status for status, it in operation["responses"].items() if not it["description"]] == []
    assert all(status.isdecimal() for status in operation["responses"])


def test_every_schema_and_field_is_described():
    fields = {
        f"{name}.{field}": it
        for name, schema in SCHEMAS.items()
        for field, it in schema["properties"].items()
    }
    assert [where for where, it in (SCHEMAS | fields).items() if not it.get("description")] == []


def test_every_known_value_is_described():
    """By name in its field's description or, as an event's type is, by the property that it names."""
    values = [
        (f"{name}.{field}: {value}", f"`{value}`" in it["description"] or value in schema["properties"])
        for name, schema in SCHEMAS.items()
        for field, it in schema["properties"].items()
        for value in it.get("items", it).get("x-extensible-enum", ())
    ]
    assert ("Table.status: playing", True) in values
    assert [value for value, described in values if not described] == []


@each_operation
def test_an_operation_has_valid_examples_of_its_request_and_success(method, path, operation):
    contents = [it.get("content", {}) for status, it in operation["responses"].items() if int(status) < 300]
    assert contents
    assert all(contents) or "204" in operation["responses"]
    for media in [*request_media(operation), *(media for content in contents for media in content.values())]:
        is_binary = media["schema"].get("format") == "binary"  # which JSON cannot hold
        assert (media.get("example") is None) == is_binary, "Run ./run spec --examples."
        if "$ref" in media["schema"]:
            committed_spec().validate(name_of(media["schema"]), media["example"])
        elif "text/event-stream" in contents[0]:
            last_id, data = re.fullmatch(r"id: (\d+)\ndata: (.*)\n\n", media["example"]).groups()
            committed_spec().validate("Update", json.loads(data))
            assert json.loads(data)["next_after"] == int(last_id)


@each_operation
def test_each_refusal_that_an_operation_lists_has_a_valid_example(method, path, operation):
    for status, response in operation["responses"].items():
        if int(status) >= 400:
            ((kind, media),) = response["content"].items()
            assert (kind, name_of(media["schema"])) == ("application/problem+json", "Problem")
            assert list(media["examples"]) == re.findall(r"`(\w+)`:", response["description"])
            for code, reference in media["examples"].items():
                example = SPEC["components"]["examples"][reference["$ref"].rpartition("/")[2]]["value"]
                committed_spec().validate("Problem", example)
                assert (example["status"], example["code"]) == (int(status), code)


@each_operation
def test_an_operation_says_who_may_call_it(method, path, operation):
    security = operation.get("security", SPEC["security"])
    token, token_or_none = [{"token": []}], [{"token": []}, {}]
    if "Apps" in operation["tags"]:
        assert security == token
    elif path in ("/v1/tables", "/v1/join"):
        assert security == token_or_none  # an app's key
    elif "{table_id}" not in path or path.endswith("/socket"):
        assert security == []
    else:
        assert security == (token_or_none if method == "get" else token)
        assert {"401", "403", "404"} <= set(operation["responses"])


@each_operation
def test_every_post_and_nothing_else_takes_an_idempotency_key(method, path, operation):
    keys = [(it["in"], it["required"]) for it in operation["parameters"] if it["name"] == "Idempotency-Key"]
    assert keys == ([("header", False)] if method == "post" else [])


def test_operation_ids_are_distinct_and_no_keyword_in_any_client_language():
    ids = [operation["operationId"] for *_, operation in OPERATIONS]
    assert len(set(ids)) == len(ids)
    assert [name for name in ids if name in KEYWORDS or not re.fullmatch("[a-z][A-Za-z]+", name)] == []


def test_every_object_has_a_name_that_someone_chose():
    assert {"Table", "Update", "Event", "Problem"} <= set(SCHEMAS)
    assert [name for name in SCHEMAS if not re.fullmatch("([A-Z][a-z]+)+", name)] == []
    assert [name for name in SCHEMAS if re.search("Schema|Generated|Inline|Nested|View$", name)] == []
    # A generator would invent a name for an object that is written in place.
    assert {where for where, schema in EVERYWHERE if "object" in types(schema)} == set(SCHEMAS)


def test_no_schema_has_the_name_that_go_gives_to_the_constructor_of_another():
    assert [name for name in SCHEMAS if f"New{name}" in SCHEMAS] == []


@pytest.mark.parametrize("word", ["oneOf", "anyOf", "allOf", "enum", "const", "default", "patternProperties"])
def test_no_schema_uses_a_keyword_that_breaks_generated_clients(word):
    assert [where for where, schema in EVERYWHERE if word in schema] == []


def test_replies_are_open_and_hold_no_maps():
    objects = {where: schema for where, schema in REPLIES.items() if "object" in types(schema)}
    assert "Event" in objects
    assert [where for where, it in objects.items() if it["additionalProperties"] is not True] == []
    assert [where for where, it in objects.items() if not it["properties"]] == []


def test_requests_are_closed():
    objects = {where: schema for where, schema in REQUESTS.items() if "object" in types(schema)}
    assert "SettingsChanges" in objects
    assert [where for where, it in objects.items() if it["additionalProperties"] is not False] == []


def test_a_field_has_one_type():
    assert [where for where, it in EVERYWHERE if "$ref" not in it and len({*types(it)} - {"null"}) != 1] == []


def test_null_is_for_changes_to_settings_and_rules_alone():
    options = {where for where in REQUESTS if re.fullmatch(r"(Settings|\w+Rules)Changes\.\w+", where)}
    assert "SettingsChanges.turn_seconds" in options
    assert {where for where, schema in EVERYWHERE if "null" in types(schema)} == options


def test_whole_numbers_are_int64():
    assert [where for where, it in EVERYWHERE if "integer" in types(it) and it.get("format") != "int64"] == []
