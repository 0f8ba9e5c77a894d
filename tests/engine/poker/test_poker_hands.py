"""The evaluator against known counts, known cases, and a slow evaluator that shares nothing with it."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, pairwise
from random import Random

import pytest

from croupier_engine.poker.hands import best_five, name_of, strength

RANKS = "2 3 4 5 6 7 8 9 10 J Q K A".split()
PACK = [rank + suit for rank in RANKS for suit in "CDHS"]

# Of all five-card hands, worst first: how many are natural, and how many with the four deuces wild.
COUNTS = {
    "high card": (1_302_540, 799_680),
    "pair": (1_098_240, 1_225_008),
    "two pair": (123_552, 95_040),
    "three of a kind": (54_912, 355_080),
    "straight": (10_200, 62_232),
    "flush": (5_108, 14_472),
    "full house": (3_744, 12_672),
    "four of a kind": (624, 31_552),
    "straight flush": (40, 2_552),
    "five of a kind": (0, 672),
}
KINDS = list(COUNTS)
SETS = {
    (): "high card",
    (2,): "pair",
    (2, 2): "two pair",
    (3,): "three of a kind",
    (3, 2): "full house",
    (4,): "four of a kind",
    (5,): "five of a kind",
}


def score(values, one_suit):
    """Of at most five cards, none wild, given as places in RANKS."""
    counts = Counter(values)
    order = sorted(values, key=lambda value: (counts[value], value), reverse=True)
    kind = SETS[tuple(sorted((count for count in counts.values() if count > 1), reverse=True))]
    if len(counts) == 5:
        order = [3, 2, 1, 0, -1] if order == [12, 3, 2, 1, 0] else order
        if order[0] - order[4] == 4:
            kind = "straight flush" if one_suit else "straight"
        elif one_suit:
            kind = "flush"
    return KINDS.index(kind), *order


@cache
def with_every_substitution(values, wilds, one_suit):
    return max(score(values + more, one_suit) for more in combinations_with_replacement(range(13), wilds))


def brute_force(cards, wild):
    scores = []
    for five in combinations(cards, min(len(cards), 5)):
        naturals = [card for card in five if card[:-1] != wild]
        values = tuple(sorted(RANKS.index(card[:-1]) for card in naturals))
        one_suit = len({card[-1] for card in naturals}) <= 1
        scores.append(with_every_substitution(values, len(five) - len(naturals), one_suit))
    return max(scores)


def random_hands(count):
    """Often from a few ranks or suits, or the rare hands would never come up."""
    rng = Random(count)
    for _ in range(count):
        wild, size, low = rng.choice(RANKS), rng.choice([*range(8), 5, 6, 7, 7, 7]), rng.randrange(13)
        ranks = rng.choice([RANKS, rng.sample(RANKS, 4), (RANKS * 2)[low : low + 7]])
        suits = rng.sample("CDHS", rng.choice([1, 2, 4, 4]))
        wilds = rng.sample([wild + suit for suit in "CDHS"], min(size, rng.choice([0, 0, 1, 1, 2, 3, 4])))
        pool = [rank + suit for rank in ranks for suit in suits if rank != wild]
        cards = wilds + rng.sample(pool, min(size - len(wilds), len(pool)))
        yield rng.sample(cards, len(cards)), wild


@pytest.mark.parametrize("count", [6_000, pytest.param(300_000, marks=pytest.mark.long)])
def test_hands_rank_as_brute_force_ranks_them(count):
    ranked = sorted((brute_force(*hand), strength(*hand), hand) for hand in random_hands(count))
    assert {KINDS[theirs[0]] for theirs, _, _ in ranked} == set(KINDS)
    for (theirs, ours, hand), (their_next, our_next, next_hand) in pairwise(ranked):
        assert ours == our_next if theirs == their_next else ours < our_next, (hand, next_hand)


def test_the_best_five_are_cards_held_and_really_make_the_hand():
    for cards, wild in random_hands(6_000):
        five = best_five(cards, wild)
        assert len({part.card for part in five} & set(cards)) == len(five) == min(len(cards), 5)
        assert all(part.rank == part.card[:-1] for part in five if part.card[:-1] != wild)
        suits = {part.suit if part.card[:-1] == wild else part.card[-1] for part in five}
        made = score([RANKS.index(part.rank) for part in five], len(suits) == 1 and None not in suits)
        assert made == brute_force(cards, wild), (cards, wild)


@pytest.mark.long
@pytest.mark.parametrize("wild", [None, "2"])
def test_all_five_card_hands_give_the_known_counts(wild):
    strengths = Counter(strength(cards, wild) for cards in combinations(PACK, 5))
    kinds = Counter()
    for hand, count in strengths.items():
        kinds[KINDS[hand[0]]] += count
    assert kinds == Counter({kind: counts[bool(wild)] for kind, counts in COUNTS.items()})
    assert wild or len(strengths) == 7_462


def test_one_hand_of_each_pattern_gives_the_7462_values_in_the_right_order():
    unsuited = (
        [rank + "CDHS"[place % 4] for place, rank in enumerate(ranks)]
        for ranks in combinations_with_replacement(RANKS, 5)
        if len(set(ranks)) > 1
    )
    suited = ([rank + "S" for rank in ranks] for ranks in combinations(RANKS, 5))
    hands = sorted([*unsuited, *suited], key=lambda cards: brute_force(cards, None))
    assert len(hands) == 7_462
    assert all(worse < better for worse, better in pairwise(map(strength, hands)))


@pytest.mark.parametrize(
    ("better", "worse", "wild"),
    [
        ("AH QH 9H 6H 4H", "AS QS 9S 6S 3S", None),
        ("KH KS 9C 4D 2C", "KC KD 9H 4S", None),
        ("KH KS AC", "KC KD QH JS 9S", None),
        ("2C", "", None),
        ("2C 3D 4H 5S 6C", "AC 2D 3H 4S 5C", None),
        ("2C 2D", "QC KD AH 2S 3C", None),
        ("2C 2D", "JH QH KH AH", None),
        ("9C 9D 5H 5S 4C 4D KH", "9H 9S 5C 5D 4H 4S QH", None),
        ("3C 3D 3H 3S 2C", "AS KS QS JS 10S", "2"),
        ("AH KH 9H 6H 4H", "AS QS JS 2C 3S 9D", "10"),
        ("AH KH QH 6H 4H", "AS JS 9S 4S 2C", "2"),
    ],
)
def test_the_better_hand_wins(better, worse, wild):
    assert strength(better.split(), wild) > strength(worse.split(), wild)


@pytest.mark.parametrize(
    ("one", "other", "wild"),
    [
        ("AC AD KC QD 9H 4S 2C", "AH AS KD QC 9S 7H 6D", None),
        ("AH QH 9H 6H 4H 3H", "AS QS 9S 6S 4S 2S", None),
        ("5C 6D 7H 8S 9C AC AD", "5D 6H 7S 8C 9D 2C 3D", None),
        ("AS KS QS JS 10S", "AH KH 2C 2D 2H", "2"),
        ("KC KD 9H 7S 4C", "KH 2D 9C 7D 4H", "2"),
    ],
)
def test_suits_wildness_and_a_sixth_card_break_no_tie(one, other, wild):
    assert strength(one.split(), wild) == strength(other.split(), wild)


@pytest.mark.parametrize(
    ("cards", "wild", "name"),
    [
        ("", None, "no cards"),
        ("9C JD", None, "jack high"),
        ("2C", "2", "ace high"),
        ("6C 6D", None, "a pair of sixes"),
        ("4C 4D KC KD", None, "two pair, kings and fours"),
        ("9C 9D 5H 5S 4C 4D KH", None, "two pair, nines and fives"),
        ("7C 7D 2H", "2", "three sevens"),
        ("AC 2D 3H 4S 5C", None, "a five-high straight"),
        ("4C 5D 6H 7S 8C", None, "an eight-high straight"),
        ("6C 7D 8H 9S JC QD 2H", "2", "a queen-high straight"),
        ("6H 7H 8H 2H", "2", "a pair of eights"),
        ("KH 9H 6H 4H 2C", "2", "an ace-high flush"),
        ("3C 3D 3H KC KD KH", None, "a full house, kings over threes"),
        ("3C 3D 3H KC KD", None, "a full house, threes over kings"),
        ("3C 3D KC KD 2H", "2", "a full house, kings over threes"),
        ("10C 10D 10H 10S", None, "four tens"),
        ("AH 2H 3H 4H 5H 6C", None, "a five-high straight flush"),
        ("10H JH QH KH 2C", "2", "a royal flush"),
        ("QC QD QH 8S 3D 6C 6H", "6", "five queens"),
        ("3C 3D KC 2C 2D 2H 2S", "2", "five kings"),
    ],
)
def test_a_hand_is_named_as_a_dealer_would_call_it(cards, wild, name):
    assert name_of(strength(cards.split(), wild)) == name
