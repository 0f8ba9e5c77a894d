"""Who would deal and who would play, if a round started now."""

from typing import NamedTuple

from croupier_engine.game import Dealer
from croupier_engine.play import from_left_of
from croupier_engine.refusal import Refusal, illegal
from croupier_engine.table.model import Table, game_of
from croupier_engine.table.requests import StartRound


class Lineup(NamedTuple):
    dealer: int | None
    players: tuple[int, ...]  # in playing order


def can_start(table: Table) -> bool:
    try:
        lineup(table, StartRound())
    except Refusal:
        return False
    return True


def lineup(table: Table, start: StartRound) -> Lineup:
    game = game_of(table)
    ready = [s.number for s in table.seats if s.status == "in" and (s.chips or not game.needs_chips)]
    dealer = start.dealer if start.dealer in ready else _next_dealer(table, ready, start)
    players = tuple(ready) if dealer is None else from_left_of(ready, dealer)
    if game.dealer is Dealer.HOUSE and dealer is not None:
        players = players[:-1]

    _check_count(table, len(players))
    if start.dealer is not None and start.dealer not in ready:
        raise illegal("dealer", f"Seat {start.dealer} cannot deal. Name a seat that is ready to play.")
    if start.house_deals and game.dealer is not Dealer.HOUSE:
        raise illegal("house_deals", f"The house does not deal {game.title}. Leave house_deals out.")
    if start.house_deals and start.dealer is not None:
        raise illegal("house_deals", "Send either dealer or house_deals, not both.")
    return Lineup(dealer, players)


def _next_dealer(table: Table, ready: list[int], start: StartRound) -> int | None:
    policy, last = game_of(table).dealer, table.dealers.get(table.game)
    if policy is Dealer.HOUSE:
        return last if last in ready and not start.house_deals else None
    if policy is Dealer.KEEPS_DECK and last in ready:
        return last
    seats = [seat.number for seat in table.seats]
    return next(
        (seat for seat in (seats if last is None else from_left_of(seats, last)) if seat in ready), None
    )


def _check_count(table: Table, count: int) -> None:
    game = game_of(table)
    counts = game.player_counts(table.rules_of(game))
    if count in counts:
        return
    who = "players with chips" if game.needs_chips else "players"
    if game.dealer is Dealer.HOUSE:
        who += " besides any dealer"
    facts = f"{game.title} takes {counts[0]} to {counts[-1]} {who}, and this table has {count}."
    if count < counts[0]:
        raise Refusal("not_enough_players", f"{facts} Seat someone else, or a bot.")
    raise Refusal("too_many_players", f"{facts} Have someone sit out.")
