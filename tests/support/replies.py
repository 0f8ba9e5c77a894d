"""Compares two versions' replies. Today's may have gained fields, and may word things differently."""

_PROSE = {"text", "prompt", "title", "store_title", "summary", "description"}


def assert_kept(old, new, ignoring=()):
    ignored = _PROSE | set(ignoring)
    assert _trimmed(new, old, ignored) == _trimmed(old, old, ignored)


def has_only_gained(old, new):
    """Word for word."""
    return _trimmed(new, old, set()) == old


def _trimmed(value, model, ignored):
    """`value` with only the fields that `model` has."""
    if isinstance(value, dict) and isinstance(model, dict):
        shared = value.keys() & model.keys() - ignored
        return {name: _trimmed(value[name], model[name], ignored) for name in shared}
    if isinstance(value, list) and isinstance(model, list) and len(value) == len(model):
        return [_trimmed(item, like, ignored) for item, like in zip(value, model, strict=True)]
    return value
