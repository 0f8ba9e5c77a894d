"""Walks a hand from the blinds to the showdown."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from croupier_engine.games.texas_holdem.rules import PREFLOP, RIVER, Rules, limits
from croupier_engine.games.texas_holdem.state import MOST_DECISIONS, Decision, Hand, Out, State, Verb
from croupier_engine.hooks import Blinds
from croupier_engine.language.translator import tr, tr_later
from croupier_engine.language.words import faces
from croupier_engine.moves import Action, Move
from croupier_engine.play import Play
from croupier_engine.poker import forced_bets, hand_cards, showdown, wagers
from croupier_engine.poker.bets import Bet, Fold
from croupier_engine.poker.betting import Betting, drop, open_round
from croupier_engine.poker.hands import Strength, strength

# These are indexed by the street whose betting has just ended.
_PROMPTS = (tr_later("Deal the flop"), tr_later("Deal the turn"), tr_later("Deal the river"))
_DEALT = (
    tr_later("The flop is {cards}."),
    tr_later("The turn is {cards}, so the board is {board}."),
    tr_later("The river is {cards}, so the board is {board}."),
)


def start(play: Play[Rules], chips: Mapping[int, int]) -> State:
    seats, blinds = list(chips), play.blinds
    assert blinds is not None
    betting = _post(play, chips, blinds)
    deck, count = play.shuffle(), len(seats)
    for seat in seats * 2:
        hand_cards.deal_down(play, seat)
    hands = [Hand(seat, chips[seat], (deck[at], deck[count + at])) for at, seat in enumerate(seats)]
    state = State(tuple(hands), betting, deck[2 * count :], blinds)
    return _open_betting(play, state, betting.after(blinds.big)[0])


def offers(rules: Rules, state: State) -> Sequence[Action]:
    if state.betting.to_act:
        return wagers.offers(state.betting, limits(rules, state.street))
    return [Action(action="deal", prompt=tr(_PROMPTS[state.street]))]


def apply(play: Play[Rules], state: State, offer: Action, move: Move) -> State:
    if offer.seat is None:
        return _open_betting(play, _deal_board(play, state), state.hands[0].seat)
    if isinstance(move, Fold):
        return _go_on(play, _fold(play, state, offer.seat, "folded"))
    betting = wagers.act(play, state.betting, limits(play.rules, state.street), offer, move)
    verb: Verb = "cbr" if isinstance(move, Bet) else "cc"
    return _go_on(play, _record_decision(replace(state, betting=betting), offer.seat, verb))


def leave(play: Play[Rules], state: State, seat: int) -> State:
    if state.hand_of(seat) and state.betting.of(seat).stack:
        if state.betting.to_act[:1] != (seat,):
            state = replace(state, left_out_of_turn=True)
        state = _go_on(play, _fold(play, state, seat, "left"))
    if seat == play.dealer and not play.ending:
        play.pass_deck(None)
    return state


def abandon(play: Play[Rules], state: State) -> State:
    return replace(state, betting=showdown.refund(play, state.betting))


def _post(play: Play[Rules], chips: Mapping[int, int], blinds: Blinds) -> Betting:
    betting = forced_bets.take_antes(play, chips, play.rules.ante)
    betting = forced_bets.take_table_ante(play, betting, blinds.big, play.rules.big_blind_ante)
    if blinds.small in chips:
        betting = forced_bets.take_blind(play, betting, "small_blind", blinds.small, play.rules.small_blind)
    for seat in (blinds.big, *blinds.owed):
        betting = forced_bets.take_blind(play, betting, "big_blind", seat, play.rules.big_blind)
    return betting


def _deal_board(play: Play[Rules], state: State) -> State:
    cards = state.deck[: 3 if state.street == PREFLOP else 1]
    board = state.board + cards
    play.move("deck", "board", tr(_DEALT[state.street], cards=faces(cards), board=faces(board)), up=cards)
    return replace(state, board=board, deck=state.deck[len(cards) :])


def _open_betting(play: Play[Rules], state: State, first: int) -> State:
    betting = open_round(state.betting, first)
    if betting.to_act:
        wagers.announce_opening(play, betting, state.street + 1)
    return _go_on(play, replace(state, betting=betting))


def _fold(play: Play[Rules], state: State, seat: int, why: Out) -> State:
    state = _throw_in(play, state, seat, why)
    return _record_decision(replace(state, betting=drop(state.betting, [seat])), seat, "f")


def _throw_in(play: Play[Rules], state: State, seat: int, why: Out) -> State:
    up = state.cards_of(seat) if state.shown else ()
    hand_cards.throw_in(play, seat, why, up, down=2 - len(up))
    hands = tuple([replace(hand, out=why) if hand.seat == seat else hand for hand in state.hands])
    return replace(state, hands=hands)


def _record_decision(state: State, seat: int, verb: Verb) -> State:
    decision = Decision(state.street, seat, verb, state.betting.of(seat).bet)
    return replace(state, decisions=(*state.decisions, decision)[:MOST_DECISIONS])


def _go_on(play: Play[Rules], state: State) -> State:
    """Closes a betting round that waits for nobody, and ends a hand that has nothing more to come."""
    if state.betting.to_act:
        return state
    state = replace(state, betting=wagers.close_round(play, state.betting))
    if len(state.live) < 2:
        return _pay(play, state, {})
    if state.street == RIVER:
        return _show_down(play, state)
    return _turn_up(play, state) if state.betting.is_over and not state.shown else state


def _turn_up(play: Play[Rules], state: State) -> State:
    for seat in state.betting.showing_order:
        hand_cards.turn_up(play, seat, state.cards_of(seat))
    return replace(state, shown=True)


def _show_down(play: Play[Rules], state: State) -> State:
    strengths = {hand.seat: strength(hand.cards + state.board) for hand in state.live}
    mucked = showdown.beaten(state.betting, strengths) if play.rules.muck_beaten_hands else []
    for seat in state.betting.showing_order:
        cards = state.cards_of(seat)
        if seat in mucked:
            state = _throw_in(play, state, seat, "mucked")
        else:
            showdown.show(play, seat, () if state.shown else cards, strengths[seat], cards + state.board)
    return _pay(play, replace(state, shown=True), strengths)


def _pay(play: Play[Rules], state: State, strengths: Mapping[int, Strength]) -> State:
    showdown.end(play, state.betting.live)
    betting, paid = showdown.pay(play, state.betting, lambda contenders: showdown.best(contenders, strengths))
    return replace(state, betting=betting, paid=paid)
