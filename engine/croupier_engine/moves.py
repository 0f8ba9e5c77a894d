"""What a game offers, and the moves that more than one game has."""

from typing import Annotated, ClassVar

from croupier_engine.refusal import illegal
from croupier_engine.shapes import Between, Reads, Shape
from croupier_engine.typed import SeatNumber, read_guess
from croupier_engine.words import listed


class Action(Shape, frozen=True, kw_only=True):
    """Something that may be sent now, with what it takes to build the request."""

    action: Annotated[str, "The last part of the path to POST to, such as `guess` or `raise`."]
    seat: Annotated[int | None, "Whose move it is. The host sends it back as `seat`."] = None
    prompt: Annotated[str, "A label for a button or a question for a chat. Plain text."]
    choices: Annotated[tuple[str, ...] | None, "For `guess`: what may be said."] = None
    amount: Annotated[
        int | None, "For `give`: the drinks to hand out. For `call`: the seat's total for this round."
    ] = None
    cost: Annotated[int | None, "For `call`: the chips that it adds."] = None
    targets: Annotated[tuple[int, ...] | None, "For `give` and `pass`: the seats that may receive."] = None
    cards: Annotated[tuple[str, ...] | None, "For `pass`: the cards still to pass, one a request."] = None
    min: Annotated[int | None, "For `bet` and `raise`: the least `amount`."] = None
    max: Annotated[int | None, "For `bet` and `raise`: the greatest `amount`."] = None


class Move(Shape, frozen=True, kw_only=True):
    """The body of an action. The class's name and docstring are the operation's in the spec."""

    action: ClassVar[str]

    seat: Annotated[
        SeatNumber | None,
        "The seat to act for. The host needs it only when several hosted seats could take this action.",
    ] = None
    if_version: Annotated[
        int | None, "Make the move only if the table's `version` is still this.", Between(0, 2**53 - 1)
    ] = None

    def check(self, offer: Action) -> None:
        """Refuses values that `offer` does not allow."""


class Deal(Move, frozen=True):
    """Deal what comes next

    The next card in Fuck the Dealer, the piles or the bus in the drinking game, the next street in
    stud. For the dealer or the host, or any player when the house deals.
    """

    action = "deal"


class Flip(Move, frozen=True):
    """Turn the next card

    The next pile card in the drinking game, or the next table card in stud. For the dealer or the
    host, or any player when the house deals.
    """

    action = "flip"


class Guess(Move, frozen=True):
    """Make a guess

    For the seat that is asked, in Fuck the Dealer and in the drinking game's questions and bus.
    """

    action = "guess"

    guess: Annotated[
        str,
        "One of the action's `choices`: a rank (`A`, `2` to `10`, `J`, `Q`, `K`), `red`, `black`, `higher`,"
        " `lower`, `between`, `outside`, `clubs`, `diamonds`, `hearts` or `spades`.",
        Reads(read_guess, numbers_too=True),
        Between(1, 40),
    ]

    def check(self, offer: Action) -> None:
        choices = offer.choices or ()
        if self.guess not in choices:
            raise illegal("guess", f"Guess {listed(choices, 'or')}.")


DEALING: dict[str, Move] = {Deal.action: Deal(), Flip.action: Flip()}
