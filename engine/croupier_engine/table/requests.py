"""What callers ask of a table itself, whatever its game."""

from typing import Annotated, Any

from msgspec import UNSET, UnsetType

from croupier_engine.games import GAMES
from croupier_engine.moves import Move
from croupier_engine.refusal import invalid
from croupier_engine.shapes import AMOUNT, Between, Changes, Envelope, Known, Reads, Shape
from croupier_engine.table.settings import Settings
from croupier_engine.typed import Card, Name, SeatNumber, read_label

MOST_PRESENT, MOST_EVER = 20, 100

GameId = Annotated[str, Known(lambda: {game.id: game.title for game in GAMES.values()})]
ExternalId = Annotated[str, Reads(read_label, numbers_too=True), Between(1, 128)]
_EXTERNAL_ID = (
    "Your app's own id for this person. It is unique among those present, and shown only to the host and"
    " that seat."
)
_Rules = Annotated[dict[str, Any], Envelope("Rules", "rules_type")]
_Settings = Annotated[dict[str, Any], Changes(Settings)]


class NewSeat(Shape, frozen=True):
    """A hosted seat, or a bot."""

    name: Annotated[Name, "What the table calls this player."]
    external_id: Annotated[ExternalId | None, _EXTERNAL_ID] = None
    bot: Annotated[bool, "Whether the server plays this seat. Default: false."] = False
    chips: Annotated[int | None, "Its chips. Default: the table's `starting_chips`.", AMOUNT] = None


class NewTable(Shape, frozen=True):
    """A table to create."""

    game: Annotated[GameId, "The game to play first: an `id` from `GET /v1/games`."]
    players: Annotated[
        tuple[NewSeat, ...], "Who is seated at once, in playing order.", Between(0, MOST_PRESENT)
    ] = ()
    rules: Annotated[_Rules | None, "House rules, by game. What is left out has its default."] = None
    settings: Annotated[_Settings | None, "Settings. What is left out has its default."] = None


class TableChanges(Shape, frozen=True):
    """Changes to a table. What is left out stays, and null restores a default."""

    game: Annotated[GameId | None, "The game to play next: an `id` from `GET /v1/games`."] = None
    rules: Annotated[_Rules | UnsetType | None, "House rules, by game. Only between rounds."] = UNSET
    settings: Annotated[_Settings | UnsetType | None, "Settings, which may change at any time."] = UNSET


class JoinRequest(Shape, frozen=True):
    """A player arriving with a join code."""

    code: Annotated[
        str,
        "The table's six-character `join_code`, in any case.",
        Reads(lambda code: "".join(filter(str.isalnum, code)).upper(), numbers_too=True),
        Between(1, 40),
    ]
    name: Annotated[Name, "What the table calls this player."]
    external_id: Annotated[ExternalId | None, _EXTERNAL_ID] = None


class SeatChanges(Shape, frozen=True):
    """Changes to a seat. What is left out stays."""

    name: Annotated[Name | None, "A new name."] = None
    sitting_out: Annotated[bool | UnsetType | None, "Whether to be left out, from the next round."] = UNSET
    chips: Annotated[int | UnsetType | None, "The seat's new total. Host only, between rounds.", AMOUNT] = (
        UNSET
    )
    position: Annotated[
        int | None,
        "Its new place in the table's `seats` list, from 0. Host only, between rounds.",
        Between(0, MOST_EVER - 1),
    ] = None


class StartRound(Move, frozen=True):
    """Start a round

    Shuffles and makes the round's first deal. For the host, between rounds, or for any seat at a
    table with `shared_control`.
    """

    action = "start"

    cut: Annotated[str, "Any text, mixed into the round's shuffles exactly as given.", Between(0, 200)] = ""
    dealer: Annotated[
        SeatNumber | None,
        "Who deals this round; later rounds go on from that seat. In the drinking game the dealer does not"
        " play. Host only.",
    ] = None
    house_deals: Annotated[bool, "In the drinking game, ends a named dealer's job. Host only."] = False
    stack: Annotated[
        tuple[Annotated[tuple[Card, ...], Between(0, 52)], ...] | None,
        "At a `test` table: for each shuffle of the round, the cards to move to the top, first card first."
        " A card that is not in that shuffle's pack is skipped. Host only.",
        Between(0, 100),
    ] = None

    def __post_init__(self) -> None:
        for cards in self.stack or ():
            if twice := next((card for card in cards if cards.count(card) > 1), None):
                raise invalid("stack", f"{twice} is in one list twice. A shuffle has each card once.")


class AbandonRound(Move, frozen=True):
    """Abandon the round

    Ends it at once: wagers go back and drinks stand. For the host, or for any seat at a table with
    `shared_control`. It is never listed in `actions`.
    """

    action = "abandon"


def move_types() -> list[type[Move]]:
    of_games = (move for game in GAMES.values() for move in game.moves)
    return list(dict.fromkeys((StartRound, *of_games, AbandonRound)))
