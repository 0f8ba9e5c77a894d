"""Everyone taps, and the last to tap drinks. A card starts a race, or the thumb master does."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from croupier_engine.events import Detail
from croupier_engine.games.kings_cup import mates
from croupier_engine.games.kings_cup.rules import Rules
from croupier_engine.games.kings_cup.state import Race, State
from croupier_engine.language.translator import tr, tr_later, trn
from croupier_engine.moves import Action, Move, Words
from croupier_engine.play import Play


class Tap(Move, frozen=True):
    """Tap in a race

    For each player, once a race. The last to tap loses, or all who have not tapped when time runs out.
    """

    action = "tap"
    words = Words(tr_later("tap, slap"))


class PutThumbDown(Move, frozen=True):
    """Start the thumb master's race

    For the thumb master, once, while no race is being run. It counts as that seat's tap.
    """

    action = "put_thumb_down"
    words = Words(tr_later("thumb, thumb down"))


class TapRaceStarted(Detail, frozen=True):
    """A race began, or a race card started the time of a running one again."""

    seconds: Annotated[int, "How long there is to tap."]
    thumb_master: Annotated[int | None, "Who started it, unless a card did."] = None


class TapCounted(Detail, frozen=True):
    """A seat tapped in a race."""

    seat: Annotated[int, "Who tapped."]
    place: Annotated[int, "Where it came, from 1."]


class TapRaceEnded(Detail, frozen=True):
    """A race is over."""

    losers: Annotated[tuple[int, ...], "Who lost. Empty if nobody tapped, or if it was called off."]


def offers(state: State) -> list[Action]:
    if state.race:
        prompt = tr("Tap")
        slow = yet_to_tap(state.players, state.race)
        return [Action(action=Tap.action, seat=seat, prompt=prompt, optional=True) for seat in slow]
    if state.thumb_master is None:
        return []
    prompt = tr("Put your thumb down")
    return [Action(action=PutThumbDown.action, seat=state.thumb_master, prompt=prompt, optional=True)]


def yet_to_tap(players: Sequence[int], race: Race) -> list[int]:
    return [seat for seat in players if seat not in race.tapped]


def start_by_card(play: Play[Rules], state: State) -> State:
    """A running race keeps its taps and gets its full time again, so a quick flip costs nobody anything."""
    seconds = play.rules.race_seconds
    text = trn("There is {count} second to tap.", "There are {count} seconds to tap.", seconds)
    play.say(TapRaceStarted(seconds), text)
    play.set_timer(seconds)
    return replace(state, race=Race(state.race.tapped if state.race else (), holds_play=True))


def start_by_thumb(play: Play[Rules], state: State, master: int) -> State:
    seconds = play.rules.race_seconds
    text = trn(
        "{name} puts a thumb down. There is {count} second to tap.",
        "{name} puts a thumb down. There are {count} seconds to tap.",
        seconds,
        name=play.names[master],
    )
    play.say(TapRaceStarted(seconds, master), text, "key")
    play.set_timer(seconds)
    return replace(state, race=Race((master,), holds_play=False), thumb_master=None)


def tap(play: Play[Rules], state: State, seat: int) -> State:
    assert state.race
    race, name = replace(state.race, tapped=(*state.race.tapped, seat)), play.names[seat]
    play.say(TapCounted(seat, len(race.tapped)), tr("{name} taps.", name=name), "minor")
    if yet_to_tap(state.players, race):
        return replace(state, race=race)
    return _finish(play, state, [seat], tr("{name} is the last to tap.", name=name))


def time_up(play: Play[Rules], state: State) -> State:
    assert state.race  # nothing else sets the timer
    if not state.race.tapped:
        return _finish(play, state, [], tr("Nobody tapped, so nobody loses the race."))
    slow = yet_to_tap(state.players, state.race)
    names = [play.names[seat] for seat in slow]
    text = trn("{names} has not tapped in time.", "{names} have not tapped in time.", len(slow), names=names)
    return _finish(play, state, slow, text)


def go_on_without(play: Play[Rules], state: State, gone: int) -> State:
    """Removes a leaver from the race. If everyone else has tapped, it is called off with no loser."""
    if not state.race:
        return state
    if not yet_to_tap(state.players, state.race):
        return call_off(play, state)
    tapped = tuple(seat for seat in state.race.tapped if seat != gone)
    return replace(state, race=replace(state.race, tapped=tapped))


def call_off(play: Play[Rules], state: State) -> State:
    return _finish(play, state, [], tr("The race is called off.")) if state.race else state


def _finish(play: Play[Rules], state: State, losers: Sequence[int], text: str) -> State:
    play.cancel_timer()
    play.say(TapRaceEnded(tuple(losers)), text, "key" if losers else "normal")
    mates.drink(play, state, losers)
    return replace(state, race=None)
