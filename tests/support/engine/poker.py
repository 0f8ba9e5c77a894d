"""What the stories of every poker game share."""

from itertools import zip_longest

from tests.support.engine.story import Story

RANKS = "2 3 4 5 6 7 8 9 10 J Q K A".split()


def random_deck(rng):
    """One deck in four keeps each rank together, so that hands tie, showing and at the showdown."""
    deck = [rank + suit for rank in rng.sample(RANKS, 13) for suit in rng.sample("CDHS", 4)]
    return deck if rng.random() < 0.25 else rng.sample(deck, 52)


def in_dealing_order(hands):
    """A hand that stops short is one that will be out by then."""
    return [card for cards in zip_longest(*hands) for card in cards if card]


class PokerStory(Story):
    def go_on(self, until=None):
        """Checks, calls, deals and flips: up to that betting round or table card, or else to the end."""
        while self.table.playing:
            offer = self.view("Host")["actions"][0]
            if offer["prompt"] == f"Turn the {until}":
                break
            if "seat" in offer and self.state["betting_round"] == until:
                break
            self.play(f"Host {offer['action']}s")
        return self

    def player(self, name):
        return next(player for player in self.state["players"] if player["seat"] == self.seat(name))

    def may(self, name):
        """The seat's moves as in "call 4, raise 8-20, fold"."""
        return ", ".join(map(_in_short, self.view(name)["actions"]))

    @property
    def pots(self):
        return [(pot["amount"], " ".join(map(self.name, pot["contenders"]))) for pot in self.state["pots"]]

    @property
    def shown(self):
        return {self.name(shown["seat"]): shown["hand"]["name"] for shown in self.happened("hand_shown")}


def _in_short(offer):
    numbers = offer["inputs"][0] if offer["inputs"] else offer
    amounts = dict.fromkeys(str(numbers[field]) for field in ("amount", "min", "max") if field in numbers)
    return f"{offer['action']} {'-'.join(amounts)}".strip()
