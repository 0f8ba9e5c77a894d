"""The drawer names someone: to drink, as a mate, or as the loser of a challenge.

All three are a `give` of 1, which is a move that every client knows.
"""

from typing import Annotated

from croupier_engine.events import Detail
from croupier_engine.games.kings_cup import mates
from croupier_engine.games.kings_cup.meanings import CHALLENGES
from croupier_engine.games.kings_cup.rules import Rules
from croupier_engine.games.kings_cup.state import State
from croupier_engine.language.translator import tr
from croupier_engine.moves import Action, GiveDrinks
from croupier_engine.play import Play


class SpokenChallengeLost(Detail, frozen=True):
    """The drawer named the loser of a challenge that was played aloud."""

    reveals = False

    seat: Annotated[int, "Who lost."]
    named_by: Annotated[int, "Who turned the card."]


def offer(state: State) -> Action:
    if state.naming in CHALLENGES:
        return GiveDrinks.offer(state.drawer, 1, state.players, tr("Name who lost"))
    others = [seat for seat in state.players if seat != state.drawer]
    prompt = tr("Pick a mate") if state.naming == "mate" else tr("Pick who drinks")
    return GiveDrinks.offer(state.drawer, 1, others, prompt)


def settle(play: Play[Rules], state: State, named: int) -> State:
    if state.naming == "mate":
        return mates.choose(play, state, named)
    if state.naming in CHALLENGES:
        said = {"name": play.names[named], "drawer": play.names[state.drawer]}
        # The server cannot hear who lost.
        text = (
            tr("Lots are drawn for {drawer}'s challenge, and {name} gets the short straw.", **said)
            if play.automatic
            else tr("{name} loses the challenge.", **said)
        )
        play.say(SpokenChallengeLost(named, state.drawer), text, "key")
        mates.drink(play, state, [named])
    else:
        mates.drink(play, state, [named], given_by=state.drawer)
    return state
