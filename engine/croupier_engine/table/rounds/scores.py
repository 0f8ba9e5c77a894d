"""A seat's drinks, chips and points: how a game's rules change them, and how changes are told."""

from collections.abc import Mapping

from msgspec.structs import replace

from croupier_engine.events import Level
from croupier_engine.language import units
from croupier_engine.language.translator import tr, trn
from croupier_engine.play import AnyPlay
from croupier_engine.table.state.events import SeatChanged
from croupier_engine.table.state.log import Log
from croupier_engine.table.state.model import Round, Seat, Table


def after_play(seats: tuple[Seat, ...], play: AnyPlay, stacks: Mapping[int, int]) -> tuple[Seat, ...]:
    if not (stacks or play.poured or play.scored or play.paid):
        return seats
    return tuple(
        [
            replace(
                it,
                drinks=it.drinks + play.poured.get(it.number, 0),
                chips=stacks.get(it.number, it.chips + play.paid.get(it.number, 0)),
                points=it.points + play.scored.get(it.number, 0),
            )
            for it in seats
        ]
    )


def refund(play: AnyPlay, table: Table, current: Round, stacks: Mapping[int, int]) -> None:
    """Gives back what the house has won in a round that was cut short. Leaving is no way to save a bet."""
    present = {seat.number for seat in table.present}
    for was in current.openings:
        lost = was.chips - play.chips(was.seat)
        if lost > 0 and was.seat not in stacks and was.seat in present and current.includes(was.seat):
            name = play.names[was.seat]
            play.pay(
                was.seat,
                lost,
                trn("{name} gets {count} chip back.", "{name} gets {count} chips back.", lost, name=name),
            )


def announce_totals(log: Log, old: Seat, new: Seat, level: Level = "normal") -> None:
    name = new.in_text
    if new.chips != old.chips:
        text = trn("{name} now has {count} chip.", "{name} now has {count} chips.", new.chips, name=name)
        log.say(SeatChanged(new.number, chips=new.chips), text, level)
    if new.drinks != old.drinks:
        text = tr("{name} is now on {drinks}.", name=name, drinks=units.drinks(new.drinks))
        log.say(SeatChanged(new.number, drinks=new.drinks), text, level)
    if new.points != old.points:
        text = tr("{name} now has {points}.", name=name, points=units.points(new.points))
        log.say(SeatChanged(new.number, points=new.points), text, level)
