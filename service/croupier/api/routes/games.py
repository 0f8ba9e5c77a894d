from typing import Annotated, Literal

from msgspec import UNSET

from croupier.api.annotations import Declared, fields_of
from croupier.api.conventions import Access
from croupier.api.operations import Routes
from croupier.api.schemas import Schemas
from croupier_engine.game import AnyGame
from croupier_engine.games import GAMES
from croupier_engine.refusal import Refusal
from croupier_engine.shapes import Between, Options, Shape
from croupier_engine.table.requests import GameId
from croupier_engine.table.settings import Settings
from croupier_engine.typed import spelled
from croupier_engine.words import listed


class IntegerOption(Shape, frozen=True):
    """The range and default of an option that is a whole number."""

    min: Annotated[int, "The least value."]
    max: Annotated[int, "The greatest value."]
    choices: Annotated[list[int] | None, "The only values, if not all between are allowed."] = None
    default: Annotated[int | None, "The default. If absent, so is the option, as its description says."] = (
        None
    )


class BooleanOption(Shape, frozen=True):
    """The default of an option that is true or false."""

    default: Annotated[bool | None, "The default. If absent, so is the option, as its description says."] = (
        None
    )


class StringOption(Shape, frozen=True):
    """The choices and default of an option that is text."""

    default: Annotated[str, "The default."]
    choices: Annotated[list[str] | None, "The values allowed, unless it is free text."] = None
    max_length: Annotated[int | None, "For free text, the most characters."] = None


class Option(Shape, frozen=True):
    """A house rule or a setting, with what it takes to draw a form for it."""

    name: Annotated[str, "Its field in `rules` or `settings`."]
    description: Annotated[str, "What it does. Names and values are in backticks."]
    type: Annotated[
        Literal["integer", "boolean", "string"],
        "Its JSON type, `integer`, `boolean` or `string`, which is also the property with its details.",
    ]
    integer: Annotated[IntegerOption | None, "Present for a whole number."] = None
    boolean: Annotated[BooleanOption | None, "Present for true or false."] = None
    string: Annotated[StringOption | None, "Present for text."] = None


class GameView(Shape, frozen=True):
    """A game that this server referees."""

    id: Annotated[GameId, "What to send as a table's `game`."]
    title: Annotated[str, "Its name."]
    store_title: Annotated[str, "A name that app stores accept."]
    min_players: Annotated[int, "The fewest players, under the default rules."]
    max_players: Annotated[int, "The most players, under the default rules."]
    summary: Annotated[str, "The rules in brief."]
    options: Annotated[list[Option], "Its house rules."]


class GameList(Shape, frozen=True):
    """Every game, and the settings that they share."""

    games: Annotated[list[GameView], "The games."]
    settings: Annotated[list[Option], "A table's settings, whatever its game."]


def routes(schemas: Schemas) -> Routes:
    api = Routes("Games", "What can be played, and under which house rules.", schemas)
    games = {game.id: _game(game) for game in GAMES.values()}
    game_list = GameList(list(games.values()), _options(Settings))

    @api.operation("GET /v1/games", "listGames", access=Access.ANYONE, reply=GameList)
    def list_games() -> GameList:
        """List the games

        Each comes with its player counts, its rules in brief, and every option's type, range and default.
        """
        return game_list

    @api.operation(
        "GET /v1/games/<game>", "getGame", access=Access.ANYONE, reply=GameView, refusals=["game_not_found"]
    )
    def get_game(game: str) -> GameView:
        """Read one game

        The same as its entry in the list of games.
        """
        if spelled(game) not in games:
            raise Refusal("game_not_found", f"There is no such game. The games are {listed(games)}.")
        return games[spelled(game)]

    return api


def _game(game: AnyGame) -> GameView:
    counts = game.player_counts(game.rules_type())
    return GameView(
        game.id, game.title, game.store_title, counts[0], counts[-1], game.summary, _options(game.rules_type)
    )


def _options(options: type[Options]) -> list[Option]:
    return [_option(name, it) for name, it in fields_of(options).items()]


def _option(name: str, it: Declared) -> Option:
    default, bounds, choices = None if it.default is UNSET else it.default, it.mark(Between), it.choices
    if it.type is bool:
        return Option(name, it.description, "boolean", boolean=BooleanOption(default))
    if it.type is str:
        text = StringOption(it.default, choices, bounds.most if bounds else None)
        return Option(name, it.description, "string", string=text)
    extremes = [bounds.least, bounds.most] if bounds else choices or []
    return Option(
        name, it.description, "integer", integer=IntegerOption(min(extremes), max(extremes), choices, default)
    )
