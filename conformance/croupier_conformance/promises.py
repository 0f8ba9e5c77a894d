"""What is promised of every game, and the report of a promise that was broken."""

from collections.abc import Sequence
from enum import Enum

from croupier_engine.refusal import Refusal


class Promise(Enum):
    """Each value is the promise in a sentence."""

    NO_ERRORS = "The rules never raise an error."
    SAVING = "A state is never changed in place, and is the same after saving and loading."
    DECLARED = "A game uses only the moves, events, places, endings and scores that it declares."
    TEXTS = "An event's text is a finished sentence."
    LEDGER = "The events add up to the ledger."
    CHIPS = "No chip is made or lost."
    CARDS = "Each card of the pack is in one place, and the events say how many are where."
    SECRETS = "Nobody is shown a card that they may not see."
    OWN_CARDS = "A seat is shown its own cards."
    LAYOUT = "A layout and a help have values of the right types, and slots hold all of their area's cards."
    SEED = "A seed is shown only if `reveal_seed` allows, and only once none of its cards can be dealt."
    LISTED = "A body built from a listed action's inputs is accepted."
    REFUSED = "Wrong values and moves that are not listed are refused."
    BUTTONS = "A button's text is at most 40 bytes, and `say` takes it for that move."
    TURN = "An action's `turn` holds for as long as the offer stands, and no longer."
    UNDISTURBED = "Only a move that `interrupts` withdraws an awaited move, or gives it more time."
    TAKEBACK = "Nobody learns a hidden card by moving and undoing, and an undo puts everything back."
    WAITING = "A round always waits for a player who is there, or for its timer."
    DEADLINE = "Something happens when a deadline passes."
    ENDS = "A round starts when it has its players, and ends."
    MATCH = "Standings and a match's winners are of seats that played, and a new match starts from no points."
    BOTS = "Bots and the house make only legal moves."


class BrokenPromise(AssertionError):
    """A game did what no game may. As text, it is a report for the game's author.

    Attributes:
        promise: Which promise it broke.
        evidence: What was seen.
        seed: The seed of the table at which that happened.
    """

    def __init__(self, promise: Promise, evidence: str) -> None:
        super().__init__(promise, evidence)
        self.promise, self.evidence = promise, evidence
        self.seed: int | None = None
        self.circumstances: Sequence[str] = ()

    def __str__(self) -> str:
        return "\n".join([f"Broken promise: {self.promise.value}", self.evidence, *self.circumstances])


# These codes point to another promise. For example, a move is refused with `seat_not_found` if it would pass
# the turn to a seat that has left.
_BY_CODE = {"seat_not_found": Promise.WAITING, "stale_turn": Promise.TURN}


def refused(promise: Promise, what: str, refusal: Refusal) -> BrokenPromise:
    """Builds the report for a refusal of something that should have been accepted."""
    return BrokenPromise(_BY_CODE.get(refusal.code, promise), f"{what} was refused: {refusal}")
