"""The cards: streets, the three table cards, and hands going to the muck."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from croupier_engine.cards.places import hand_of
from croupier_engine.cards.standard import of_rank, rank_of, without
from croupier_engine.events import Detail, Level
from croupier_engine.games.stud.rules import Rules
from croupier_engine.games.stud.state import ROLES, Hand, Role, State
from croupier_engine.language.translator import tr, tr_later
from croupier_engine.language.words import Rank, face, faces
from croupier_engine.play import Play
from croupier_engine.poker import hand_cards
from croupier_engine.poker.betting import drop
from croupier_engine.poker.poker_events import Out

_TURNED: dict[Role, str] = {
    "good": tr_later("The Good is {card}."),
    "bad": tr_later("The Bad is {card}."),
    "ugly": tr_later("The Ugly is {card}."),
}


class TableCardTurned(Detail, frozen=True):
    """The Good, the Bad or the Ugly takes effect."""

    role: Annotated[Role, "The `good` makes its rank wild, the `bad` discards it, the `ugly` kills on it."]
    rank: Annotated[str, "The rank that it acts on."]


def deal_street(play: Play[Rules], state: State, street: str) -> State:
    deck, hands, live = iter(state.deck), {hand.seat: hand for hand in state.hands}, state.betting.live
    for place, facing in enumerate(street):
        for seat in live:
            hand, card = hands[seat], next(deck)
            if facing == "U":
                hands[seat] = replace(hand, up=(*hand.up, card))
                # The street's last up card lists them all, so a chat needs one line a player.
                showing = hands[seat].up if "U" in street[:place] else ()
                _announce_card(play, seat, card, showing, "minor" if "U" in street[place + 1 :] else "normal")
            else:
                hands[seat] = replace(hand, down=(*hand.down, card))
                if state.shown:
                    _announce_card(play, seat, card)
                else:
                    hand_cards.deal_down(play, seat)
    state = replace(state, hands=tuple(hands.values()), deck=tuple(deck))
    return _discard_bad(play, state) if play.rules.bad_lingers else state


def _announce_card(
    play: Play[Rules], seat: int, card: str, showing: Sequence[str] = (), level: Level = "normal"
) -> None:
    values = {"name": play.names[seat], "card": face(card)}
    if showing:
        text = tr("{name} gets {card}, and shows {cards}.", cards=faces(showing), **values)
    else:
        text = tr("{name} gets {card}.", **values)
    play.move("deck", hand_of(seat), text, up=[card], level=level)


def turn_up(play: Play[Rules], state: State) -> State:
    """Shows the hands once no more betting is possible."""
    if state.shown or not state.betting.is_over:
        return state
    for hand in state.in_showing_order:
        hand_cards.turn_up(play, hand.seat, hand.down)
    return replace(state, shown=True)


def flip(play: Play[Rules], state: State) -> State:
    role, card = ROLES[state.flips], state.table_cards[state.flips]
    rank = rank_of(card)
    play.move("table_cards", "table_cards", tr(_TURNED[role], card=face(card)), up=[card], level="key")
    play.say(TableCardTurned(role, rank), effect(play.rules, role, rank), "key")
    state = replace(state, flips=state.flips + 1)
    if role == "bad":
        return _discard_bad(play, state)
    return _kill(play, state, rank) if role == "ugly" else state


def effect(rules: Rules, role: Role, rank: str) -> str:
    if role == "good":
        return tr("{rank:Plural} are wild.", rank=Rank(rank))
    if role == "bad":
        return tr("{rank:Plural} are discarded.", rank=Rank(rank))
    if rules.ugly_kills == "up_cards":
        return tr("Anyone showing {rank:a} is out.", rank=Rank(rank))
    return tr("Anyone holding {rank:a} is out.", rank=Rank(rank))


def fold(play: Play[Rules], state: State, hands: Sequence[Hand], why: Out) -> State:
    for hand in hands:
        state = throw_in(play, state, hand, why)
    return replace(state, betting=drop(state.betting, [hand.seat for hand in hands]))


def throw_in(play: Play[Rules], state: State, hand: Hand, why: Out) -> State:
    text = tr("{name} is killed by the Ugly.", name=play.names[hand.seat]) if why == "killed" else ""
    up = hand.cards if state.shown else hand.up
    hand_cards.throw_in(play, hand.seat, why, up, len(hand.cards) - len(up), text)
    return replace(state.having(replace(hand, down=(), up=(), out=why)), muck=state.muck + hand.cards)


def _discard_bad(play: Play[Rules], state: State) -> State:
    rank = state.rank_turned("bad")
    for hand in state.live if rank else ():
        if bad := of_rank(hand.cards, rank):
            text = tr("{name} discards {cards}.", name=play.names[hand.seat], cards=list(map(face, bad)))
            play.move(hand_of(hand.seat), "discards", text, up=bad, level="key")
            kept = replace(
                hand, down=without(hand.down, bad), up=without(hand.up, bad), discarded=hand.discarded + bad
            )
            state = replace(state.having(kept), discards=state.discards + bad)
    return state


def _kill(play: Play[Rules], state: State, rank: str) -> State:
    killed = []
    for hand in state.live:
        hidden = of_rank(hand.down, rank) if play.rules.ugly_kills == "any_card" else ()
        if hidden and not state.shown:
            text = tr("{name} turns up {cards}.", name=play.names[hand.seat], cards=list(map(face, hidden)))
            play.move(hand_of(hand.seat), hand_of(hand.seat), text, up=hidden)
        up = hand.up + hidden
        if fatal := of_rank(up, rank):
            killed.append(replace(hand, down=without(hand.down, hidden), up=up, killed_by=fatal))
    return fold(play, state, killed, "killed")
