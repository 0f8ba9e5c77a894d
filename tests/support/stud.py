"""Hands of stud with known cards. The last seat deals, so the seats play in the order named."""

from itertools import zip_longest

from tests.support.story import STUD, Story

# Best to worst, both showing and in the end. The default table cards touch none of them.
HANDS = {
    "Ann": "AC AD AH KC KD 9S 8S",
    "Bo": "QC QD QH JC JD 7S 6S",
    "Cy": "10C 10D 10H 9C 9D 6H 5S",
    "Di": "8C 8D 8H 7C 7D 6D 5H",
    "Ed": "5C 5D 6C 7H 9H 10S JH",
}


def in_dealing_order(hands):
    """A hand that stops short is one that will be out by then."""
    return [card for cards in zip_longest(*hands) for card in cards if card]


def stud(players="Ann Bo Cy", *, turned="2C 3C 4C", **table):
    """`players` is names from HANDS, or each name's cards as dealt. `turned` is Good, Bad and Ugly."""
    hands = {name: HANDS[name] for name in players.split()} if isinstance(players, str) else players
    laid = turned.split() if table.get("table_cards", True) else []
    deck = laid + in_dealing_order(cards.split() for cards in hands.values())
    return StudStory(" ".join(hands), STUD, **table).start(" ".join(deck), dealer=list(hands)[-1])


class StudStory(Story):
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
    amounts = dict.fromkeys(str(offer[field]) for field in ("amount", "min", "max") if field in offer)
    return f"{offer['action']} {'-'.join(amounts)}".strip()
