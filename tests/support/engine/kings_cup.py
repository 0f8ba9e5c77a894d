"""Stories of Kings Cup: `table.play("Ann flips", "Ann names Bo", "Cy taps", "Bo rules No pointing")`."""

from croupier_engine.games.kings_cup.races import PutThumbDown, Tap
from croupier_engine.games.kings_cup.standing_rules import MakeStandingRule
from croupier_engine.inputs import Gift
from croupier_engine.moves import GiveDrinks
from croupier_engine.table import changes
from croupier_engine.table.state.callers import HOST
from croupier_engine.table.state.requests import NewSeat, Say
from tests.support.engine.story import Story

KINGS = "kings_cup"


class Circle(Story):
    def _move(self, verb, words):
        match verb:
            case "names":
                return GiveDrinks((Gift(self.seat(words[0]), 1),))
            case "taps":
                return Tap()
            case "thumbs":
                return PutThumbDown()
            case "rules":
                return MakeStandingRule(" ".join(words))
        return super()._move(verb, words)

    def after(self, seconds):
        """Lets each timer and bot act at its own moment."""
        until = self.now + round(1000 * seconds)
        while self.due is not None and self.due <= until:
            self.wait(max(self.due - self.now, 0))
        self.now = until
        return self

    def flip(self, cards=1):
        """For whoever's turn it is."""
        for _ in range(cards):
            self.play(f"{self.name(self.state['drawer'])} flips")
        return self

    def say(self, name, text):
        return self.act(self.caller(name), Say(text))

    def join(self, name):
        return self.change(changes.add_seat, HOST, NewSeat(name))

    def can(self, name):
        return list(self.actions(name))

    @property
    def losers(self):
        """Of each race so far."""
        return [[self.name(seat) for seat in race["losers"]] for race in self.happened("tap_race_ended")]


def circle(names, deck="", **table):
    """The last name deals, so the first draws first."""
    return Circle(names, KINGS, **table).start(deck, dealer=names.split()[-1].rstrip("*"))


def meaning(what, ranks):
    """House rules that give some ranks one meaning."""
    return [{"rank": rank, "meaning": what} for rank in ranks]
