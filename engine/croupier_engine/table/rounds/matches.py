"""A match is a run of rounds of one game. Points count within it, and each round may read the one before."""

from collections.abc import Collection

from msgspec.structs import replace

from croupier_engine.game import Score
from croupier_engine.language.translator import player_name, tr, trn
from croupier_engine.table.rounds.scores import announce_totals
from croupier_engine.table.state.events import MatchEnded, MatchStarted
from croupier_engine.table.state.log import Log
from croupier_engine.table.state.model import Round, Table, game_of


def round_to_follow(table: Table, seats: Collection[int | None]) -> Round | None:
    """The last round, if a round with those seats would go on with its match."""
    last = table.round
    if not (last and last.game == table.game and last.next_match_round):
        return None
    in_order = [seat.number for seat in table.seats if seat.number in seats]
    has_changed = in_order != [it.seat for it in last.openings]
    return None if game_of(table).fixed_players and has_changed else last


def begin(log: Log, table: Table) -> Table:
    """Clears the points of an earlier match. Any that were set since a rematch are a handicap."""
    if "points" not in game_of(table).kept_scores:
        return table
    had_points = table.points_from is not None and any(seat.points for seat in table.seats)
    table = replace(table, points_from=table.game)
    log.say(MatchStarted(table.game), tr("A new match begins."), "normal" if had_points else "minor")
    if not had_points:
        return table
    seats = tuple(replace(seat, points=0) for seat in table.seats)
    for old, new in zip(table.seats, seats, strict=True):
        announce_totals(log, old, new, "minor")
    return replace(table, seats=seats)


def announce_end(log: Log, current: Round, winners: tuple[int, ...]) -> None:
    log.say(MatchEnded(current.game, winners, current.match_round), who_won(winners), "key")


def scores_shown(table: Table) -> list[Score]:
    """Those that the game keeps, but not another game's points, which the next round will clear."""
    are_own = table.points_from in (None, table.game)
    return [score for score in game_of(table).kept_scores if score != "points" or are_own]


def who_won(winners: tuple[int, ...]) -> str:
    if not winners:
        return tr("The match is over, and nobody wins.")
    names = [player_name(seat) for seat in winners]
    return trn("{names} wins the match.", "{names} win the match.", len(names), names=names)


def dropped(table: Table) -> Table:
    """Has the next round begin a new match."""
    last = table.round and replace(table.round, next_match_round=None, match_winners=None)
    return replace(table, round=last, points_from=None)
