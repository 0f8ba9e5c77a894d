"""The fields that an action takes. One declaration tells clients what to send, and checks what they sent."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal, Self

from croupier_engine.cards.standard import rank_of, suit_of, taken_from
from croupier_engine.language.names import read_line
from croupier_engine.language.translator import joined, player_name, tr, trn
from croupier_engine.language.typed import SeatNumber
from croupier_engine.language.words import faces, is_card, listed, text_of
from croupier_engine.refusal import Refusal, illegal
from croupier_engine.shapes import AMOUNT, Known, Shape

KINDS = {
    "choice": "one of `choices`",
    "seat": "one of `seats`",
    "number": "a whole number from `min` to `max`",
    "text": "a line of up to `max` characters",
    "split": "a list of `{to, amount}`, each to one of `seats`, adding up to `total`",
    "cards": "a list of `min` to `max` cards from `choices`",
}


Same = Literal["rank", "suit"]
ALIKE = {"rank": rank_of, "suit": suit_of}


class Gift(Shape, frozen=True):
    """One seat's part of a split."""

    to: Annotated[SeatNumber, "One of the input's `seats`."]
    amount: Annotated[int, "How many that seat gets.", AMOUNT]


class Input(Shape, frozen=True):
    """One field of an action's body, and what it may hold."""

    field: Annotated[str, "Its name in the body."]
    kind: Annotated[
        str, "What to send. Skip an action that has a kind you do not know.", Known(lambda: KINDS)
    ]
    choices: Annotated[
        tuple[str, ...] | None,
        "For a `choice`: the values allowed. For `cards`: those to choose from, with each copy.",
    ] = None
    seats: Annotated[tuple[int, ...] | None, "For a `seat` or a `split`: the seats allowed."] = None
    min: Annotated[int | None, "For a `number`: the least. For `cards`: the fewest."] = None
    max: Annotated[
        int | None, "For a `number`: the greatest. For a `text` or `cards`: the most characters or cards."
    ] = None
    total: Annotated[int | None, "For a `split`: what the amounts add up to."] = None
    suggestions: Annotated[
        tuple[str, ...] | None,
        "For a `text`: a few ready answers. For `cards`: some sets, with spaces between.",
    ] = None
    same: Annotated[Same | None, "For `cards`: whether they must all be of one `rank`, or of one `suit`."] = (
        None
    )

    @classmethod
    def choice(cls, field: str, choices: Iterable[str]) -> Self:
        """Asks for one of some words, ranks or cards."""
        return cls(field, "choice", choices=tuple(choices))

    @classmethod
    def seat(cls, field: str, seats: Iterable[int]) -> Self:
        """Asks for one of some seats."""
        return cls(field, "seat", seats=tuple(seats))

    @classmethod
    def number(cls, field: str, least: int, most: int) -> Self:
        """Asks for a whole number from `least` to `most`."""
        return cls(field, "number", min=least, max=most)

    @classmethod
    def text(cls, field: str, most: int, suggestions: Iterable[str] = ()) -> Self:
        """Asks for a line of up to `most` characters. The `suggestions` become its buttons."""
        return cls(field, "text", max=most, suggestions=tuple(suggestions) or None)

    @classmethod
    def split(cls, field: str, seats: Iterable[int], total: int) -> Self:
        """Asks for a tuple of `Gift` that shares `total` among some seats."""
        return cls(field, "split", seats=tuple(seats), total=total)

    @classmethod
    def cards(
        cls,
        field: str,
        choices: Iterable[str],
        least: int = 1,
        most: int | None = None,
        *,
        same: Same | None = None,
        sets: Iterable[Iterable[str]] = (),
    ) -> Self:
        """Asks for `least` to `most` of some cards, or for exactly `least`. The move's field is a `Cards`.

        Args:
            same: Requires that they share their `rank` or their `suit`.
            sets: What the buttons offer first, before the usual sets.
        """
        choices = tuple(choices)
        most = min(least if most is None else most, len(choices))
        ready = tuple(map(" ".join, sets)) or None
        return cls(field, "cards", choices, min=least, max=most, suggestions=ready, same=same)


def shown(choice: str) -> str:
    """Turns a choice into the text that players read."""
    return text_of(choice) if is_card(choice) else tr(choice.replace("_", " "))


