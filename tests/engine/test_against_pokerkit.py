"""PokerKit referees plain stud beside us: the same turns, moves, bounds and final stacks.

Where its rules differ from ours, the difference is recognised and counted, and the hand goes on with a
move that both allow. test_stud_betting.py and test_stud_pots.py have our side of each.
"""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from pokerkit import Automation, BettingStructure, Deck, Mode, Opening, StandardHighHand, State, Street

from tests.support.story import STUD, Story

pytestmark = pytest.mark.filterwarnings("ignore:There is no reason for this player to fold")

RANKS = "2 3 4 5 6 7 8 9 10 J Q K A".split()
STREETS = [(False, False, True), (True,), (True,), (True,), (False,)]


def pokerkit_table(rules, stacks):
    fixed = rules["betting"] == "fixed_limit"
    bets = [rules["big_bet" if fixed and number >= 2 else "small_bet"] for number in range(5)]
    cap = rules["max_raises"] + 1 if fixed else None  # it counts the opening bet
    return State(
        automations=tuple(set(Automation) - {Automation.HOLE_DEALING}),
        deck=Deck.STANDARD,
        hand_types=(StandardHighHand,),
        streets=tuple(
            Street(False, facings, 0, False, Opening.HIGH_HAND, bet, cap)
            for facings, bet in zip(STREETS, bets, strict=True)
        ),
        betting_structure=BettingStructure[rules["betting"].upper()],
        ante_trimming_status=True,
        raw_antes=rules["ante"],
        raw_blinds_or_straddles=0,
        bring_in=0,
        raw_starting_stacks=stacks,
        player_count=len(stacks),
        mode=Mode.CASH_GAME,  # which lets a player fold with nothing to call
        divmod=lambda amount, ways: (Fraction(amount, ways), 0),  # exact shares, with no odd chips
    )


def random_deck(rng):
    """One deck in four keeps each rank together, so that hands tie, showing and at the showdown."""
    deck = [rank + suit for rank in rng.sample(RANKS, 13) for suit in rng.sample("CDHS", 4)]
    return deck if rng.random() < 0.25 else rng.sample(deck, 52)


