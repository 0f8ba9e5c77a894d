"""The showdown and the payout."""

from collections.abc import Sequence

from msgspec.structs import replace

from croupier_engine.cards import SUITS, rank_of, seniority
from croupier_engine.games.stud.events import ChipsReturned, HandShown, PlayedCard, PokerHand, PotWon, StandIn
from croupier_engine.games.stud.rules import Rules
from croupier_engine.games.stud.state import Hand, Pot, Share, State
from croupier_engine.play import Play, hand_of
from croupier_engine.poker import pots
from croupier_engine.poker.betting import Betting, Bettor
from croupier_engine.poker.hands import Part, best_five, name_of, strength
from croupier_engine.words import counted, face, faces


def described(hand: Hand, wild: str | None) -> PokerHand:
    five = [
        PlayedCard(card, StandIn(rank, suit and SUITS[suit]) if rank_of(card) == wild else None)
        for card, rank, suit in best_five(hand.cards, wild)
    ]
    return PokerHand(name_of(strength(hand.cards, wild)), five)


def finish(play: Play[Rules], state: State) -> State:
    live = state.live
    if len(live) > 1:
        for hand in live:
            _show(play, hand, state.wild)
        play.end("showdown", "the hands are shown")
    elif live:
        play.end("last_player", f"{play.names[live[0].seat]} is the last player in")
    else:
        play.end("all_killed", "the Ugly killed every hand")
    return _pay(play, replace(state, shown=len(live) > 1))


def abandon(play: Play[Rules], state: State) -> State:
    refunds = {bettor.seat: bettor.in_pot + bettor.bet for bettor in state.betting.bettors}
    for seat, amount in refunds.items():
        if amount:
            play.say(
                ChipsReturned(seat, amount), f"{play.names[seat]} takes back {counted(amount, 'chips')}."
            )
    # A betting round that is cut short is still the latest one.
    return _settled(replace(state, step=state.step + bool(state.betting.to_act)), refunds)


def _show(play: Play[Rules], hand: Hand, wild: str | None) -> None:
    name, made = play.names[hand.seat], described(hand, wild)
    if hand.down:
        play.move(
            hand_of(hand.seat), hand_of(hand.seat), f"{name} turns up {faces(hand.down)}.", up=hand.down
        )
    five = " ".join(_as_played(part, wild) for part in best_five(hand.cards, wild))
    play.say(HandShown(hand.seat, made), f"{name} has {made.name}: {five}.")


def _as_played(part: Part, wild: str | None) -> str:
    """A wild is given no suit, or the text would name a card that may be lying face down."""
    return f"{face(part.card)} (as {part.rank})" if rank_of(part.card) == wild else face(part.card)


def _pay(play: Play[Rules], state: State) -> State:
    layers, paid = pots.cut(state.betting.bettors), []
    winnings = dict.fromkeys((hand.seat for hand in state.hands), 0)
    for number, (amount, contenders) in enumerate(layers):
        shares = pots.split(amount, _winners(state, contenders))
        source = f"side pot {number}" if number else "the main pot" if layers[1:] else "the pot"
        for seat, share in shares.items():
            winnings[seat] += share
            verb = "wins" if state.hand_of(seat) else "takes"
            play.say(
                PotWon(seat, share, number),
                f"{play.names[seat]} {verb} {counted(share, 'chips')} from {source}.",
            )
        paid.append(Pot(amount, contenders, tuple(Share(*share) for share in shares.items())))
    return replace(_settled(state, winnings), paid=tuple(paid))


def _winners(state: State, contenders: Sequence[int]) -> Sequence[int]:
    """Those who share a pot, in the order that odd chips are given."""
    hands = [hand for hand in state.live if hand.seat in contenders]
    if len(hands) < 2:
        return contenders  # one seat, or those whom the Ugly killed together, from the dealer's left
    strengths = {hand.seat: strength(hand.cards, state.wild) for hand in hands}
    best = [hand for hand in hands if strengths[hand.seat] == max(strengths.values())]
    return [
        hand.seat for hand in sorted(best, key=lambda hand: max(map(seniority, hand.cards)), reverse=True)
    ]


def _settled(state: State, gains: dict[int, int]) -> State:
    bettors = (Bettor(b.seat, b.stack + gains[b.seat], exit=b.exit) for b in state.betting.bettors)
    return replace(state, betting=Betting(tuple(bettors)))
