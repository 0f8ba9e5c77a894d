"""The settings of a table, which apply whatever its game."""

from typing import Annotated

from msgspec import UNSET, UnsetType

from croupier_engine.language.catalogues import Language
from croupier_engine.language.names import Line, Name
from croupier_engine.language.typed import read_language
from croupier_engine.language.units import USUAL_UNIT
from croupier_engine.shapes import AMOUNT, MAX_AMOUNT, Between, Label, Options, Reads, ValueLabel

MOST_PRESENT = 20
FIXED_AT_CREATION = ("test", "friends")

LanguageCode = Annotated[Language, Reads(read_language)]


class Settings(Options, frozen=True):
    """How a table is run, whatever the game."""

    auto_deal: Annotated[
        bool,
        "Whether the server does each `deal` and `flip` that is the dealer's job.",
        Label("auto deal", "Cards are dealt and turned without waiting for the dealer."),
    ] = False
    shared_control: Annotated[
        bool,
        "Whether any seat may `start`, `deal`, `flip`, `abandon` and kick, so that the table outlives its"
        " host's phone.",
        Label("shared control", "Any player may start a round, deal, end a round early and remove players."),
    ] = False
    turn_seconds: Annotated[
        int | UnsetType,
        "After this long the house moves for whoever is late, a dealer too. Where chips are at stake it"
        " checks or folds; elsewhere it plays as a bot would. When absent, there is no clock.",
        Between(1, 86_400),
        Label("turn seconds", "How long a player may take before the house moves for them."),
    ] = UNSET
    pause_ms: Annotated[
        int,
        "The wait before each move of a bot and each automatic deal or flip. At 0 they are in the reply"
        " that prompted them, up to 100 moves, and the rest follow at once.",
        Between(0, 60_000),
        Label("pause", "How long bots and automatic deals wait, in thousandths of a second."),
    ] = 0
    max_drinks: Annotated[
        int | UnsetType,
        "The most that one drink event can add. When absent, there is no cap.",
        Between(1, MAX_AMOUNT),
        Label("max drinks", "The most that anyone takes at one time."),
    ] = UNSET
    unit: Annotated[
        Name,
        "The plural word for drinks in texts, such as `sips` or `points`. The default is translated.",
        Label("unit", "What you call several drinks, such as sips or points."),
    ] = USUAL_UNIT
    starting_chips: Annotated[
        int,
        "The chips of a new seat.",
        AMOUNT,
        Label("starting chips", "The chips that each player gets on sitting down."),
    ] = 200
    locked: Annotated[
        bool,
        "Whether the join code admits nobody new.",
        Label("locked", "Nobody else can join with the code."),
    ] = False
    reveal_seed: Annotated[
        bool | UnsetType,
        "Whether a round's seed is published when it ends; fixed for a round when it starts. When absent,"
        " true unless the game's seed would show hidden cards, such as folded hands. For such a game it"
        " can be turned on only at creation.",
        Label("reveal seed", "After a round anyone can check the shuffle, and so see every card of it."),
    ] = UNSET
    test: Annotated[
        bool,
        "Whether `start` may `stack` the deck. Set at creation only.",
        Label("test", "The host can arrange the deck, to try things out."),
    ] = False
    language: Annotated[
        LanguageCode,
        "The language of all that players read: `en`, `es`, `de`, `fr` or `pt`. Events already in the log"
        " stay as written.",
        Label("language", "The language that the table speaks."),
        ValueLabel("en", "English", "The table speaks English."),
        ValueLabel("es", "Spanish", "The table speaks Spanish."),
        ValueLabel("de", "German", "The table speaks German."),
        ValueLabel("fr", "French", "The table speaks French."),
        ValueLabel("pt", "Portuguese", "The table speaks Portuguese."),
    ] = "en"
    unit_one: Annotated[
        Line,
        "The singular of `unit`. When empty, English drops the plural's ending and other languages keep it.",
        Between(0, 40),
        Label("unit for one", "What you call one drink, such as sip or point."),
    ] = ""
    store_titles: Annotated[
        bool,
        "Whether every text calls a game by its `store_title`, which app stores accept.",
        Label("polite titles", "Games go by names with no swearing."),
    ] = False
    friends: Annotated[
        bool,
        "Whether any seat may run the table as the host does, and anyone with the join code may claim a seat"
        " by its name. It turns `shared_control` on. Set at creation only.",
        Label("among friends", "Anyone may run the table, and ask for their seat from another device."),
    ] = False
    max_seats: Annotated[
        int,
        "The most seats at once, apart from the bots of `fill_with_bots`.",
        Between(1, MOST_PRESENT),
        Label("max seats", "The most players that the table holds."),
    ] = MOST_PRESENT
    auto_start_seconds: Annotated[
        int | UnsetType,
        "A round starts by itself this long after enough seats are ready, if a person would be dealt in."
        " It rests after three rounds in which no person moved. When absent, each needs a `start`.",
        Between(0, 86_400),
        Label("auto start seconds", "How long the table waits before it starts a round by itself."),
    ] = UNSET
    fill_with_bots: Annotated[
        bool,
        "Whether bots make up the game's minimum as a round starts. They give way to people between rounds.",
        Label("fill with bots", "Bots sit in when there are too few players."),
    ] = False
    idle_turns: Annotated[
        int | UnsetType,
        "A seat that runs out of time this often in a row sits out from the next round, and a round"
        " whose people all have is abandoned, unless it has wagers. When absent, the house plays on for"
        " them.",
        Between(1, 100),
        Label("idle turns", "How many turns in a row a player may miss before being sat out."),
    ] = UNSET
    keep_seats: Annotated[
        bool,
        "Whether someone who comes back with the same `external_id` gets their old seat, chips and drinks.",
        Label("keep seats", "A player who leaves and comes back keeps their score."),
    ] = False
    takebacks: Annotated[
        bool,
        "Whether the last move can be undone, if it showed nothing and nothing has happened since.",
        Label("takebacks", "You can undo a move that showed no card, until anything else happens."),
    ] = False
    app_only: Annotated[
        bool,
        "Whether only the table's app may call `/v1/join`, so that no guest can sit down.",
        Label("app only", "People can join only through the app."),
    ] = False
    free_idle_seats: Annotated[
        bool,
        "Whether a seat is removed, and not just sat out, after its `idle_turns`. So is one that has sat out"
        " or had no chips for five minutes.",
        Label("free idle seats", "A player who has stopped playing is removed, to make room for others."),
    ] = False
