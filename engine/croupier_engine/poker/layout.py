"""What poker games lay out alike: bets, pots and shown hands."""

from collections.abc import Sequence
from typing import Literal, Protocol

from croupier_engine.cards.places import hand_of
from croupier_engine.language.translator import joined, player_name, tr, trn
from croupier_engine.language.words import capitalised
from croupier_engine.layout.builder import LayoutBuilder
from croupier_engine.poker.poker_events import PokerHand
from croupier_engine.poker.pots import Pot, at_stake

_MOST_NAMED = 3


class Player(Protocol):
    @property
    def seat(self) -> int: ...
    @property
    def bet(self) -> int: ...
    @property
    def all_in(self) -> bool: ...
    @property
    def out(self) -> str | None: ...
    @property
    def hand(self) -> PokerHand | None: ...


def lay_out_betting(players: Sequence[Player], pots: Sequence[Pot], builder: LayoutBuilder) -> None:
    bets = [player.bet for player in players]
    builder.counter("pot", tr("Pot, with bets") if any(bets) else tr("Pot"), chips=at_stake(pots, bets))
    for number, pot in enumerate(pots if len(pots) > 1 else ()):
        label = tr("Side pot {number}", number=number) if number else tr("Main pot")
        builder.counter("side_pot" if number else "main_pot", label, _whose(pot, pots[0].contenders))
    for player in players:
        won = sum(share.amount for pot in pots for share in pot.winners or () if share.seat == player.seat)
        _player(player, won, builder)
    _winning_hands(players, pots, builder)


def betting_help() -> str:
    return tr(
        "On your turn, check or call to stay in, bet or raise to make the others pay, or fold. The best five"
        " cards win the pot. An ace is high, and can also be low in a straight."
    )


def _whose(pot: Pot, everyone: Sequence[int]) -> str:
    if pot.winners:
        return tr(
            "{amount} to {names}", amount=pot.amount, names=_among([it.seat for it in pot.winners], everyone)
        )
    return tr("{amount} for {names}", amount=pot.amount, names=_among(pot.contenders, everyone, "or"))


def _among(
    seats: Sequence[int], everyone: Sequence[int], style: Literal["standard", "or"] = "standard"
) -> str:
    """Those seats, in the fewest words."""
    others = [player_name(seat) for seat in everyone if seat not in seats]
    if len(seats) <= _MOST_NAMED or len(others) >= len(seats) - 1:
        return joined(map(player_name, seats), style)
    return tr("all but {names}", names=others) if others else tr("everyone still in")


def _player(player: Player, won: int, builder: LayoutBuilder) -> None:
    seat, hand = player.seat, player.hand
    builder.show(hand_of(seat), chips=player.bet)
    if player.all_in:
        builder.note(tr("All in"), "key", seat=seat)
    if player.out:
        builder.mark_seat(seat, "out")
    if player.out == "folded":
        builder.note(tr("Folded"), seat=seat)
    if player.out == "mucked":
        builder.note(tr("Mucked"), seat=seat)
    if won:
        builder.mark_seat(seat, "won")
        builder.note(tr("Takes {amount}", amount=won), "key", seat=seat)
    if hand:
        builder.note(capitalised(hand.name), seat=seat)
        used = {played.card for played in hand.best_five}
        builder.mark_cards("unused", (card for card in builder.cards(hand_of(seat)) if card not in used))


def _winning_hands(players: Sequence[Player], pots: Sequence[Pot], builder: LayoutBuilder) -> None:
    """The best hand comes first, and then each that won only a side pot."""
    hands, named = {player.seat: player.hand for player in players}, set[int]()
    for pot in pots:
        winners = [share.seat for share in pot.winners or () if share.seat not in named]
        if winners and (hand := hands[winners[0]]):
            builder.note(_won_with(winners, hand.name), "normal" if named else "key")
            named.update(winners)


def _won_with(winners: Sequence[int], hand: str) -> str:
    if len(winners) > _MOST_NAMED:
        return tr("The pot is split, with {hand}.", hand=hand)
    names = [player_name(seat) for seat in winners]
    return trn("{names} wins with {hand}.", "{names} win with {hand}.", len(names), names=names, hand=hand)
