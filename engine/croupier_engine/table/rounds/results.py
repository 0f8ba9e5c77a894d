"""Announces the end of a round, and records its results for the history."""

from collections.abc import Iterator, Sequence

from croupier_engine.cards.shuffle import commitment
from croupier_engine.language.translator import player_name, tr, trn
from croupier_engine.language.units import drinks
from croupier_engine.table.state.events import Result, RoundEnded
from croupier_engine.table.state.log import Finished, Log
from croupier_engine.table.state.model import PastResult, PastRound, Round, Table


def revealed_seed(current: Round) -> str | None:
    return current.shuffler.seed.hex() if current.over and current.reveal_seed else None


def announce_end(log: Log, table: Table, current: Round, reason: str, why: str) -> None:
    seats = {seat.number: seat for seat in table.seats}
    results = tuple(
        Result(was.seat, seats[was.seat].drinks - was.drinks, seats[was.seat].chips - was.chips)
        for was in current.openings
    )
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
        revealed_seed(current),
        current.game,
    )
    log.say(ended, text, "key")
    lines = tuple(
        PastResult(it.seat, seats[it.seat].name, it.drinks, it.chips, seats[it.seat].external_id)
        for it in results
    )
    seqs = current.first_seq, log.last_seq(table)
    past = PastRound(table.rounds, current.game, current.started_at, log.now, reason, *seqs, lines)
    log.finished.append(Finished(past, current))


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
