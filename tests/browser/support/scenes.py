"""The most crowded moments of each game. A scene gives its table, and the player whose phone shows it."""

import random
from functools import partial

from croupier_engine.cards.standard import PACK
from tests.support.engine.chance import random_body
from tests.support.engine.holdem import HOLDEM
from tests.support.engine.kings_cup import KINGS
from tests.support.engine.story import DEALER, DRINKING, STUD

NAMES = "Ann Bo Cy Dee Eli Francesca Gus Hal Ivy Jo Kit Lou Max Ned Oz Pia Quentin Ro Sam Tess".split()
SHUFFLES = 12  # more than a round has, with its draws for the bus


def stacked(*tops):
    """Whole decks for every shuffle of a round, with these cards on top, so that nothing is left to luck."""
    tops = [top.split() for top in tops] + [[]] * (SHUFFLES - len(tops))
    orders = (random.Random(at).sample(PACK, len(PACK)) for at in range(SHUFFLES))
    return [" ".join(dict.fromkeys(top + order)) for top, order in zip(tops, orders, strict=True)]


def seating(api, count, language="en"):
    """Gives what opens a table of so many, as the lobby would."""
    settings = {"language": language, "friends": True, "takebacks": True}
    return partial(api.table, " ".join(NAMES[:count]), settings=settings)


def play_until(party, wanted):
    """Gives the name of the player whose action is `wanted`, or the first player's once the round is over."""
    rng, view = random.Random(1), party.view("Host")
    while view["status"] == "playing":
        actions = [it for it in view["actions"] if not it.get("optional")] or view["actions"]
        if found := next((it for it in actions if wanted(it, view["state"][view["game"]])), None):
            return NAMES[found.get("seat", 0)]
        action = next((it for it in actions if it["action"] in ("call", "check")), actions[0])
        view = party.act("Host", action["action"], **random_body(rng, action))["table"]
    return NAMES[0]


def guessing(table, count):
    party = table(DEALER).start("2H 2D 2C 9H KD")
    return party, play_until(party, lambda it, state: it["action"] == "guess" and state["cards_left"] < 35)


def giving(table, count):
    party = table(DRINKING).start()
    return party, play_until(party, lambda it, state: it["action"] == "give" and it["inputs"][0]["total"] > 1)


def passing(table, count):
    hands = [f"{rank}{suit}" for suit in "HDCS" for rank in [*"23456789JQKA", "10"]][: 4 * count]
    party = table(DRINKING).start(" ".join(hands), "AS KS 2S 3S 4S 5S")
    return party, play_until(party, lambda it, state: it["action"] == "pass")


def on_the_bus(table, count):
    party = table(DRINKING, bus_length=10).start()
    return party, play_until(party, lambda it, state: "bus" in state)


def off_the_bus(table, count):
    party = table(DRINKING).start()
    return party, play_until(party, lambda it, state: False)


def _raised(table, count, game):
    """All but two players are short, each by a different amount, so each has a side pot."""
    chips = [20 * (seat + 1) if seat < count - 2 else 1000 for seat in range(count)]
    party = table(game, chips=chips, betting="no_limit", **({"heads_up": True} if game == STUD else {}))
    # Stud's table cards are sevens, so the Ugly puts nobody out.
    cards = " ".join(f"{rank}{suit}" for suit in "HDCS" for rank in [*"2345689JQKA", "10"])
    party.start(f"7C 7D 7H {cards}")
    rich = play_until(party, lambda it, state: any(field.get("max", 0) > 900 for field in it["inputs"]))
    party.act(rich, next(it["action"] for it in party.view(rich)["actions"] if it["inputs"]), amount=200)
    return party


def _facing_a_last_bet(party, is_last):
    party.act(play_until(party, lambda it, state: it["action"] == "bet" and is_last(state)), "bet")
    return party, NAMES[party.view()["waiting_for"][0]]


def stud(table, count):
    return _facing_a_last_bet(_raised(table, count, STUD), lambda state: state["cards_dealt"] == 7)


def holdem(table, count):
    return _facing_a_last_bet(_raised(table, count, HOLDEM), lambda state: state["street"] == "river")


def stud_showdown(table, count):
    party = _raised(table, count, STUD)
    return party, play_until(party, lambda it, state: False)


def holdem_showdown(table, count):
    party = _raised(table, count, HOLDEM)
    return party, play_until(party, lambda it, state: False)


def naming(table, count):
    party = table(KINGS).start("JH 5H 8H 9H")
    party.act("Bo", "flip")
    party.act("Bo", "make_standing_rule", text="Nobody may say anyone's first name")
    return party, play_until(party, lambda it, state: state.get("naming") == "rhyme")


def last_cup(table, count):
    party = table(KINGS).start("AH KH KS KC KD")
    return party, play_until(party, lambda it, state: False)


def everyone_drinking(table, count):
    party = table(KINGS).start("AH")
    party.act("Bo", "flip")
    return party, NAMES[2 % count]


def racing(table, count):
    party = table(KINGS, race_seconds=60).start("4H")
    party.act("Bo", "flip")
    return party, NAMES[0]


def stud_third_street(table, count):
    """Two backs and two up cards, with a bet."""
    party = table(STUD, heads_up=True).start()
    party.act(play_until(party, lambda it, state: it["action"] == "bet" and state["cards_dealt"] == 4), "bet")
    return party, NAMES[party.view()["waiting_for"][0]]


# The most players that each can have. Each can be played by two.
SCENES = {
    guessing: 12,
    giving: 12,
    passing: 12,
    on_the_bus: 12,
    off_the_bus: 12,
    stud_third_street: 7,
    stud: 7,
    stud_showdown: 7,
    holdem: 10,
    holdem_showdown: 10,
    naming: 20,
    everyone_drinking: 20,
    racing: 20,
    last_cup: 20,
}
