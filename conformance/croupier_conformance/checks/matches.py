"""Keeps the points from the events, and checks standings and matches."""

from collections import Counter

from croupier_conformance.party import Step
from croupier_conformance.promises import BrokenPromise, Promise
from croupier_engine.events import Detail, PointsScored
from croupier_engine.table.state.events import (
    MatchEnded,
    MoveUndone,
    RoundEnded,
    RoundStarted,
    SeatChanged,
)


class Matches:
    def __init__(self) -> None:
        self._points, self._at_start = Counter[int](), Counter[int]()
        self._players: set[int] = set()
        self._match_is_over = False

    def after(self, step: Step) -> None:
        for event in step.events:
            self._follow(event.detail)
        for seat in step.after.table.seats:
            if seat.points != self._points[seat.number]:
                evidence = f"Seat {seat.number} has {seat.points} points, not {self._points[seat.number]}."
                raise BrokenPromise(Promise.LEDGER, evidence)

    def _follow(self, detail: Detail) -> None:
        match detail:
            case PointsScored(seat=seat, amount=amount):
                self._points[seat] += amount
            case SeatChanged(seat=seat, points=int(points)):
                self._at_start[seat] += points - self._points[seat]
                self._points[seat] = points
            case MoveUndone(totals=totals):
                for line in totals:
                    self._points[line.seat] = line.points or 0
            case RoundStarted():
                if self._match_is_over and any(self._points.values()):
                    raise BrokenPromise(
                        Promise.MATCH, f"A new match begins with the points {dict(self._points)}."
                    )
                self._at_start, self._players, self._match_is_over = (
                    self._points.copy(),
                    {*detail.players},
                    False,
                )
            case RoundEnded():
                self._check_results(detail)
            case MatchEnded(winners=winners):
                self._match_is_over = True
                if not self._players.issuperset(winners) or len(set(winners)) < len(winners):
                    raise BrokenPromise(Promise.MATCH, f"{winners} win a match of the seats {self._players}.")

    def _check_results(self, ended: RoundEnded) -> None:
        for result in ended.results:
            if result.points != self._points[result.seat] - self._at_start[result.seat]:
                raise BrokenPromise(Promise.LEDGER, f"The events do not add up to {result}.")
        standings = sorted(result.standing for result in ended.results if result.standing)
        if any(standings.index(standing) + 1 != standing for standing in standings):
            evidence = f"The standings are {standings}: a seat that did not play, or one twice, was ranked."
            raise BrokenPromise(Promise.MATCH, evidence)
