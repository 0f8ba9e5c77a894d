"""Plays one random hand of poker at our table and at PokerKit's, comparing them at every turn."""

from collections import Counter
from fractions import Fraction
from random import Random

from pokerkit import Automation, BettingStructure, Deck, Mode, StandardHighHand, State

from tests.support.engine.poker import random_deck
from tests.support.engine.story import Story

STRUCTURES = ("fixed_limit", "pot_limit", "no_limit")
_BY_HAND = {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}


def pokerkit_table(rules, stacks, streets, antes, blinds=0, trim_antes=True):
    return State(
        automations=tuple(set(Automation) - _BY_HAND),
        deck=Deck.STANDARD,
        hand_types=(StandardHighHand,),
        streets=tuple(streets),
        betting_structure=BettingStructure[rules["betting"].upper()],
        ante_trimming_status=trim_antes,
        raw_antes=antes,
        raw_blinds_or_straddles=blinds,
        bring_in=0,
        raw_starting_stacks=stacks,
        player_count=len(stacks),
        mode=Mode.CASH_GAME,  # which lets a player fold with nothing to call
        divmod=lambda amount, ways: (Fraction(amount, ways), 0),  # exact shares, with no odd chips
    )


class SideBySide:
    """`seated` draws the rules and the stacks, and gives them with PokerKit's table."""

    def __init__(self, game, seated, seed):
        self.rng, self.tally = Random(seed), Counter()
        self.deck = random_deck(self.rng)
        self.rules, stacks, self.theirs = seated(self.rng, STRUCTURES[seed % 3])
        names = [f"P{n}" for n in range(len(stacks))]
        self.ours = Story(" ".join(names), game, chips=stacks, **self.rules)
        self.ours.start(" ".join(self.deck), dealer=names[-1])
        self.acted, self.short_all_ins = set(), 0  # in this betting round

    def play(self):
        theirs, ours = self.theirs, self.ours
        while theirs.status:
            if theirs.can_burn_card():
                theirs.burn_card("??")
            elif theirs.can_deal_hole():
                theirs.deal_hole(self.next_cards(1))
            elif theirs.can_deal_board():
                theirs.deal_board(self.next_cards(theirs.board_dealing_count))
            elif self.is_unopposed():
                self.tally["steered: lone player asked to check"] += 1
                theirs.check_or_call()
            elif self.has_a_lower_price():
                return self.tally + Counter(["stopped: lower price for a short big blind"])
            else:
                self.take_a_turn()
        self.offers()
        assert ours.status == "finished"
        self.compare_stacks()
        return self.tally

    def next_cards(self, count):
        self.acted, self.short_all_ins = set(), 0
        return "".join(self.deck.pop(0).replace("10", "T").capitalize() for _ in range(count))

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

    def has_a_lower_price(self):
        """No amount means the same at both tables after that, so only our first offer can be checked."""
        theirs, big = self.theirs, self.rules.get("big_blind", 0)
        if theirs.street_index or max(theirs.bets) >= big:
            return False
        offers, seat = self.offers(), theirs.actor_index
        assert offers["call"]["amount"] == min(big, theirs.bets[seat] + theirs.stacks[seat])
        return True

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
        ours = offer and (offer["inputs"][0]["min"], offer["inputs"][0]["max"])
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
        if state.completion_betting_or_raising_count == state.street.max_completion_betting_or_raising_count:
            return "short all-in counted in the cap"
        return "half-bet rule" if acted and facing >= full / 2 else None

    def compare_stacks(self):
        pots = self.ours.state["pots"]
        uneven = sum(pot["amount"] % len(pot["winners"]) > 0 for pot in pots)
        self.tally.update(
            {
                "heads up": len(self.ours.chips) == 2,
                "showdowns": self.ours.ending == "showdown",
                "with side pots": len(pots) > 1,
                "with split pots": any(len(pot["winners"]) > 1 for pot in pots),
                "steered: odd chips": uneven > 0,
            }
        )
        gaps = [ours - theirs for ours, theirs in zip(self.ours.chips, self.theirs.stacks, strict=True)]
        assert sum(gaps) == 0
        assert all(abs(gap) < uneven if uneven else gap == 0 for gap in gaps)
