"""Runs a game's rules, and writes what they did into the table."""

from collections.abc import Sequence
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from croupier_engine.moves import Action, Move
from croupier_engine.play import Play
from croupier_engine.shuffle import Shuffler, commitment
from croupier_engine.table.events import Result, RoundEnded, RoundStarted
from croupier_engine.table.lineup import lineup
from croupier_engine.table.log import Log
from croupier_engine.table.model import Opening, Round, Table, game_of
from croupier_engine.table.requests import StartRound
from croupier_engine.words import counted, listed


def offers(table: Table) -> Sequence[Action]:
    """What the game waits for, from anyone."""
    current = table.playing
    return game_of(current).offers(current.rules, current.state) if current else ()


def start(log: Log, table: Table, request: StartRound, fresh_seed: bytes) -> Table:
    game, (dealer, players) = game_of(table), lineup(table, request)
    reveal = table.settings.reveal_seed
    current = Round(
        game=game.id,
        rules=table.rules_of(game),
        state=None,
        openings=tuple(
            Opening(s.number, s.drinks, s.chips) for s in table.seats if s.number in (dealer, *players)
        ),
        shuffler=Shuffler(table.next_seed, request.cut, request.stack or ()),
        reveal_seed=game.reveals_seed if reveal is UNSET else reveal,
        dealer=dealer,
    )
    dealers = {
        name: seat for name, seat in table.dealers.items() if name != game.id or not request.house_deals
    }
    started = RoundStarted(
        round=table.rounds + 1,
        game=game.id,
        players=players,
        commitment=commitment(table.next_seed),
        cut=request.cut,
        stacked=any(current.shuffler.stack),
        reveal_seed=current.reveal_seed,
        next_commitment=commitment(fresh_seed),
        dealer=dealer,
    )
    who = "The house" if dealer is None else table.seat(dealer).name
    log.say(started, f"Round {started.round}: {game.title}. {who} deals.")

    table = replace(table, rounds=started.round, next_seed=fresh_seed, dealers=dealers)
    play = _play(log, table, current)
    state = game.start(play, {seat: table.seat(seat).chips for seat in players})
    return _written(log, table, current, play, state, still_asked=False)


def make_move(
    log: Log, table: Table, current: Round, offered: Sequence[Action], offer: Action, move: Move
) -> Table:
    """`offer` is the one of all those `offered` that `move` answers."""
    move.check(offer)
    game, play = game_of(current), _play(log, table, current)
    # When several owe at once, one of them settling gives the others no more time.
    others_wait = any(other.seat != offer.seat for other in offered)
    state = game.apply(play, current.state, offer, move)
    return _written(log, table, replace(current, moves=current.moves + 1), play, state, others_wait)


def leave(log: Log, table: Table, current: Round, seat: int) -> Table:
    game, play = game_of(current), _play(log, table, current)
    state = game.leave(play, current.state, seat)
    asked = {(offer.seat, offer.action) for offer in offers(table)}
    now_asked = () if play.ending else game.offers(current.rules, state)
    still_asked = any(
        (offer.seat, offer.action) in asked and (offer.seat is not None or play.dealer == current.dealer)
        for offer in now_asked
    )
    return _written(log, table, current, play, state, still_asked)


def abandon(log: Log, table: Table, current: Round) -> Table:
    play = _play(log, table, current)
    state = game_of(current).abandon(play, current.state)
    play.end("abandoned", "it was abandoned")
    return _written(log, table, current, play, state, still_asked=False)


def _play(log: Log, table: Table, current: Round) -> Play[Any]:
    return Play(
        rules=current.rules,
        names={seat.number: seat.name for seat in table.seats},
        dealer=current.dealer,
        shuffler=current.shuffler,
        shuffles=current.shuffles,
        unit=table.settings.unit,
        max_drinks=table.settings.max_drinks or None,
        events=log.events,
    )


def _written(log: Log, table: Table, current: Round, play: Play[Any], state: Any, still_asked: bool) -> Table:
    current = replace(
        current,
        state=state,
        dealer=play.dealer,
        shuffles=play.shuffles,
        asked_at=current.asked_at if still_asked else log.now,
        moved_at=log.now,
        over=play.ending is not None,
    )
    seats, stacks = table.seats, game_of(current).stacks(state)
    if stacks or play.poured:
        seats = tuple(
            replace(s, drinks=s.drinks + play.poured.get(s.number, 0), chips=stacks.get(s.number, s.chips))
            for s in seats
        )
    dealers = table.dealers if play.dealer is None else table.dealers | {current.game: play.dealer}
    table = replace(table, round=current, seats=seats, dealers=dealers)
    if play.ending:
        _announce_end(log, table, current, *play.ending)
    return table


def revealed_seed(current: Round) -> str | None:
    return current.shuffler.seed.hex() if current.over and current.reveal_seed else None


def _announce_end(log: Log, table: Table, current: Round, reason: str, why: str) -> None:
    seats = {seat.number: seat for seat in table.seats}
    results = tuple(
        Result(was.seat, seats[was.seat].drinks - was.drinks, seats[was.seat].chips - was.chips)
        for was in current.openings
    )
    tallies = [
        f"{seats[r.seat].name} had {counted(r.drinks, table.settings.unit)}" for r in results if r.drinks
    ]
    tallies += [
        f"{seats[r.seat].name} {'won' if r.chips > 0 else 'lost'} {counted(abs(r.chips), 'chips')}"
        for r in results
        if r.chips
    ]
    shuffler = current.shuffler
    log.say(
        RoundEnded(
            table.rounds, reason, results, commitment(shuffler.seed), shuffler.cut, revealed_seed(current)
        ),
        f"Round {table.rounds} is over: {why}." + (f" {listed(tallies)}." if tallies else ""),
    )
