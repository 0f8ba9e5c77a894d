"""Each cup card adds to the cup, and whoever turns the last one drinks it."""

from typing import Annotated

from msgspec.structs import replace

from croupier_engine.events import Detail
from croupier_engine.games.kings_cup import mates
from croupier_engine.games.kings_cup.rules import Rules
from croupier_engine.games.kings_cup.state import State
from croupier_engine.language.translator import tr
from croupier_engine.language.units import drinks
from croupier_engine.play import Play


class KingsCupFilled(Detail, frozen=True):
    """A seat poured into the cup."""

    seat: Annotated[int, "Who poured."]
    cup: Annotated[int, "The drinks that the cup now holds."]


class KingsCupDrunk(Detail, frozen=True):
    """A seat turned the last cup card. Its drinks follow as `drank`."""

    seat: Annotated[int, "Who drinks the cup."]
    cup: Annotated[int, "The drinks that it held."]


def fill(play: Play[Rules], state: State) -> State:
    seat, cup = state.drawer, state.cup + play.rules.pour
    text = tr("{name} pours, and the cup holds {drinks}.", name=play.names[seat], drinks=drinks(cup))
    play.say(KingsCupFilled(seat, cup), text)
    if play.rules.pourer_drinks:
        mates.drink(play, state, [seat], play.rules.pourer_drinks)
    return replace(state, cup=cup)


def drink_and_end(play: Play[Rules], state: State) -> State:
    seat = state.drawer
    play.say(KingsCupDrunk(seat, state.cup), tr("{name} gets the cup.", name=play.names[seat]), "key")
    mates.drink(play, state, [seat], state.cup)
    play.end("kings_cup_drunk", tr("the cup is empty"))
    return replace(state, cup=0)
