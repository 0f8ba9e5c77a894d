"""A layout, as it is sent."""

from typing import Annotated, Literal

from croupier_engine.cards.places import Style
from croupier_engine.shapes import Shape

NoteLevel = Literal["normal", "key", "alarm"]
UP, DOWN, PRIVATE = "U", "D", "P"  # the letters of `Area.order`

_COLOURS = "`green`, `red` or `purple` (the colour of its label)"


class Note(Shape, frozen=True):
    """A few words to print on the table, or by a seat."""

    text: Annotated[str, "Plain text, in the table's language."]
    level: Annotated[
        NoteLevel,
        "`key` should stand out from `normal`. Everyone must react to an `alarm` at once, as in a race.",
    ]


class CardMark(Shape, frozen=True):
    """A mark on one of an area's `cards`."""

    card: Annotated[str, "Which card."]
    mark: Annotated[
        str,
        "`wild`, `active` (just played, or to be acted on) or `unused` (no part of a shown hand). Skip marks"
        " that you do not know.",
    ]


class Slot(Shape, frozen=True):
    """A fixed position in a row, which is drawn even when it is empty."""

    size: Annotated[int, "How many of the area's next cards lie here, each a little below the last."]
    label: Annotated[str | None, "Its name, such as a rank or a player's."] = None
    note: Annotated[str | None, "A few more words."] = None
    mark: Annotated[
        str | None, f"`active`, `ruled_out` (its label cannot be the right answer), or {_COLOURS}."
    ] = None


class Area(Shape, frozen=True):
    """A place on the table, with the cards or the counters that lie there."""

    place: Annotated[str, "Which place: one that events name, or another, such as `pot`."]
    label: Annotated[str, "Its name. Plain text, in the table's language."]
    style: Annotated[
        Style,
        "A `row` shows each card whole, and a `fan` overlaps them. A `pile` shows how many are face down,"
        " and of the others only the last and any that are marked.",
    ]
    cards: Annotated[tuple[str, ...], "The cards that the caller may see, oldest or leftmost first."]
    face_down: Annotated[int, "How many other cards it has, of which the caller sees only the backs."]
    order: Annotated[
        str,
        "A letter for each card as it lies: `D` for a back, `U` for the next of `cards`, and `P` for the next"
        " of `cards` where only the caller sees it.",
    ]
    marks: Annotated[
        tuple[str, ...],
        "`active` (in play now), `next` (the next card comes from here), `minor` (a screen may leave it out),"
        " `middle` (a seat's, but best drawn in the middle), `private` (a seat sees cards here that others"
        f" do not), `uncounted` (the game does not tell how many cards it has), or {_COLOURS}."
        " Skip marks that you do not know.",
    ]
    card_marks: Annotated[tuple[CardMark, ...], "The marks on single cards."]
    seat: Annotated[int | None, "Whose it is, if it is one seat's."] = None
    note: Annotated[str | None, "A few words, such as a bet or who can win a pot. Plain text."] = None
    chips: Annotated[int | None, "The chips that lie here. A screen that draws them can skip `note`."] = None
    drinks: Annotated[int | None, "The same, for drinks."] = None
    slots: Annotated[
        tuple[Slot, ...] | None, "If it has fixed positions: those, which share out its cards in order."
    ] = None


class LayoutSeat(Shape, frozen=True):
    """What is written at one seat."""

    seat: Annotated[int, "Its number."]
    label: Annotated[str, "Its name, with a number if that name was taken. Plain text."]
    score: Annotated[str, "The scores that the game keeps, in words."]
    marks: Annotated[
        tuple[str, ...],
        "`turn`, `dealer`, `you`, `won`, or `out` (of this round). Skip marks that you do not know.",
    ]
    notes: Annotated[tuple[Note, ...], "What else to say of it, the most important first."]


class FaceView(Shape, frozen=True):
    """A card of the game's own."""

    card: Annotated[str, "Its name, as every list of cards has it."]
    text: Annotated[str, "What it says. Plain text, in the table's language."]


class Layout(Shape, frozen=True):
    """What lies on a table, as the caller may see it."""

    title: Annotated[str, "The game's title."]
    status: Annotated[str, "Whose turn it is, or how the table stands between rounds."]
    areas: Annotated[
        list[Area], "Those of the current or last round, in the order in which to draw them. None before it."
    ]
    seats: Annotated[list[LayoutSeat], "Those present or in that round, in playing order."]
    notes: Annotated[list[Note], "What to print in the middle of the table."]
    on_timer: Annotated[bool, "Whether no move is awaited, and the round goes on at the table's `deadline`."]
    faces: Annotated[
        list[FaceView] | None, "In a game with cards of its own: the text of each that is in `areas`."
    ] = None
