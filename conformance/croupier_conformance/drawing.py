"""Generates random options and moves from their declarations alone."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

from msgspec import NODEFAULT

from croupier_engine.bounds import bounded_changes
from croupier_engine.cards.standard import PACK, RANKS
from croupier_engine.declarations import Declared, Struct, fields_of
from croupier_engine.inputs import ALIKE, Gift, Input, fits
from croupier_engine.refusal import Refusal
from croupier_engine.shapes import MAX_AMOUNT, Between, Options, Reads

Sent = Mapping[str, Any]  # as in JSON

_TRIES = 100
_WORDS = ("sips", "No names", "{0} %s <b>")  # the last catches a game that uses player text as a template
_MOST_GIFTS = 100


def random_options(rng: Random, options: type[Options], share: float = 0.5) -> dict[str, Any]:
    """Picks random values for about that share of the options, such that `Options.check` passes."""
    for _ in range(_TRIES):
        changes = random_fields(rng, options, share)
        try:
            options().changed(bounded_changes(options, changes, ""))
        except Refusal:
            continue
        return changes
    return {}


def random_fields(rng: Random, struct: Struct, share: float) -> dict[str, Any]:
    """A value for each required field, and for about that share of the others."""
    return {
        name: _declared_value(rng, it, share)
        for name, it in fields_of(struct).items()
        if it.default is NODEFAULT or rng.random() < share
    }


def _declared_value(rng: Random, it: Declared, share: float) -> Any:
    bounds = it.mark(Between)
    if it.item:
        least, most = (bounds.least, bounds.most) if bounds else (0, 3)
        length = rng.randint(least, min(most, least + 3))
        return [_declared_value(rng, it.item, share * 0.8) for _ in range(length)]  # a shape may hold itself
    if it.struct:
        return random_fields(rng, it.struct, share)
    if choices := it.choices:
        return rng.choice(choices)
    if it.type is bool:
        return not it.default if isinstance(it.default, bool) else rng.random() < 0.5
    if it.type is str:
        return _declared_text(rng, it, bounds or Between(1, 40))
    return it.type(_number(rng, bounds or Between(0, MAX_AMOUNT)))


def _number(rng: Random, bounds: Between) -> int:
    """Picks mostly small numbers, since those are the ones that clash with other options and short stacks."""
    least, most = bounds.least, bounds.most
    near = [rng.randint(least, min(most, least + reach)) for reach in (2, 2, 10, 10, 10, 30, 1000)]
    return rng.choice([least, most, *near])


def _declared_text(rng: Random, it: Declared, bounds: Between) -> str:
    reads = it.mark(Reads)
    for text in (rng.choice(_WORDS), rng.choice(PACK), rng.choice(RANKS)):
        text = text[: bounds.most].strip().ljust(bounds.least, "s")
        try:
            return reads.read(text) if reads else text
        except ValueError:
            continue
    return it.default if isinstance(it.default, str) else ""


def random_action(rng: Random, actions: Sequence[Sent], folds: float = 0.15) -> Sent:
    """Picks an action, but seldom a fold, so that hands reach the showdown."""
    return rng.choices(actions, [folds if action["action"] == "fold" else 1 for action in actions])[0]


def random_body(rng: Random, action: Sent) -> dict[str, Any]:
    """A legal body for an entry of `actions`, made from that entry alone."""
    body = {"seat": action["seat"]} if "seat" in action else {}
    return body | {it["field"]: _allowed_value(rng, it) for it in action["inputs"]}


def _allowed_value(rng: Random, it: Sent) -> Any:
    match it["kind"]:
        case "choice" | "seat":
            return rng.choice(it.get("choices") or it["seats"])
        case "number":
            return rng.choice([it["min"], it["max"], rng.randint(it["min"], it["max"])])
        case "cards":
            return _random_cards(rng, it)
        case "text":
            return rng.choice([*_WORDS, "s" * it["max"]])[: it["max"]].strip()
    count = min(it["total"], _MOST_GIFTS)
    amounts = [it["total"] - count + 1, *[1] * count][:count]
    return [{"to": rng.choice(it["seats"]), "amount": amount} for amount in amounts]


def _random_cards(rng: Random, it: Sent) -> list[str]:
    cards = list(it["choices"])
    if "same" in it and cards:
        kind_of = ALIKE[it["same"]]
        kinds = Counter(map(kind_of, cards))
        kind = rng.choice([kind for kind, count in kinds.items() if count >= it["min"]] or [*kinds])
        cards = [card for card in cards if kind_of(card) == kind]
    return rng.sample(cards, min(rng.randint(it["min"], max(it["min"], it["max"])), len(cards)))


def _wrong_sets(it: Input, pack: Sequence[str]) -> Iterator[tuple[str, ...]]:
    choices, least, most = it.choices or (), it.min or 0, it.max or 0
    size = max(least, 1)
    stranger = next((card for card in pack if card not in choices), "nonsense")
    sets = [choices[: max(least - 1, 0)], (*choices, stranger)[: most + 1], (stranger, *choices)[:size]]
    sets += [choices[:1] * max(size, 2), choices[:1] + choices[1:][-max(size - 1, 1) :]]
    return (cards for cards in sets if not fits(it, cards))


def wrong_values(it: Input, own_seat: int | None, pack: Sequence[str] = PACK) -> Iterator[Any]:
    """Values that only just miss what the input allows."""
    seats, choices, total = it.seats or (), it.choices or (), it.total or 0
    outsider = own_seat if own_seat is not None and own_seat not in seats else max(seats, default=0) + 1
    match it.kind:
        case "choice":
            alike = PACK if choices[0] in PACK else ("red", *RANKS)
            yield next((value for value in alike if value not in choices), "nonsense")
        case "cards":
            yield from _wrong_sets(it, pack)
        case "seat":
            yield outsider
        case "number":
            yield from ((it.min or 0) - 1, (it.max or 0) + 1)
        case "text":
            yield from ("", "s" * ((it.max or 0) + 1))
        case "split":
            yield (Gift(outsider, total),)
            yield from ((Gift(seats[0], amount),) for amount in (total - 1, total + 1))
            yield Gift(seats[0], total + 1), Gift(seats[-1], -1)
