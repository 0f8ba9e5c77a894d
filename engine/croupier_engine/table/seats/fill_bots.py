"""The `fill_with_bots` setting: bots make up a game's minimum, and leave when people can replace them."""

from croupier_engine.language.translator import tr
from croupier_engine.table.rounds.participants import ready, shortfall
from croupier_engine.table.seats import arrivals, seating
from croupier_engine.table.state.events import SeatLeft
from croupier_engine.table.state.log import Log
from croupier_engine.table.state.model import Seat, Table
from croupier_engine.table.state.requests import StartRound
from croupier_engine.table.state.settings import MOST_PRESENT

_NAMES = ("Robo", "Tin", "Pixel", "Turbo", "Zeta")


def add_needed(log: Log, table: Table, start: StartRound) -> Table:
    """Seats as many bots as the game is short of players, provided that a person will play too."""
    if not table.settings.fill_with_bots or all(seat.bot for seat in ready(table)):
        return table
    for _ in range(min(shortfall(table, start), MOST_PRESENT - len(table.present))):
        taken = {seat.name for seat in table.present}
        name = next((name for name in _NAMES if name not in taken), _NAMES[0])
        chips = table.settings.starting_chips
        table = arrivals.sit_down(log, table, Seat(table.seats_given, name, chips, bot=True, filler=True))
    return table


def remove_unneeded(log: Log, table: Table) -> Table:
    """Removes the bots that the game can do without: first those that cannot play, then the newest."""
    for bot in sorted(
        (seat for seat in table.present if seat.filler), key=lambda it: (it in ready(table), -it.number)
    ):
        is_needed = bot in ready(table) and shortfall(table, StartRound()) >= 0
        if not (is_needed and table.settings.fill_with_bots):
            log.say(SeatLeft(bot.number, kicked=False), tr("{name} leaves the table.", name=bot.in_text))
            table = seating.vacate(log, table, bot)
    return table
