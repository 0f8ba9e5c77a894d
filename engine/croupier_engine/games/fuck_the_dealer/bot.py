"""The bot counts the cards in the row, and makes the guess with the fewest expected drinks."""

from croupier_engine.cards.shuffle import picked
from croupier_engine.cards.standard import SUITS, VALUES
from croupier_engine.games.fuck_the_dealer.state import Rules
from croupier_engine.games.fuck_the_dealer.view import View
from croupier_engine.hooks import Sight
from croupier_engine.moves import Guess


def choose(sight: Sight[Rules, View]) -> Guess:
    view, values = sight.view, VALUES[sight.rules.ace]
    unseen = [values[place.rank] for place in view.row for _ in range(len(SUITS) - len(place.cards))]
    if view.first_guess is None:
        costs = {guess: sum(map(_least_distance, _sides(unseen, guess))) for guess in sorted(set(unseen))}
        best = [guess for guess, cost in costs.items() if cost == min(costs.values())]
        value = picked(best, sight.luck)
    else:
        lower, higher = _sides(unseen, values[view.first_guess])
        value = _median(higher if view.hint == "higher" else lower)
    return Guess(next(rank for rank in values if values[rank] == value))


def _sides(unseen: list[int], guess: int) -> tuple[list[int], list[int]]:
    return [value for value in unseen if value < guess], [value for value in unseen if value > guess]


def _median(values: list[int]) -> int:
    return values[len(values) // 2]


def _least_distance(values: list[int]) -> int:
    """The summed distance of sorted values from their median, which no other guess improves on."""
    half = len(values) // 2
    return sum(values[len(values) - half :]) - sum(values[:half])
