"""The cards: streets, the three table cards, and hands going to the muck."""

from collections.abc import Sequence

from msgspec.structs import replace

from croupier_engine.cards import of_rank, rank_of, without
from croupier_engine.games.stud.events import Folded, TableCardTurned
from croupier_engine.games.stud.rules import Rules
from croupier_engine.games.stud.state import ROLES, Hand, Out, State
from croupier_engine.play import Play, hand_of
from croupier_engine.poker.betting import drop
from croupier_engine.words import RANK_NAMES, counted, face, listed, rank_plural, with_article

_EXITS: dict[Out, str] = {"folded": "folds", "killed": "is killed by the Ugly", "left": "is out of the hand"}


def deal_street(play: Play[Rules], state: State, street: str) -> State:
    deck, hands = iter(state.deck), {hand.seat: hand for hand in state.hands}
    for facing in street:
        for seat in state.betting.live:
            hand, card, name = hands[seat], next(deck), play.names[seat]
            if facing == "U":
                play.move("deck", hand_of(seat), f"{name} gets {face(card)}.", up=[card])
                hands[seat] = replace(hand, up=(*hand.up, card))
            else:
                play.move("deck", hand_of(seat), f"{name} gets a card face down.", down=1)
                hands[seat] = replace(hand, down=(*hand.down, card))
    state = replace(state, hands=tuple(hands.values()), deck=tuple(deck))
    return _discard_bad(play, state) if play.rules.bad_lingers else state


def flip(play: Play[Rules], state: State) -> State:
    role, card = ROLES[state.flips], state.table_cards[state.flips]
    rank = rank_of(card)
    holding = "showing" if play.rules.ugly_kills == "up_cards" else "holding"
    effect = {
        "good": f"{rank_plural(rank).capitalize()} are wild.",
        "bad": f"{rank_plural(rank).capitalize()} are discarded.",
        "ugly": f"Anyone {holding} {with_article(RANK_NAMES[rank])} is out.",
    }[role]
    play.move("table_cards", "table_cards", f"The {role.title()} is {face(card)}.", up=[card])
    play.say(TableCardTurned(role, rank), effect)
    state = replace(state, flips=state.flips + 1)
    if role == "bad":
        return _discard_bad(play, state)
    return _kill(play, state, rank) if role == "ugly" else state


def fold(play: Play[Rules], state: State, hands: Sequence[Hand], why: Out) -> State:
    for hand in hands:
        name = play.names[hand.seat]
        play.say(Folded(hand.seat, why), f"{name} {_EXITS[why]}.")
        text = f"{name} throws in {counted(len(hand.cards), 'cards')}."
        play.move(hand_of(hand.seat), "muck", text, up=hand.up, down=len(hand.down))
        state = replace(state.having(replace(hand, down=(), up=(), out=why)), muck=state.muck + hand.cards)
    return replace(state, betting=drop(state.betting, [hand.seat for hand in hands]))


def _discard_bad(play: Play[Rules], state: State) -> State:
    rank = state.rank_turned("bad")
    for hand in state.live if rank else ():
        if bad := of_rank(hand.cards, rank):
            text = f"{play.names[hand.seat]} discards {listed(map(face, bad))}."
            play.move(hand_of(hand.seat), "discards", text, up=bad)
            kept = replace(hand, down=without(hand.down, bad), up=without(hand.up, bad))
            state = replace(state.having(kept), discards=state.discards + bad)
    return state


def _kill(play: Play[Rules], state: State, rank: str) -> State:
    killed = []
    for hand in state.live:
        hidden = of_rank(hand.down, rank) if play.rules.ugly_kills == "any_card" else ()
        if hidden:
            text = f"{play.names[hand.seat]} turns up {listed(map(face, hidden))}."
            play.move(hand_of(hand.seat), hand_of(hand.seat), text, up=hidden)
        up = hand.up + hidden
        if fatal := of_rank(up, rank):
            killed.append(replace(hand, down=without(hand.down, hidden), up=up, killed_by=fatal))
    return fold(play, state, killed, "killed")
