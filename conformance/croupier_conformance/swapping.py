"""Makes a table that differs only in cards that a seat may not see."""

from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from croupier_conformance.checks.card_counts import whereabouts
from croupier_engine.table.state.model import Table, game_of


def with_hidden_cards_swapped(rng: Random, table: Table, seat: int | None) -> Table:
    """Each such card takes another's name. One that has a copy in the seat's sight keeps its own."""
    lying = whereabouts(table) or ()
    in_sight = {card for it in lying if it.seen_by in ("everyone", seat) for card in it.cards}
    hidden = sorted({card for it in lying for card in it.cards} - in_sight)
    rng.shuffle(hidden)
    assert table.round is not None
    state = _swapped(
        msgspec.to_builtins(table.round.state), dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))
    )
    return replace(table, round=replace(table.round, state=msgspec.convert(state, game_of(table).state_type)))


def _swapped(plain: Any, swaps: dict[str, str]) -> Any:
    if isinstance(plain, dict):
        return {name: _swapped(value, swaps) for name, value in plain.items()}
    if isinstance(plain, list | tuple):
        return [_swapped(item, swaps) for item in plain]
    return swaps.get(plain, plain) if isinstance(plain, str) else plain
