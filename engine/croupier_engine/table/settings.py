from typing import Annotated

from msgspec import UNSET, UnsetType

from croupier_engine.shapes import AMOUNT, MAX_AMOUNT, Between, Options, Reads
from croupier_engine.typed import read_label


class Settings(Options, frozen=True):
    """How a table is run, whatever the game."""

    auto_deal: Annotated[bool, "Whether the server does each `deal` and `flip` itself."] = False
    shared_control: Annotated[
        bool,
        "Whether any seat may `start`, `deal`, `flip`, `abandon` and kick, so that the table outlives its"
        " host's phone.",
    ] = False
    turn_seconds: Annotated[
        int | UnsetType,
        "After this long the house moves for whoever is late, a dealer too. In stud it checks or folds;"
        " elsewhere it plays as a bot would. When absent, there is no clock.",
        Between(1, 86_400),
    ] = UNSET
    pause_ms: Annotated[
        int,
        "The wait before each move of a bot and each automatic deal or flip. At 0 they are in the reply"
        " that prompted them, up to 100 moves, and the rest follow at once.",
        Between(0, 60_000),
    ] = 0
    max_drinks: Annotated[
        int | UnsetType,
        "The most that one drink event can add. When absent, there is no cap.",
        Between(1, MAX_AMOUNT),
    ] = UNSET
    unit: Annotated[
        str,
        "The plural word for drinks in event texts, such as `sips` or `points`.",
        Reads(read_label),
        Between(1, 40),
    ] = "drinks"
    starting_chips: Annotated[int, "The chips of a new seat.", AMOUNT] = 200
    locked: Annotated[bool, "Whether the join code admits nobody."] = False
    reveal_seed: Annotated[
        bool | UnsetType,
        "Whether a round's seed is published when it ends; fixed for a round when it starts. When absent,"
        " true for every game but stud, where the seed would show folded hands.",
    ] = UNSET
    test: Annotated[bool, "Whether `start` may `stack` the deck. Set at creation only."] = False
