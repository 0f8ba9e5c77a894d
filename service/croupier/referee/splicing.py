"""Encodes an `Update` as JSON: the public part once, with each reader's private part spliced in."""

import msgspec
from msgspec.structs import replace

from croupier.store.records import Page
from croupier_engine.table.state.callers import Caller
from croupier_engine.table.views.layout import layout

_encode = msgspec.json.Encoder().encode
_FLAGS = (b"false", b"true")


class Spliced(msgspec.Struct, frozen=True):
    json: bytes
    next_after: int
    next_check: str
    has_more: bool
    is_news: bool  # whether it has events, or is a reset


def spliced(page: Page, caller: Caller, reset: bool = False) -> Spliced:
    views, last_seq, check = page.snapshot.views, page.last_seq, page.next_check
    if page.shared_json is None:
        page.shared_json = b'{"events":%b,"table":%b,' % (_encode(page.events), _encode(views.shared)[:-1])
    has_more = last_seq < page.snapshot.table.version
    json = b'%b%b,"next_after":%d,"next_check":"%b","has_more":%b,"reset":%b}' % (
        page.shared_json,
        _encode(views.own_part(caller))[1:],
        last_seq,
        check.encode(),
        _FLAGS[has_more],
        _FLAGS[reset],
    )
    return Spliced(json, last_seq, check, has_more, bool(page.events) or reset)


def with_layout(update: Spliced, page: Page, caller: Caller) -> Spliced:
    """Spectators and the host share one layout, which is encoded once for them all."""
    json = page.public_layout if caller.seat is None else None
    json = json or _encode(layout(page.snapshot.table, page.snapshot.views.shared, caller.seat))
    if caller.seat is None:
        page.public_layout = json
    return replace(update, json=b'%b,"layout":%b}' % (update.json[:-1], json))
