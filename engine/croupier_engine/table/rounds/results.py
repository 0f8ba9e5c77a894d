"""Announces the end of a round, and records its results for the history."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from croupier_engine.cards.shuffle import commitment
from croupier_engine.language.translator import player_name, tr, trn
from croupier_engine.language.units import drinks, points
from croupier_engine.play import Ending
from croupier_engine.table.rounds import matches, seeds
from croupier_engine.table.state.events import CORE_ENDINGS, Result, RoundEnded
from croupier_engine.table.state.log import Finished, Log
from croupier_engine.table.state.model import Opening, PastResult, PastRound, Round, Seat, Table


def end_round(log: Log, table: Table, ending: Ending, winners: tuple[int, ...] | None) -> Table:
    """`winners` is None unless the match ends too."""
    assert table.round is not None
    following = table.round.match_round + (ending.reason not in CORE_ENDINGS)
    ended = replace(
        table.round, next_match_round=following if winners is None else None, match_winners=winners
    )
    table = seeds.after_round(log, replace(table, round=ended), ended)
    assert table.round is not None
    _announce(log, table, table.round, ending)
    if winners is not None:
        matches.announce_end(log, ended, winners)
    return replace(table, seats=_with_winnings(table.seats, ended), rematched=())


def _with_winnings(seats: tuple[Seat, ...], ended: Round) -> tuple[Seat, ...]:
    before = {it.seat: it.chips for it in ended.openings}
    return tuple(replace(it, net=it.net + it.chips - before.get(it.number, it.chips)) for it in seats)


def _announce(log: Log, table: Table, current: Round, ending: Ending) -> None:
    seats, (reason, why, standings) = {seat.number: seat for seat in table.seats}, ending
    results = tuple(_result(was, seats[was.seat], standings.get(was.seat)) for was in current.openings)
    house_chips = -sum(result.chips for result in results) or None
    values = {"round": str(table.rounds), "why": why}
    if tallies := list(_tallies(results)):
        text = tr("Round {round} is over: {why}. {tallies}.", tallies=tallies, **values)
    else:
        text = tr("Round {round} is over: {why}.", **values)
    shuffler = current.shuffler
    ended = RoundEnded(
        table.rounds,
        reason,
        results,
        commitment(shuffler.seed),
        shuffler.cut,
        seeds.revealed_seed(current),
        current.game,
        house_chips,
    )
    log.say(ended, text, "key")
    lines = tuple(_past_result(it, seats[it.seat]) for it in results)
    seqs = current.first_seq, log.last_seq(table)
    past = PastRound(table.rounds, current.game, current.started_at, log.now, reason, *seqs, lines)
    past = replace(
        past, match_winners=current.match_winners, house_chips=house_chips, rematched=table.rematched
    )
    log.finished.append(Finished(past, current))


def _result(was: Opening, seat: Seat, standing: int | None) -> Result:
    return Result(
        was.seat, seat.drinks - was.drinks, seat.chips - was.chips, seat.points - was.points, standing
    )


def _past_result(it: Result, seat: Seat) -> PastResult:
    return PastResult(it.seat, seat.name, it.drinks, it.chips, seat.external_id, it.points or 0, it.standing)


def _tallies(results: Sequence[Result]) -> Iterator[str]:
    for result in results:
        if result.drinks:
            yield tr("{name} had {drinks}", name=player_name(result.seat), drinks=drinks(result.drinks))
    for result in results:
        name = player_name(result.seat)
        if result.chips > 0:
            yield trn("{name} won {count} chip", "{name} won {count} chips", result.chips, name=name)
        elif result.chips < 0:
            yield trn("{name} lost {count} chip", "{name} lost {count} chips", -result.chips, name=name)
    for result in results:
        if result.points:
            yield tr("{name} scored {points}", name=player_name(result.seat), points=points(result.points))
