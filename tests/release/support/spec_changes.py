"""Finds what a later OpenAPI document takes away from a client that was made from an earlier one."""

_METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace")
_IDENTITY = ("$ref", "type", "format")
_FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
_NOTES = ("description", "title", "example", "examples", "deprecated")
_STRUCTURE = ("properties", "required", "items", "additionalProperties", "x-extensible-enum")


def breaking_changes(old, new):
    """One line for each, which begins with where it is."""
    return [*_paths(old, new), *_named_schemas(old, new), *_security_schemes(old, new)]


def _paths(old, new):
    for path, before in old["paths"].items():
        if (after := new["paths"].get(path)) is None:
            yield f"{path}: removed"
            continue
        for method in (method for method in _METHODS if method in before):
            where = f"{method.upper()} {path}"
            if method in after:
                yield from _operation(where, _whole(old, before, method), _whole(new, after, method))
            else:
                yield f"{where}: removed"


def _whole(document, item, method):
    """An operation with what it inherits from its path and its document."""
    parameters = [*item.get("parameters", ()), *item[method].get("parameters", ())]
    inherited = {"security": document.get("security", [])}
    return inherited | item[method] | {"parameters": {f"{it['in']} {it['name']}": it for it in parameters}}


def _operation(where, old, new):
    # Generators name a function after the id, and its module after the tag.
    yield from _same(where, old, new, "operationId", "tags")
    for way in old["security"] or [{}]:
        if way not in (new["security"] or [{}]):
            yield f"{where}: security no longer allows {way}"

    yield from _members(where, old["parameters"], new["parameters"], _parameter)
    for name, parameter in new["parameters"].items():
        if parameter.get("required") and not old["parameters"].get(name, {}).get("required"):
            yield f"{where} {name}: now required"

    before, after = old.get("requestBody", {}), new.get("requestBody", {})
    if after.get("required") and not before.get("required"):
        yield f"{where} body: now required"
    yield from _members(f"{where} body", before.get("content", {}), after.get("content", {}), _sent)
    yield from _members(where, old["responses"], new["responses"], _response)


def _parameter(where, old, new):
    yield from _same(where, old, new, "style", "explode")
    yield from _sent(where, old, new)


def _response(where, old, new):
    for part in ("content", "headers"):
        yield from _members(where, old.get(part, {}), new.get(part, {}), _received)


def _sent(where, old, new):
    return _schema(where, old["schema"], new["schema"], {"request"})


def _received(where, old, new):
    return _schema(where, old["schema"], new["schema"], {"reply"})


def _security_schemes(old, new):
    def compare(where, before, after):
        return _same(where, before, after, "type", "scheme", "in", "name")

    return _members("security", *(it["components"]["securitySchemes"] for it in (old, new)), compare)


def _named_schemas(old, new):
    schemas = old["components"]["schemas"]
    operations = [item[method] for item in old["paths"].values() for method in _METHODS if method in item]
    reach = {
        "request": _reachable(schemas, [[it.get("requestBody"), it.get("parameters")] for it in operations]),
        "reply": _reachable(schemas, [it["responses"] for it in operations]),
        "event": _reachable(schemas, {"$ref": "#/components/schemas/Event"}),
    }
    for name, before in schemas.items():
        if name in new["components"]["schemas"]:
            uses = {use for use, names in reach.items() if name in names}
            yield from _schema(name, before, new["components"]["schemas"][name], uses)
        else:
            yield f"{name}: removed"


def _reachable(schemas, start):
    names, nodes = set(), [start]
    while nodes:
        node = nodes.pop()
        if isinstance(node, list):
            nodes += node
        elif isinstance(node, dict):
            nodes += node.values()
            prefix, _, name = node.get("$ref", "").rpartition("/")
            if prefix == "#/components/schemas" and name not in names:
                names.add(name)
                nodes.append(schemas[name])
    return names


def _schema(where, old, new, uses):
    yield from _same(where, old, new, *_IDENTITY)
    for value in old.get("x-extensible-enum", ()):
        if value not in new.get("x-extensible-enum", ()):
            yield f"{where}: no longer knows {value}"
    yield from _required(where, set(old.get("required", ())), set(new.get("required", ())), uses)
    if "request" in uses:
        yield from _bounds(where, old, new)
    if old.get("additionalProperties", True) and not new.get("additionalProperties", True):
        yield f"{where}: closed to other properties"
    # A keyword that nothing here can judge, such as `enum`, `pattern` or `oneOf`, must stay as it was.
    judged = {*_IDENTITY, *_FLOORS, *_CEILINGS, *_NOTES, *_STRUCTURE}
    yield from _same(where, old, new, *sorted({*old, *new} - judged))

    def compare(inner, before, after):
        return _schema(inner, before, after, uses)

    yield from _members(where, old.get("properties", {}), new.get("properties", {}), compare)
    if "items" in old:
        yield from compare(f"{where} items", old["items"], new.get("items", {}))


def _required(where, old, new, uses):
    for name in sorted(new - old):
        if "request" in uses:
            yield f"{where} {name}: now required"
        if "event" in uses:
            yield f"{where} {name}: now required, but stored events lack it"
    if "reply" in uses:
        yield from (f"{where} {name}: no longer required" for name in sorted(old - new))


def _bounds(where, old, new):
    for bounds, loosest in ((_FLOORS, min), (_CEILINGS, max)):
        for bound in (bound for bound in bounds if bound in new):
            if bound not in old or loosest(old[bound], new[bound]) != new[bound]:
                yield f"{where}: {bound} narrowed from {old.get(bound)} to {new[bound]}"


def _members(where, old, new, compare):
    for name, before in old.items():
        if name in new:
            yield from compare(f"{where} {name}", before, new[name])
        else:
            yield f"{where} {name}: removed"


def _same(where, old, new, *keywords):
    for keyword in keywords:
        if old.get(keyword) != new.get(keyword):
            yield f"{where}: {keyword} changed from {old.get(keyword)} to {new.get(keyword)}"
