"""A mate drinks whenever the seat that chose it does, so every drink in the game goes through `drink`."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec.structs import replace

from croupier_engine.events import Detail
from croupier_engine.games.kings_cup.rules import Rules
from croupier_engine.games.kings_cup.state import Mates, State
from croupier_engine.language.translator import tr, trn
from croupier_engine.play import Play


class DrinkingMateChosen(Mates, Detail, frozen=True):
    """A seat chose a mate."""

    reveals = False


class MatesJoinedIn(Detail, frozen=True):
    """Some seats drink only because they are mates of those who just drank. Their `drank` events follow."""

    reveals = False

    seats: Annotated[tuple[int, ...], "The mates, and the mates of those."]


def choose(play: Play[Rules], state: State, mate: int) -> State:
    pair = Mates(state.drawer, mate)
    text = tr(
        "From now on {mate} drinks when {name} does.", name=play.names[pair.seat], mate=play.names[mate]
    )
    play.say(DrinkingMateChosen(pair.seat, mate), text, "key")
    return state if pair in state.mates else replace(state, mates=(*state.mates, pair))


def drink(
    play: Play[Rules], state: State, seats: Sequence[int], amount: int = 1, given_by: int | None = None
) -> None:
    """Makes those seats drink, and then their mates. Nobody drinks twice for one call."""
    for seat in dict.fromkeys(seats):
        play.drink(seat, amount, given_by)
    if following := [seat for seat in with_mates(state.mates, seats) if seat not in seats]:
        names = [play.names[seat] for seat in following]
        text = trn("{names} joins in as a mate.", "{names} join in as mates.", len(names), names=names)
        play.say(MatesJoinedIn(tuple(following)), text, "key")
        for seat in following:
            play.drink(seat, amount)


def with_mates(pairs: Sequence[Mates], seats: Iterable[int]) -> list[int]:
    """Those seats, their mates, the mates of those, and so on."""
    reached = list(dict.fromkeys(seats))
    for seat in reached:
        reached += [pair.mate for pair in pairs if pair.seat == seat and pair.mate not in reached]
    return reached
