"""Who would deal and who would play, if a round started now."""

from collections.abc import Sequence
from typing import NamedTuple

from croupier_engine.game import Dealer, english_title, title_of
from croupier_engine.hooks import Blinds
from croupier_engine.language.translator import tr, trn
from croupier_engine.play import from_left_of
from croupier_engine.refusal import Refusal, illegal
from croupier_engine.table.rounds import blinds
from croupier_engine.table.state.model import Seat, Table, game_of
from croupier_engine.table.state.requests import StartRound


class Participants(NamedTuple):
    dealer: int | None
    players: tuple[int, ...]  # in playing order
    blinds: Blinds | None = None
    missed_blind: Sequence[Seat] = ()


def ready(table: Table) -> list[Seat]:
    """The seats that could be dealt in: they are not sitting out, and have chips if the game needs them."""
    needs_chips = game_of(table).needs_chips
    return [seat for seat in table.seats if seat.status == "in" and (seat.chips or not needs_chips)]


def is_broke(table: Table, seat: Seat) -> bool:
    """Whether the seat has no chips to play with. One that is all-in, or has more coming, is not broke."""
    in_play = table.playing and table.playing.includes(seat.number)
    return game_of(table).needs_chips and not (seat.chips or seat.pending_chips or in_play)


def shortfall(table: Table, start: StartRound) -> int:
    """How many more players the game needs. It is negative if there are more than the minimum."""
    game = game_of(table)
    _, players = _dealer_and_players(table, start)
    return game.player_counts(table.rules_of(game))[0] - len(players)


def _dealer_and_players(table: Table, start: StartRound) -> tuple[int | None, tuple[int, ...]]:
    seats = [seat.number for seat in ready(table)]
    dealer = start.dealer if start.dealer in seats else _next_dealer(table, seats, start)
    players = tuple(seats) if dealer is None else from_left_of(seats, dealer)
    stands_aside = game_of(table).dealer is Dealer.HOUSE and dealer is not None
    return dealer, players[:-1] if stands_aside else players


def participants_for(table: Table, start: StartRound) -> Participants:
    """Picks the dealer and the players, or refuses a round that cannot start."""
    game, (dealer, players) = game_of(table), _dealer_and_players(table, start)
    _check_count(table, len(players))
    if start.dealer not in (None, dealer):
        detail = f"Seat {start.dealer} cannot deal. Name a seat that is ready to play."
        raise illegal("dealer", detail, tr("The dealer must be someone who is ready to play."))
    if start.house_deals and game.dealer is not Dealer.HOUSE:
        raise illegal("house_deals", f"The house does not deal {english_title(game)}. Leave house_deals out.")
    if start.house_deals and start.dealer is not None:
        raise illegal("house_deals", "Send either dealer or house_deals, not both.")
    if not blinds.are_played(table):
        return Participants(dealer, players)
    if start.dealer is not None or table.big_blind is None:
        return Participants(dealer, players, Blinds.left_of_dealer(players))
    players, posted = blinds.next_hand(table, ready(table))
    return Participants(players[-1], players, posted, blinds.missed_by(table, posted))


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
    if count >= counts[0]:  # there cannot be too many, since extra seats are on the waiting list
        return
    who = "players with chips" if game.needs_chips else "players"
    if game.dealer is Dealer.HOUSE:
        who += " besides any dealer"
    wanted = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
    facts = f"{english_title(game)} takes {wanted} {who}, and this table has {count}."
    text = _shortage_text(table, counts[0] - count)
    raise Refusal("not_enough_players", f"{facts} Seat someone else, or a bot.", text=text)


def _shortage_text(table: Table, missing: int) -> str:
    game = game_of(table)
    broke = [s.in_text for s in table.present if game.needs_chips and not s.chips]
    resting = [s.in_text for s in table.present if s.status == "sitting_out"]
    reasons = []
    if broke:
        reasons.append(trn("{names} has no chips", "{names} have no chips", len(broke), names=broke))
    if resting:
        reasons.append(trn("{names} is sitting out", "{names} are sitting out", len(resting), names=resting))
    if not reasons:
        return trn(
            "{game} needs {count} more player.",
            "{game} needs {count} more players.",
            missing,
            game=title_of(game),
        )
    return trn(
        "{game} needs {count} more player: {reasons}.",
        "{game} needs {count} more players: {reasons}.",
        missing,
        game=title_of(game),
        reasons=reasons,
    )
