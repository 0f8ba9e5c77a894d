"""Players take turns to turn a card, and do what its rank means."""

from collections.abc import Mapping

from msgspec.structs import replace

from croupier_engine.cards.standard import rank_of
from croupier_engine.games.kings_cup import cup, mates, naming, races, standing_rules
from croupier_engine.games.kings_cup.meanings import Meaning
from croupier_engine.games.kings_cup.reading_out import read_out
from croupier_engine.games.kings_cup.rules import Rules
from croupier_engine.games.kings_cup.state import State, cup_cards_left
from croupier_engine.language.translator import tr
from croupier_engine.moves import Action, Flip, GiveDrinks, Move
from croupier_engine.play import Play, from_left_of


def start(play: Play[Rules], players: Mapping[int, int]) -> State:
    seats = tuple(players)
    return State(seats, drawer=seats[0], deck=play.shuffle())


def offers(rules: Rules, state: State) -> list[Action]:
    return [*_awaited(state), *races.offers(state), *standing_rules.offers(state)]


def apply(play: Play[Rules], state: State, offer: Action, move: Move) -> State:
    assert offer.seat is not None  # the dealer has no move of their own
    match move:
        case Flip():
            state = _turn_card(play, state)
        case GiveDrinks():
            (named,) = move.shares
            state = _next_drawer(naming.settle(play, state, named))
        case races.Tap():
            state = races.tap(play, state, offer.seat)
        case races.PutThumbDown():
            state = races.start_by_thumb(play, state, offer.seat)
        case standing_rules.MakeStandingRule():
            state = standing_rules.make(play, state, offer.seat, move.text)
    return _end_if_used_up(play, state)


def time_up(play: Play[Rules], state: State) -> State:
    return _end_if_used_up(play, races.time_up(play, state))


def leave(play: Play[Rules], state: State, seat: int) -> State:
    if seat == state.drawer:
        state = _next_drawer(state)
    state = replace(
        state,
        players=tuple(player for player in state.players if player != seat),
        mates=tuple(pair for pair in state.mates if seat not in (pair.seat, pair.mate)),
        thumb_master=None if seat == state.thumb_master else state.thumb_master,
        rule_makers=tuple(maker for maker in state.rule_makers if maker != seat),
    )
    if len(state.players) < 2:
        play.end_short_handed()
        return races.call_off(play, state)
    return _end_if_used_up(play, races.go_on_without(play, state, seat))


def _awaited(state: State) -> list[Action]:
    if state.naming:
        return [naming.offer(state)]
    if not state.deck or (state.race and state.race.holds_play):
        return []
    return [Action(action=Flip.action, seat=state.drawer, prompt=tr("Turn a card"))]


def _turn_card(play: Play[Rules], state: State) -> State:
    card = state.deck[0]
    state = replace(state, deck=state.deck[1:], turned=(*state.turned, card), turned_by=state.drawer)
    text = read_out(play.rules, state.drawer, card, cup_cards_left(play.rules, state))
    play.move("deck", "discards", text, up=[card], level="key")
    state = _obey(play, state, play.rules.meaning_of(rank_of(card)))
    return state if state.naming else _next_drawer(state)


def _obey(play: Play[Rules], state: State, meaning: Meaning) -> State:
    drawer = state.drawer
    *others, _ = from_left_of(state.players, drawer)
    match meaning:
        case "everyone":
            mates.drink(play, state, [drawer, *others])
        case "me":
            mates.drink(play, state, [drawer])
        case "neighbours":
            mates.drink(play, state, [others[0], others[-1]])
        case "you" | "mate" | "rhyme" | "category" | "question":
            return replace(state, naming=meaning)
        case "race":
            return races.start_by_card(play, state)
        case "thumb_master":
            return replace(state, thumb_master=drawer)
        case "rule":
            return replace(state, rule_makers=(*state.rule_makers, drawer))
        case "cup" if cup_cards_left(play.rules, state):
            return cup.fill(play, state)
        case "cup":
            return cup.drink_and_end(play, races.call_off(play, state))
    return state


def _next_drawer(state: State) -> State:
    return replace(state, drawer=from_left_of(state.players, state.drawer)[0], naming=None)


def _end_if_used_up(play: Play[Rules], state: State) -> State:
    """Ends the round when the cards run out, which happens only under house rules with no cup."""
    if not (play.ending or state.deck or state.naming or state.race):
        play.end("circle_used_up", tr("every card has been turned"))
    return state
