"""The seats, each with its name, score, notes and cards."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from croupier.picture import colours
from croupier.picture.areas import chips, has_cards, seat_area
from croupier.picture.boxes import Box, centred, column, flow, group, pill, plate, row
from croupier.picture.cards import Card, Size
from croupier.picture.spreads import more
from croupier.picture.text import line, paragraph, sign
from croupier.picture.wording import NAME_SIZE, NAME_WIDTH, Wording
from croupier_engine.layout.shapes import UP, Area, LayoutSeat

_GAP, _PADDING, _TALLEST = 8, 10, 200
_MOST_SEATS, _MOST_AREAS, _MOST_NOTES = 20, 4, 4


class _Plan(NamedTuple):
    columns: int
    room: Size  # inside one seat
    card: Size
    has_cards_below: bool
    is_tight: bool


def seats_box(
    seats: Sequence[LayoutSeat], areas: Mapping[int, Sequence[Area]], room: Size, wording: Wording
) -> Box:
    # Only with players who have left can there be too many.
    kept = {it.seat for it in sorted(seats, key=lambda it: "out" in it.marks)[:_MOST_SEATS]}
    shown = [it for it in seats if it.seat in kept]
    needs_width = any(map(_needs_width, areas.values()))
    # At a full table, those with no cards make room for the cards of the others.
    idle = [it for it in shown if not _with_cards(areas.get(it.seat, ())) and it.marks in ((), ("out",))]
    idle = idle if needs_width and len(shown) > 9 else []
    half = (room.width - _GAP) // 2
    lines, _ = flow((_in_one_line(it, half, wording) for it in idle), *room, _GAP, align=0)
    busy = [it for it in shown if it not in idle]
    plan = _plan(len(busy), needs_width, Size(room.width, room.height - lines.height))
    rows = [
        _row(busy[at : at + plan.columns], areas, plan, wording) for at in range(0, len(busy), plan.columns)
    ]
    return column([column([*rows, lines], _GAP, align=0), more(len(seats) - len(shown))])


def _row(
    seats: Sequence[LayoutSeat], areas: Mapping[int, Sequence[Area]], plan: _Plan, wording: Wording
) -> Box:
    insides = [_inside(it, areas.get(it.seat, ()), plan, wording) for it in seats]
    height = max(it.height for it in insides) + (8 if plan.is_tight else 16)
    tiles = (_tile(it, plan.room.width + 2 * _PADDING, height) for it in seats)
    return row(map(centred, insides, tiles), _GAP)


def _in_one_line(seat: LayoutSeat, width: int, wording: Wording) -> Box:
    name, inside = _name(seat, NAME_SIZE, width, wording), width - 2 * _PADDING
    score = line(wording.text(seat.score), 20, colours.PALE, inside - name.width - _GAP)
    return centred(group([(0, 0, name), (inside - score.width, 2, score)]), _tile(seat, width, 32))


def _with_cards(areas: Sequence[Area]) -> list[Area]:
    return [it for it in areas if has_cards(it)]


def _needs_width(areas: Sequence[Area]) -> bool:
    return len(_with_cards(areas)) > 1 or any(
        it.slots
        or (it.style != "pile" and it.order.count(UP) > 2)
        or (UP in it.order and Card(it.cards[-1]).is_worded)
        for it in areas
    )


def _plan(seats: int, needs_width: bool, room: Size) -> _Plan:
    def share(columns: int) -> int:
        return min((room.height + _GAP) // max(-(-seats // columns), 1) - _GAP, _TALLEST)

    columns = 1 if (needs_width or seats < 4) and share(1) >= 92 else 2
    has_cards_below = columns == 2 and needs_width and share(2) >= 125
    is_tight = share(columns) < (190 if has_cards_below else 110)
    inside = Size(
        (room.width + _GAP) // columns - _GAP - 2 * _PADDING, share(columns) - (8 if is_tight else 16)
    )
    card = (
        Size(46, 56 if has_cards_below else min(64, inside.height))
        if is_tight
        else Size(60, 82)
        if columns == 1
        else Size(52, 72)
    )
    return _Plan(columns, inside, card, has_cards_below, is_tight)


def _tile(seat: LayoutSeat, width: int, height: int) -> Box:
    marks = seat.marks
    ground = colours.BRONZE if "won" in marks else colours.PRIVATE_GROUND if "you" in marks else colours.SHADE
    return plate(width, height, ground, colours.GOLD if "turn" in marks else None, 4)


def _inside(seat: LayoutSeat, areas: Sequence[Area], plan: _Plan, wording: Wording) -> Box:
    width, height = plan.room
    if plan.has_cards_below:
        cards = _cards(areas, plan.card, Size(width, plan.card.height), wording)
        words = _words(seat, areas, Size(width, height - cards.height - 4), plan.is_tight, wording)
        return column([words, cards], 4, align=0)._replace(width=width)
    cards = _cards(
        areas, plan.card, Size(width - (250 if plan.columns == 1 else NAME_WIDTH + 20), height), wording
    )
    words = _words(seat, areas, Size(width - cards.width - 4, height), plan.is_tight, wording)
    return group([(0, 0, words), (width - cards.width, max(words.height - cards.height, 0) // 2, cards)])


def _cards(areas: Sequence[Area], size: Size, room: Size, wording: Wording) -> Box:
    """Side by side, and each in an equal share of the width."""
    areas = _with_cards(areas)
    shown = areas[: max(room.width // 130, 1)]
    rest = more(len(areas) - len(shown), "")
    each = Size(
        (room.width - rest.width) // max(len(shown), 1) - (_GAP if len(areas) > 1 else 0), room.height
    )
    return row([*(seat_area(it, size, each, wording) for it in shown), rest], _GAP, align=1)


def _words(seat: LayoutSeat, areas: Sequence[Area], room: Size, is_tight: bool, wording: Wording) -> Box:
    size, ink = (22 if is_tight else 24), colours.FADED if "out" in seat.marks else colours.PALE
    badges = row((_badge(it) for it in ("dealer", "won") if it in seat.marks), 4)
    score = line(wording.text(seat.score), size, ink, room.width - badges.width - 6, smallest=20)
    first = column(
        [_name(seat, 26 if is_tight else 32, room.width, wording), row([badges, score], 6)], align=0
    )
    left = Size(room.width, min(room.height - first.height, 86))
    return column([first, flow(_notes(seat, areas, left, wording), *left, 2, align=0)[0]], align=0)


def _badge(mark: str) -> Box:
    if mark == "won":
        return sign("★", 30, colours.GOLD)
    return centred(sign("D", 20, colours.BLACK), plate(26, 26, colours.WHITE, radius=13))


def _name(seat: LayoutSeat, size: int, width: int, wording: Wording) -> Box:
    is_on_turn = "turn" in seat.marks
    ink = colours.BLACK if is_on_turn else colours.FADED if "out" in seat.marks else colours.WHITE
    name = line(wording.name(seat), size, ink, width - 16, smallest=NAME_SIZE)
    return pill(name, colours.GOLD) if is_on_turn else name


def _notes(seat: LayoutSeat, areas: Sequence[Area], room: Size, wording: Wording) -> Iterator[Box]:
    notes = [(it.text, it.level != "normal") for it in seat.notes[:_MOST_NOTES]]
    for area in areas[:_MOST_AREAS]:
        if area.chips:
            yield _spaced(pill(chips(area.chips, 22), colours.FELT), room.width)
        elif area.note:
            notes.append((area.note if area.place == "hand" else f"{area.label}: {area.note}", False))
    for text, is_key in notes:
        ink, lines = colours.GOLD if is_key else colours.WHITE, min(room.height // 26, 2)
        yield _spaced(paragraph(wording.text(text), 22, ink, room.width, lines, align=0), room.width)


def _spaced(box: Box, most_width: int) -> Box:
    return box._replace(width=min(box.width + 14, most_width))