class SideBySide:
    def __init__(self, seed, tally):
        self.rng = rng = Random(seed)
        self.tally, self.deck = tally, random_deck(rng)
        small = rng.choice([1, 2, 5, 10])
        self.rules = {
            "betting": ("fixed_limit", "pot_limit", "no_limit")[seed % 3],
            "ante": rng.choice([1, 1, 2, 5]),
            "small_bet": small,
            "big_bet": small * rng.choice([1, 2, 3]),
            "max_raises": rng.randint(0, 4),
        }
        stacks = [rng.randint(1, small * rng.choice([3, 10, 30, 100])) for _ in range(rng.randint(2, 7))]
        names = [f"P{n}" for n in range(len(stacks))]
        self.theirs = pokerkit_table(self.rules, stacks)
        self.ours = Story(
            " ".join(names), STUD, chips=stacks, table_cards=False, heads_up=True, **self.rules
        ).start(" ".join(self.deck), dealer=names[-1])
        self.acted, self.short_all_ins = set(), 0  # in this betting round

    def play(self):
        theirs, ours = self.theirs, self.ours
        while theirs.status:
            if theirs.can_deal_hole():
                theirs.deal_hole(self.deck.pop(0).replace("10", "T").capitalize())
                self.acted, self.short_all_ins = set(), 0
            elif self.is_unopposed():
                self.tally["steered: lone player asked to check"] += 1
                theirs.check_or_call()
            else:
                self.take_a_turn()
        self.offers()
        assert ours.status == "finished"
        self.compare_stacks()

    def offers(self):
        while "deal" in (offers := self.ours.actions("Host")):
            self.ours.play("Host deals")
        return offers

    def is_unopposed(self):
        theirs = self.theirs
        with_chips = sum(
            bool(live and stack) for live, stack in zip(theirs.statuses, theirs.stacks, strict=True)
        )
        return with_chips == 1 and not theirs.checking_or_calling_amount

    def take_a_turn(self):
        theirs, ours, rng, offers = self.theirs, self.ours, self.rng, self.offers()
        seat, cost = theirs.actor_index, theirs.checking_or_calling_amount
        stay, wager = "call" if cost else "check", "raise" if any(theirs.bets) else "bet"
        assert {offer["seat"] for offer in offers.values()} == {seat}
        assert offers.keys() - {wager} == {stay, "fold"}
        assert offers[stay].get("cost", 0) == cost
        assert ours.chips == theirs.stacks
        self.tally["turns"] += 1

        bounds = self.agreed_bounds(offers.get(wager))
        self.acted.add(seat)
        if bounds and rng.random() < 0.4:
            amount = rng.choice([bounds[0], bounds[0], bounds[0], rng.randint(*bounds), bounds[1]])
            self.short_all_ins += amount - max(theirs.bets) < self.full_raise()
            theirs.complete_bet_or_raise_to(amount)
            ours.play(f"Host {wager}s {amount}")
        elif rng.random() < (0.15 if cost else 0.02):
            theirs.fold()
            ours.play("Host folds")
        else:
            theirs.check_or_call()
            ours.play(f"Host {stay}s")

    def full_raise(self):
        least = self.theirs.street.min_completion_betting_or_raising_amount
        return max(least, self.theirs.completion_betting_or_raising_amount)

    def agreed_bounds(self, offer):
        least = self.theirs.min_completion_betting_or_raising_to_amount
        theirs = least and (least, self.theirs.max_completion_betting_or_raising_to_amount)
        ours = offer and (offer["min"], offer["max"])
        if ours == theirs:
            return ours
        difference = self.short_all_ins and self.known_difference(ours, theirs)
        assert difference, f"we allow {ours} and PokerKit {theirs}"
        self.tally[f"steered: {difference}"] += 1
        return None

    def known_difference(self, ours, theirs):
        state, acted = self.theirs, self.theirs.actor_index in self.acted
        facing, full = state.checking_or_calling_amount, self.full_raise()
        if not ours:
            no_full_bet = state.completion_betting_or_raising_amount < full
            return (
                "raising an all-in below the minimum bet" if acted and no_full_bet and facing < full else None
            )
        if self.rules["betting"] != "fixed_limit":
            return None
        if theirs:
            return "half-bet rule" if 0 < theirs[0] - ours[0] < full / 2 else None
        if state.completion_betting_or_raising_count > self.rules["max_raises"]:
            return "short all-in counted in the cap"
        return "half-bet rule" if acted and facing >= full / 2 else None

    def compare_stacks(self):
        pots = self.ours.state["pots"]
        uneven = sum(pot["amount"] % len(pot["winners"]) > 0 for pot in pots)
        self.tally.update(
            {
                "showdowns": self.ours.ending == "showdown",
                "with side pots": len(pots) > 1,
                "with split pots": any(len(pot["winners"]) > 1 for pot in pots),
                "steered: odd chips": uneven > 0,
            }
        )
        gaps = [ours - theirs for ours, theirs in zip(self.ours.chips, self.theirs.stacks, strict=True)]
        assert sum(gaps) == 0
        assert all(abs(gap) < uneven if uneven else gap == 0 for gap in gaps)


@pytest.mark.parametrize("hands", [200, pytest.param(5_000, marks=pytest.mark.long)])
def test_pokerkit_agrees_with_us(hands):
    tally = Counter()
    for seed in range(hands):
        try:
            SideBySide(seed, tally).play()
        except AssertionError as error:
            error.add_note(f"in the hand with seed {seed}")
            raise
    print(*(f"\n{count:7,} {what}" for what, count in sorted(tally.items())))
    assert min(tally["showdowns"], tally["with side pots"]) > hands / 3
    assert tally["with split pots"] > hands / 50
    assert sum(count for what, count in tally.items() if what.startswith("steered")) < tally["turns"] / 30