def check_input(it: Input, value: Any, private: bool, help: str | None = None) -> None:
    """Refuses a value that the input does not allow. `help` is its action's, and is what a player is told.

    The refusal of a `private` action lists no choices, because it may be shown on a shared screen.
    """
    if it.kind == "cards":
        if private and not help and len(value) > (it.max or 0) and has_all(it, value):
            raise illegal(
                it.field, "Send no more cards than the input's `max`.", tr("That is too many cards.")
            )
        if not fits(it, value):
            raise wrong_cards(it, private, help, has_them=has_all(it, value))
    elif fault := _fault(it, value):
        detail, text = ("That is not among what this seat's own view lists.", None) if private else fault
        raise illegal(it.field, f"{detail} {help}" if help else detail, help or text)


def has_all(it: Input, cards: Iterable[str]) -> bool:
    try:
        taken_from(it.choices or (), cards)
    except ValueError:
        return False
    return True


def fits(it: Input, cards: Sequence[str]) -> bool:
    """Whether a `cards` input allows them."""
    are_alike = it.same is None or len(set(map(ALIKE[it.same], cards))) < 2
    return (it.min or 0) <= len(cards) <= (it.max or 0) and are_alike and has_all(it, cards)


def wrong_cards(it: Input, private: bool, help: str | None, has_them: bool) -> Refusal:
    """Says what a `cards` input allows. A private one's `max` is secret, as it may count its choices."""
    least, most, choices = it.min or 0, it.max or 0, it.choices or ()
    if private:
        wanted = f"at least {least} and at most `max` of the `choices` in this seat's own view"
        count = trn("Choose at least {count} card.", "Choose at least {count} cards.", least) if least else ""
        texts = ["" if has_them else tr("That is not among the cards that you may choose."), count]
    elif least == most:
        wanted, texts = (
            f"{most} of {listed(choices)}",
            [trn("Choose {count} card.", "Choose {count} cards.", most)],
        )
    else:
        wanted = f"{least} to {most} of {listed(choices)}"
        texts = [tr("Choose {least} to {most} cards.", least=least, most=most)]
    if it.same:
        wanted += f", all of one {it.same}"
        texts.append(
            tr("They must be of one rank.") if it.same == "rank" else tr("They must be of one suit.")
        )
    if not private:
        texts.append(tr("Choose from {cards}.", cards=faces(choices)))
    text = help or " ".join(filter(None, texts)) or None
    return illegal(it.field, f"Send {wanted}. {help or ''}".strip(), text)


def _fault(it: Input, value: Any) -> tuple[str, str | None] | None:
    """Says what is wrong with a value, once for a developer and once for a player. None if it is valid."""
    least, most, choices = it.min or 0, it.max or 0, it.choices or ()
    match it.kind:
        case "choice" if value not in choices:
            either = joined(map(shown, choices), "or")
            return f"Choose {listed(choices, 'or')}.", tr("Choose {choices}.", choices=either)
        case "seat":
            return _wrong_seat(it, [value])
        case "number" if not least <= value <= most:
            if least == most:
                return f"The {it.field} must be {least}.", tr("It must be {least}.", least=least)
            text = tr("It must be from {least} to {most}.", least=least, most=most)
            return f"The {it.field} must be from {least} to {most}.", text
        case "text" if not (value.strip() and len(value) <= most):
            text = trn("Write {count} character.", "Write from 1 to {count} characters.", most)
            return f"Send 1 to {most} characters.", text
        case "text":
            return _no_line(value)
        case "split":
            return _wrong_seat(it, [gift.to for gift in value]) or _wrong_total(it, value)
    return None


def _no_line(text: str) -> tuple[str, None] | None:
    try:
        read_line(text)
    except ValueError as error:
        return str(error), None
    return None


def _wrong_seat(it: Input, named: Sequence[int]) -> tuple[str, str] | None:
    seats = it.seats or ()
    for seat in named:
        if seat not in seats:
            text = tr("Choose {choices}.", choices=joined(map(player_name, seats), "or"))
            return f"Seat {seat} cannot be chosen. Choose seat {listed(seats, 'or')}.", text
    return None


def _wrong_total(it: Input, gifts: Sequence[Gift]) -> tuple[str, str] | None:
    given = sum(gift.amount for gift in gifts)
    if given == it.total:
        return None
    text = tr("That makes {given}, and it must make {total}.", given=given, total=it.total)
    return f"The amounts must add up to {it.total}, not {given}.", text
