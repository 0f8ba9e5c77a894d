"""A round, from the bets to the payouts."""

from collections.abc import Mapping

from croupier_engine import Action, Move, Play, Spot, replace, tr

from .counting import is_blackjack, is_soft, pips, total
from .model import Hand, Rules, Settled, State, Stood
from .moves import Bet, Double, Hit, Split


def start(play: Play[Rules], chips: Mapping[int, int]) -> State:
    hands = tuple(Hand(seat, "hand", bet=0, total=0, done=False) for seat in chips)
    state = State(hands=hands, chips=dict(chips)).set_up(play)
    if len(state.cards("deck")) < len(play.pack) // 4:  # the cut card
        return state.reshuffle(play, "hand", "split", "house", "hole", "discards")
    for place in ("hand", "split", "house", "hole"):
        state = state.move(play, place, "discards", level="minor")
    return state


def apply(play: Play[Rules], state: State, offer: Action, move: Move) -> State:
    hand = next(hand for hand in state.to_play if hand.seat == offer.seat)
    match move:
        case Bet(amount=amount):
            state, hand = stake(play, state, hand, amount)
        case Hit():
            state = hit(play, state, hand)
        case Double():
            state, hand = stake(play, state, hand, hand.bet)
            state = hit(play, state, replace(hand, done=True))
        case Split():
            state = split(play, state, hand)
        case _:
            text = tr("{name} stands on {total}.", name=play.names[hand.seat], total=hand.total)
            play.say(Stood(hand.seat, hand.total), text)
            state = state.with_hand(replace(hand, done=True))
    return go_on(play, state)


def leave(play: Play[Rules], state: State, seat: int) -> State:
    """A leaver's bet is lost, unless no card has been dealt."""
    if state.to_bet:
        play.pay(seat, sum(hand.bet for hand in state.hands if hand.seat == seat))
    state = replace(state, hands=tuple(hand for hand in state.hands if hand.seat != seat))
    if not state.hands:
        play.end_short_handed()
        return state
    return go_on(play, state)


def go_on(play: Play[Rules], state: State) -> State:
    """Does the house's part, until a player must move or the round is over."""
    if state.to_bet:
        return state
    if not state.cards("house"):
        state = deal(play, state)
    if state.to_play and not is_blackjack([*state.cards("house"), *state.cards("hole")]):  # the peek
        return state
    state = play_house(play, state)
    for hand in state.hands:
        state = state.with_hand(settle(play, state, hand))
    play.end("bets_settled", tr("every bet has been settled"))
    return state


def draw(play: Play[Rules], state: State, place: Spot) -> State:
    if not state.cards("deck"):
        state = state.reshuffle(play, "discards")
    return state.move(play, "deck", place, 1)


def deal(play: Play[Rules], state: State) -> State:
    for place in ("house", "hole"):
        for hand in state.hands:
            state = hit(play, state, hand)
        state = draw(play, state, place)
    return state


def stake(play: Play[Rules], state: State, hand: Hand, chips: int) -> tuple[State, Hand]:
    hand = replace(hand, bet=hand.bet + play.take(hand.seat, chips))
    return replace(state.with_hand(hand), chips=state.chips | {hand.seat: play.chips(hand.seat)}), hand


def hit(play: Play[Rules], state: State, hand: Hand) -> State:
    state = draw(play, state, hand.at)
    worth = total(state.cards(hand.at))
    if worth > 21:  # Cleared at once, so that even one pack always has a card to reshuffle.
        text = tr("{name} is bust with {total}.", name=play.names[hand.seat], total=worth)
        state = state.move(play, hand.at, "discards", text=text)
    return state.with_hand(replace(hand, total=worth, done=hand.done or worth >= 21))


def split(play: Play[Rules], state: State, hand: Hand) -> State:
    card = state.cards(hand.at)[1]
    first = replace(hand, done=pips(card) == 1)  # split aces get one card each
    after = state.hands.index(hand) + 1
    second = replace(first, place="split", bet=0)
    state = replace(state, hands=(*state.hands[:after], second, *state.hands[after:]))
    state, second = stake(play, state, second, hand.bet)
    state = state.move(play, first.at, second.at, [card], tr("{name} splits.", name=play.names[hand.seat]))
    return hit(play, hit(play, state, first), second)


def play_house(play: Play[Rules], state: State) -> State:
    state = state.move(play, "hole", "house")
    contested = any(hand.total <= 21 and not has_blackjack(state, hand) for hand in state.hands)
    while contested and house_hits(play.rules, state.cards("house")):
        state = draw(play, state, "house")
    return state


def house_hits(rules: Rules, cards: tuple[str, ...]) -> bool:
    return total(cards) < (18 if rules.hits_soft_17 and is_soft(cards) else 17)


def has_blackjack(state: State, hand: Hand) -> bool:
    return is_blackjack(state.cards(hand.at)) and not state.has_split(hand.seat)


def settle(play: Play[Rules], state: State, hand: Hand) -> Hand:
    house = state.cards("house")
    values = {"name": play.names[hand.seat], "total": hand.total, "house": total(house)}
    if has_blackjack(state, hand) and not is_blackjack(house):
        won, text = hand.bet * 3 // 2, tr("{name} has blackjack.", **values)
    elif hand.total > 21 or hand.total < total(house) <= 21:
        won, text = -hand.bet, tr("{name} loses with {total}. The house has {house}.", **values)
    elif hand.total == total(house):
        won, text = 0, tr("{name} pushes with {total}.", **values)
    else:
        won, text = hand.bet, tr("{name} wins with {total}. The house has {house}.", **values)
    hand = replace(hand, won=won)
    play.say(Settled(hand), text, "key")
    play.pay(hand.seat, hand.bet + won)
    return hand
