"""Ends a hand: cards are shown and pots are paid, or all wagers are refunded."""

from collections.abc import Callable, Mapping, Sequence

from croupier_engine.cards.standard import SUITS, rank_of
from croupier_engine.language.translator import tr, trn
from croupier_engine.language.words import face
from croupier_engine.play import AnyPlay
from croupier_engine.poker import hand_cards, pots
from croupier_engine.poker.betting import Betting, Bettor
from croupier_engine.poker.hands import Strength, best_five, name_of, strength
from croupier_engine.poker.poker_events import (
    ChipsReturned,
    HandShown,
    PlayedCard,
    PokerHand,
    PotWon,
    StandIn,
)
from croupier_engine.poker.pots import Pot, Share

ENDINGS = {"showdown": "the live hands were shown", "last_player": "one player was left in the hand"}


def described(cards: Sequence[str], wild: str | None = None) -> PokerHand:
    return _described(strength(cards, wild), cards, wild)


def _described(hand: Strength, cards: Sequence[str], wild: str | None) -> PokerHand:
    five = [
        PlayedCard(card, StandIn(rank, suit and SUITS[suit]) if rank_of(card) == wild else None)
        for card, rank, suit in best_five(cards, wild, hand)
    ]
    return PokerHand(name_of(hand), five)


def is_shown_down(betting: Betting, paid: Sequence[Pot]) -> bool:
    """Whether the hand has ended in a showdown. Its cards may have been turned up before that."""
    return bool(paid) and len(betting.live) > 1


def beaten(betting: Betting, hands: Mapping[int, Strength]) -> list[int]:
    """The seats that need not show: in each pot that they contest, a better hand is shown before theirs."""
    if betting.is_over:  # hands that are all-in against each other are always shown
        return []
    contests = [pot.contenders for pot in pots.cut(betting.bettors)]
    shown: list[int] = []
    for seat in betting.showing_order:
        to_beat = ([hands[it] for it in shown if it in rivals] for rivals in contests if seat in rivals)
        if not shown or any(hands[seat] >= max(it, default=()) for it in to_beat):
            shown.append(seat)
    return [seat for seat in hands if seat not in shown]


def show(
    play: AnyPlay,
    seat: int,
    down: Sequence[str],
    hand: Strength,
    cards: Sequence[str],
    wild: str | None = None,
) -> None:
    """Turns up a seat's `down` cards, and says which `hand` all the `cards` that it may use make."""
    hand_cards.turn_up(play, seat, down)
    made = _described(hand, cards, wild)
    five = " ".join(_as_played(card) for card in made.best_five)
    text = tr("{name} has {hand}: {cards}.", name=play.names[seat], hand=made.name, cards=five)
    play.say(HandShown(seat, made), text, "key")


def _as_played(played: PlayedCard) -> str:
    """Words a played card. A wild gets no suit, or the text could name a card that is still face down."""
    if played.stands_for:
        return tr("{card} (as {rank})", card=face(played.card), rank=played.stands_for.rank)
    return face(played.card)


def end(play: AnyPlay, live: Sequence[int]) -> None:
    if len(live) > 1:
        play.end("showdown", tr("the hands are shown"))
    else:
        play.end("last_player", tr("{name} is the last player in", name=play.names[live[0]]))


def best(contenders: Sequence[int], shown: Mapping[int, Strength]) -> list[int]:
    """Those with the best hand, in the order given. If none of them showed one, they all share."""
    top = max(shown.get(seat, ()) for seat in contenders)
    return [seat for seat in contenders if shown.get(seat, ()) == top]


def pay(
    play: AnyPlay, betting: Betting, winners_of: Callable[[Sequence[int]], Sequence[int]]
) -> tuple[Betting, tuple[Pot, ...]]:
    """Pays every pot.

    `winners_of` takes a pot's contenders and returns its winners, in the order in which they get odd chips.
    """
    layers, paid = pots.cut(betting.bettors), []
    winnings = dict.fromkeys((bettor.seat for bettor in betting.bettors), 0)
    for number, pot in enumerate(layers):
        shares = pots.split(pot.amount, winners_of(pot.contenders))
        for seat, share in shares.items():
            winnings[seat] += share
            source = _source(number, len(layers))
            play.say(
                PotWon(seat, share, number),
                _won(play.names[seat], share, source, betting.of(seat).live),
                "key",
            )
        paid.append(Pot(pot.amount, pot.contenders, tuple(Share(*share) for share in shares.items())))
    return _add_to_stacks(betting, winnings), tuple(paid)


def refund(play: AnyPlay, betting: Betting) -> Betting:
    refunds = {bettor.seat: bettor.wagered for bettor in betting.bettors}
    for seat, amount in refunds.items():
        if amount:
            text = trn(
                "{name} takes back {count} chip.",
                "{name} takes back {count} chips.",
                amount,
                name=play.names[seat],
            )
            play.say(ChipsReturned(seat, amount), text)
    return _add_to_stacks(betting, refunds)


def _source(number: int, count: int) -> str:
    if number:
        return tr("from side pot {number}", number=number)
    return tr("from the main pot") if count > 1 else tr("from the pot")


def _won(name: str, chips: int, source: str, is_live: bool) -> str:
    values = {"name": name, "from_pot": source}
    if is_live:
        return trn(
            "{name} wins {count} chip {from_pot}.", "{name} wins {count} chips {from_pot}.", chips, **values
        )
    return trn(
        "{name} takes {count} chip {from_pot}.", "{name} takes {count} chips {from_pot}.", chips, **values
    )


def _add_to_stacks(betting: Betting, gains: Mapping[int, int]) -> Betting:
    bettors = tuple(Bettor(b.seat, b.stack + gains[b.seat], exit=b.exit) for b in betting.bettors)
    return Betting(bettors, shows_first=betting.shows_first)
