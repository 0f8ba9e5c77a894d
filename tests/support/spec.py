"""Checks a reply against the committed spec, more strictly than the spec asks of clients."""

import json
import re
from functools import cache

import jsonschema_rs

from tests.support.servers import ROOT


def _closed(node):
    """With no undocumented property and no undocumented value."""
    if isinstance(node, list):
        return [_closed(item) for item in node]
    if not isinstance(node, dict):
        return node
    closed = {name: _closed(value) for name, value in node.items()}
    if closed.get("additionalProperties") is True:
        closed["additionalProperties"] = False
    if "x-extensible-enum" in closed:
        closed["enum"] = closed["x-extensible-enum"]
    return closed


def target(node):
    """The name of the schema that a property refers to."""
    return (node.get("$ref") or node["allOf"][0]["$ref"]).rpartition("/")[2]


class Spec:
    def __init__(self, document):
        self.document = document
        self._components = _closed({"schemas": document["components"]["schemas"]})
        self._routes = [
            (re.compile(re.sub(r"\{\w+\}", "[^/]+", path)), item) for path, item in document["paths"].items()
        ]
        self._validators = {}

    def operation(self, method, path):
        return next(
            (item.get(method.lower()) for route, item in self._routes if route.fullmatch(path.rstrip("/"))),
            None,
        )

    def validate(self, name, value):
        if name not in self._validators:
            schema = {"$ref": f"#/components/schemas/{name}", "components": self._components}
            self._validators[name] = jsonschema_rs.Draft202012Validator(schema, validate_formats=True)
        self._validators[name].validate(value)

    def check(self, response):
        operation = self.operation(response.request.method, response.request.url.path)
        if response.is_error and (not operation or response.json()["code"] == "not_found"):
            assert response.headers["Content-Type"] == "application/problem+json"
            self.validate("Problem", response.json())
        elif operation:
            self._check_documented(operation, response)

    def _check_documented(self, operation, response):
        documented = operation["responses"].get(str(response.status_code))
        assert documented, f"{operation['operationId']} does not list this: {response.text}"
        assert all(header in response.headers for header in documented.get("headers", ()))
        if "content" not in documented:
            assert not response.content
            return
        schema = documented["content"][response.headers["Content-Type"]]["schema"]
        if "$ref" not in schema:
            return
        self.validate(schema["$ref"].rpartition("/")[2], response.json())
        if response.is_error:
            assert f"`{response.json()['code']}`" in documented["description"], response.text
            assert (response.status_code == 422) == bool(response.json().get("errors")), response.text


@cache
def committed_spec():
    return Spec(json.loads((ROOT / "openapi" / "openapi.json").read_text()))
