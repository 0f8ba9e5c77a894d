from functools import cache
from typing import Annotated

from croupier.api.openapi.conventions import Access
from croupier.api.openapi.operations import Routes
from croupier.api.openapi.schemas import Schemas
from croupier.api.routes.option_forms import Option, options_of
from croupier_engine.game import GAMES, AnyGame, Score
from croupier_engine.language.translator import Translator, tr
from croupier_engine.language.typed import spelled
from croupier_engine.language.words import listed
from croupier_engine.refusal import Refusal
from croupier_engine.shapes import Shape
from croupier_engine.table.state.requests import GameId
from croupier_engine.table.state.settings import LanguageCode, Settings
from croupier_engine.table.views.table_view import SCORES


class InLanguage(Shape, frozen=True):
    language: Annotated[
        LanguageCode,
        "Of the titles, summaries, labels and help: `en` (the default), `es`, `de`, `fr` or `pt`.",
    ] = "en"


class GameView(Shape, frozen=True):
    """A game that this server referees."""

    id: Annotated[GameId, "What to send as a table's `game`."]
    title: Annotated[str, "Its name."]
    store_title: Annotated[str, "A name that app stores accept."]
    min_players: Annotated[int, "The fewest players, under the default rules."]
    max_players: Annotated[int, "The most players, under the default rules."]
    summary: Annotated[str, "The rules in brief."]
    scores: Annotated[tuple[Score, ...], SCORES]
    options: Annotated[list[Option], "Its house rules."]


class GameList(Shape, frozen=True):
    """Every game, and the settings that they share."""

    games: Annotated[list[GameView], "The games."]
    settings: Annotated[list[Option], "A table's settings, whatever its game."]


def routes(schemas: Schemas) -> Routes:
    api = Routes("Games", "What can be played, and under which house rules.", schemas)

    @api.operation("GET /v1/games", "listGames", access=Access.ANYONE, query=InLanguage, reply=GameList)
    def list_games(query: InLanguage) -> GameList:
        """List the games

        Each comes with its player counts, its rules in brief, and every option's type, range and default.
        """
        return _game_list(query.language)

    @api.operation(
        "GET /v1/games/<game>",
        "getGame",
        access=Access.ANYONE,
        query=InLanguage,
        reply=GameView,
        refusals=["game_not_found"],
    )
    def get_game(query: InLanguage, game: str) -> GameView:
        """Read one game

        The same as its entry in the list of games.
        """
        wanted = spelled(game[:80])
        if found := next((it for it in _game_list(query.language).games if it.id == wanted), None):
            return found
        raise Refusal("game_not_found", f"There is no such game. The games are {listed(GAMES)}.")

    return api


@cache
def _game_list(language: str) -> GameList:
    with Translator(language):
        return GameList([_game(game, language) for game in GAMES.values()], options_of(Settings()))


def _game(game: AnyGame, language: str) -> GameView:
    rules = game.rules_type()
    counts = game.player_counts(rules)
    with Translator(language, game.catalogues):
        title, store_title, summary = map(tr, (game.title, game.store_title or game.title, game.summary))
        return GameView(
            game.id, title, store_title, counts[0], counts[-1], summary, game.kept_scores, options_of(rules)
        )
