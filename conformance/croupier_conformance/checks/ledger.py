"""Keeps the score from the events, as a client would, and compares it with the table's."""

from collections import Counter

from croupier_conformance.party import Step
from croupier_conformance.promises import BrokenPromise, Promise
from croupier_engine.events import Detail, Drank, HouseSettled
from croupier_engine.poker.poker_events import ChipsReturned, PotWon, Wagered
from croupier_engine.table.state.callers import SPECTATOR
from croupier_engine.table.state.events import MoveUndone, RoundEnded, RoundStarted, SeatAdded, SeatChanged
from croupier_engine.table.state.model import game_of


class Ledger:
    def __init__(self) -> None:
        self._drinks, self._chips = Counter[int](), Counter[int]()
        self._drinks_at_start, self._chips_at_start = Counter[int](), Counter[int]()
        self._bought = 0  # with what the house has paid out
        self._house_paid = Counter[int]()  # in this round

    def after(self, step: Step) -> None:
        table = step.after.table
        # A game that does not use poker's events reports its chips only in the round's results.
        tells_wagers = Wagered in game_of(table).events
        for event in step.events:
            self._follow(event.detail, tells_wagers)
        for seat in table.seats:
            told = self._drinks[seat.number], self._chips[seat.number]
            if seat.drinks != told[0] or (seat.chips != told[1] and (tells_wagers or not table.playing)):
                evidence = f"Seat {seat.number} has (drinks, chips) {seat.drinks, seat.chips}, not {told}."
                raise BrokenPromise(Promise.LEDGER, evidence)
            if seat.chips < 0:
                raise BrokenPromise(Promise.CHIPS, f"Seat {seat.number} has {seat.chips} chips.")
        self._check_total(step, tells_wagers)

    def _follow(self, detail: Detail, tells_wagers: bool) -> None:
        match detail:
            case Drank(amount=amount) if amount <= 0:
                raise BrokenPromise(Promise.LEDGER, f"A seat drinks {amount}.")
            case Drank(seat=seat, amount=amount):
                self._drinks[seat] += amount
            case SeatAdded(drinks=int()):
                pass  # a returning seat must still have its old totals
            case SeatAdded(seat=seat, chips=chips) | SeatChanged(seat=seat, chips=int(chips)):
                self._bought += chips - self._chips[seat]
                self._chips[seat] = chips
            case SeatChanged(seat=seat, drinks=int(drinks)):
                self._drinks_at_start[seat] += drinks - self._drinks[seat]
                self._drinks[seat] = drinks
            case MoveUndone(totals=totals):
                for line in totals:
                    self._drinks[line.seat] = line.drinks
                    if line.seat in self._house_paid and not tells_wagers:
                        repaid = line.chips - self._chips[line.seat] - self._house_paid[line.seat]
                        self._house_paid[line.seat] += repaid
                        self._bought += repaid
                    self._chips[line.seat] = line.chips if tells_wagers else self._chips[line.seat]
            case HouseSettled(seat=seat, amount=amount):
                self._bought += amount
                self._house_paid[seat] += amount
                self._chips[seat] += amount if tells_wagers else 0
            case Wagered(seat=seat, cost=cost):
                self._chips[seat] -= cost
            case ChipsReturned(seat=seat, amount=amount) | PotWon(seat=seat, amount=amount):
                self._chips[seat] += amount
            case RoundStarted():
                self._house_paid.clear()
                self._drinks_at_start, self._chips_at_start = self._drinks.copy(), self._chips.copy()
            case RoundEnded():
                if not tells_wagers:
                    self._chips.update({result.seat: result.chips for result in detail.results})
                self._check_results(detail)

    def _check_results(self, ended: RoundEnded) -> None:
        if gain := sum(result.chips for result in ended.results) - self._house_paid.total():
            raise BrokenPromise(Promise.CHIPS, f"The round's wins and losses add up to {gain}.")
        poured = (self._drinks - self._drinks_at_start).total()
        if poured != sum(result.drinks for result in ended.results) or any(
            result.chips != self._chips[result.seat] - self._chips_at_start[result.seat]
            for result in ended.results
        ):
            raise BrokenPromise(Promise.LEDGER, f"The events do not add up to {ended.results}.")

    def _check_total(self, step: Step, tells_wagers: bool) -> None:
        table = step.after.table
        chips = self._chips.total() if tells_wagers else sum(seat.chips for seat in table.seats)
        wagered = self._bought - chips
        if table.playing and wagered < 0:
            raise BrokenPromise(Promise.CHIPS, f"The seats have {-wagered} chips too many.")
        shown = _chips_shown(step.after.views[SPECTATOR].state.get(table.game)) if tells_wagers else None
        if shown not in (None, wagered):
            raise BrokenPromise(Promise.CHIPS, f"{wagered} chips are wagered, and the view shows {shown}.")


def _chips_shown(view: object) -> int | None:
    """The unpaid pots and the bets, if the view has them as poker games do."""
    pots, players = getattr(view, "pots", None), getattr(view, "players", None)
    if pots is None or players is None:
        return None
    total: int = sum(pot.amount for pot in pots if pot.winners is None) + sum(it.bet for it in players)
    return total
