"""Who pays whom, so that every seat's net comes to nothing."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

from croupier_engine.language import units
from croupier_engine.language.names import folded
from croupier_engine.language.translator import joined, tr
from croupier_engine.shapes import Shape
from croupier_engine.table.state.model import Seat, Table
from croupier_engine.table.state.translation import translator_for

_HOUSE = -1  # stands beside the seats' numbers


class Transfer(Shape, frozen=True):
    """Chips that one seat owes another."""

    from_seat: Annotated[int, "Who pays."]
    to_seat: Annotated[int, "Who is paid."]
    amount: Annotated[int, "How many chips."]
    text: Annotated[str, "The same as a sentence, in plain text."]


class HouseTransfer(Shape, frozen=True):
    """Chips that a seat has won from the house, or lost to it."""

    seat: Annotated[int, "Which seat."]
    amount: Annotated[int, "What the house pays it, or as a negative number takes from it."]
    text: Annotated[str, "The same as a sentence, in plain text."]


class Settlement(Shape, frozen=True):
    """What would make everyone level, counting finished rounds only."""

    transfers: Annotated[list[Transfer], "There are fewer than there are seats that have won or lost."]
    text: Annotated[str, "Each seat's net and who pays whom, for a chat. Plain text, with line breaks."]
    with_house: Annotated[
        list[HouseTransfer] | None, "What remains after the `transfers`, in a game that the house plays."
    ] = None


def settlement(table: Table) -> Settlement:
    seats = sorted((seat for seat in table.seats if seat.net), key=lambda seat: -seat.net)
    nets = {seat.number: seat.net for seat in seats} | {_HOUSE: -sum(seat.net for seat in seats)}
    transfers, with_house = [], []
    with translator_for(table):
        names = _names(table.seats)
        for payer, payee, amount in payments(nets):
            chips = units.chips(amount)
            if payer == _HOUSE:
                text = tr("The house pays {name} {chips}.", name=names[payee], chips=chips)
                with_house.append(HouseTransfer(payee, amount, text))
            elif payee == _HOUSE:
                text = tr("{name} pays the house {chips}.", name=names[payer], chips=chips)
                with_house.append(HouseTransfer(payer, -amount, text))
            else:
                text = tr("{name} pays {other} {chips}.", name=names[payer], other=names[payee], chips=chips)
                transfers.append(Transfer(payer, payee, amount, text))
        lines = [_nets(seats, names), *(it.text for it in transfers), *(it.text for it in with_house)]
        if table.wagering:
            lines.append(tr("The round that is being played is not counted."))
    return Settlement(transfers, "\n".join(lines), with_house or None)


def payments(nets: Mapping[int, int]) -> Iterator[tuple[int, int, int]]:
    """Each payer, payee and amount. Every payment makes someone level, and two if any two match."""
    owed = {who: net for who, net in nets.items() if net > 0}
    owing = {who: -net for who, net in nets.items() if net < 0}
    while owing:
        matches = ((payer, payee) for payer in owing for payee in owed if owing[payer] == owed[payee])
        payer, payee = next(matches, (max(owing, key=owing.__getitem__), max(owed, key=owed.__getitem__)))
        amount = min(owing[payer], owed[payee])
        yield payer, payee, amount
        for side, who in ((owing, payer), (owed, payee)):
            side[who] -= amount
            if not side[who]:
                del side[who]


def _names(seats: Sequence[Seat]) -> dict[int, str]:
    """A leaver's label may have gone to someone else, so a label that is shared gets its seat's number."""
    uses = Counter(folded(seat.label) for seat in seats)
    return {
        it.number: it.in_text if uses[folded(it.label)] == 1 else f"{it.in_text} #{it.number}" for it in seats
    }


def _nets(seats: Sequence[Seat], names: Mapping[int, str]) -> str:
    if not seats:
        return tr("Everyone is level.")
    results = [
        tr("{name} is {chips} up", name=names[it.number], chips=units.chips(it.net))
        if it.net > 0
        else tr("{name} is {chips} down", name=names[it.number], chips=units.chips(-it.net))
        for it in seats
    ]
    return joined(results) + "."
