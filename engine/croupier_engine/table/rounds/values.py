"""Checks the values of a move against the offer that it answers, and those of a `stack` against the pack."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from croupier_engine.cards.standard import JOKER, is_standard
from croupier_engine.declarations import fields_of
from croupier_engine.inputs import Input, check_input
from croupier_engine.language.typed import HOW_TO_WRITE_A_CARD, read_choice
from croupier_engine.moves import Action, Move
from croupier_engine.refusal import invalid
from croupier_engine.shapes import Bound, Reads
from croupier_engine.table.state.hidden import is_private
from croupier_engine.table.state.model import Round, Table


def checked(current: Round, offer: Action, move: Move) -> Move:
    """Refuses what the inputs rule out. In the move that it gives, each value is as the input has it."""
    for it in offer.inputs:
        value = getattr(move, it.field)
        if value is Bound.MOST:
            move = replace(move, **{it.field: it.max})
        elif value is not None:
            if it.kind == "choice" and value not in (it.choices or ()):
                move = replace(move, **{it.field: (value := _as_listed(it, move, value))})
            check_input(it, value, is_private(current, offer), offer.help)
    move.check(offer)
    return move


def _as_listed(it: Input, move: Move, value: str) -> str:
    """Finds the choice that a value stands for. The field may have respelled it: `no trump` as `no_trump`."""
    reads = fields_of(type(move))[it.field].mark(Reads)
    for choice in it.choices or ():
        with suppress(ValueError):
            if reads and reads.read(choice) == value:
                return choice
    return read_choice(it.choices or (), value)


def check_stack(table: Table, stack: Sequence[Sequence[str]]) -> None:
    pack = table.pack
    copies = Counter(pack.cards)
    for number, cards in enumerate(stack):
        for place, card in enumerate(cards):
            if card not in copies:
                is_a_card = pack.texts or is_standard(card) or card == JOKER
                advice = f"{card} is not in this game's pack." if is_a_card else HOW_TO_WRITE_A_CARD
                raise invalid(f"stack[{number}][{place}]", advice)
        for card in Counter(cards) - copies:
            if copies[card] == 1:
                raise invalid("stack", f"{card} is in one list twice. A shuffle has each card once.")
            raise invalid("stack", f"{card} is in one list too often. The pack has it {copies[card]} times.")
