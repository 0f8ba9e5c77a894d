"""The sets of cards that buttons offer for a `cards` input."""

from collections.abc import Iterator
from itertools import chain, combinations, islice

from croupier_engine.inputs import ALIKE, Input

CardSet = tuple[str, ...]
_MOST_TRIED = 1000


def usual_sets(it: Input) -> Iterator[CardSet]:
    """The input's own sets, then groups of one rank, and then neighbours in the hand."""
    given = set[CardSet]()
    for cards in chain((tuple(ready.split()) for ready in it.suggestions or ()), _plain_sets(it)):
        if cards not in given:
            given.add(cards)
            yield cards


def all_sets(it: Input) -> Iterator[CardSet]:
    """The usual sets and then others, for a move whose check refuses those. `=2` counts in this order."""
    yield from (usual := list(usual_sets(it)))
    sizes = range(it.min or 0, (it.max or 0) + 1)
    groups, each = _groups(it) if it.same else [it.choices or ()], _MOST_TRIED // (len(sizes) or 1)
    others = (
        cards for size in sizes for group in groups for cards in islice(combinations(group, size), each)
    )
    yield from (cards for cards in dict.fromkeys(islice(others, _MOST_TRIED)) if cards not in usual)


def _plain_sets(it: Input) -> Iterator[CardSet]:
    choices, least, most = it.choices or (), it.min or 0, it.max or 0
    if most == 1:
        yield from zip(choices)
    elif most:
        groups, fewest = _groups(it), max(least, 1)
        # Whole groups come first, so that each rank has a button however large the hand is.
        yield from (group[:most] for group in groups if len(group) >= fewest)
        yield from (group[:size] for size in range(fewest, most) for group in groups if len(group) > size)
        if not it.same:
            yield from (choices[start : start + fewest] for start in range(len(choices) - fewest + 1))
    if not least:
        yield ()


def _groups(it: Input) -> list[CardSet]:
    kind_of, groups = ALIKE[it.same or "rank"], dict[str, CardSet]()
    for card in it.choices or ():
        kind = kind_of(card)
        groups[kind] = (*groups.get(kind, ()), card)
    return list(groups.values())
