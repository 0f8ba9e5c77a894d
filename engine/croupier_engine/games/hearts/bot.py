"""The bot gets rid of its dangerous cards, and ducks every trick that it can."""

from croupier_engine import Move, PlayCards, Sight, suit_of, value_of
from croupier_engine.games.hearts.state import Rules
from croupier_engine.games.hearts.tricks import PassCards
from croupier_engine.games.hearts.view import View


def choose(sight: Sight[Rules, View]) -> Move:
    cards, trick = sorted(sight.actions[0].inputs[0].choices or (), key=_danger), sight.view.cards("trick")
    if sight.view.passing:
        return PassCards(tuple(cards[-3:]))
    if not trick:
        return PlayCards((cards[0],))
    if suit_of(cards[0]) != suit_of(trick[0]):
        return PlayCards((cards[-1],))
    to_beat = max(value_of(card) for card in trick if suit_of(card) == suit_of(trick[0]))
    losing = [card for card in cards if value_of(card) < to_beat]
    harmless = [card for card in cards if card != "QS"] or cards
    return PlayCards((losing[-1] if losing else harmless[-1] if len(trick) == 3 else harmless[0],))


def _danger(card: str) -> int:
    return {"QS": 30, "AS": 21, "KS": 20}.get(card) or value_of(card) + 2 * (suit_of(card) == "H")
