"""Small games that use their packs in unusual ways. Each deals to two seats, and ends with one `flip`."""

from croupier_engine import (
    JOKER,
    PACK,
    Action,
    CardState,
    Face,
    Flip,
    Game,
    Options,
    Place,
    Shape,
    hand_of,
    rank_of,
    replace,
)

SHORT = tuple(card for card in PACK if rank_of(card) not in "23456")
PLACES = {
    "hole": Place("Hole", "nobody"),
    "house": Place("House"),
    "box": Place("Box", "owner"),
    "muck": Place("Muck", "nobody"),
}


class Rules(Options, frozen=True):
    """There are no house rules."""


class State(CardState, frozen=True):
    pass


class View(Shape, frozen=True):
    """A round in which there is nothing to see."""


def game(name, flip, undeclared=None, **parts):
    def start(play, chips):
        state = State(places={"deck": play.shuffle(undeclared)}) if undeclared else State().set_up(play)
        if parts.get("keeps_cards") and len(state.cards("deck")) < 200:
            state = state.reshuffle(play, "discards")
        return state.deal(play, chips, 5)

    def apply(play, state, offer, move):
        state = flip(play, state)
        play.end("flipped", "the cards are shown")
        return state

    return Game(
        id=name,
        title=name,
        summary="The cards are dealt, moved about and shown.",
        rules_type=Rules,
        state_type=State,
        view_type=View,
        moves=(Flip,),
        endings={"flipped": "the cards were shown"},
        places=PLACES,
        hand_order=str,
        player_counts=lambda rules: range(2, 3),
        start=start,
        offers=lambda rules, state: [Action(action="flip", prompt="Show the cards")],
        apply=apply,
        **parts,
    )


def show_hands(play, state):
    for seat in (0, 1):
        state = state.move(play, hand_of(seat), "discards")
    return state


def from_the_shoe(play, state):
    """Uses 60 cards, so the shoe is shuffled for every second round."""
    state = state.move(play, "deck", "hole", 1)
    for seat in (0, 1):
        state = state.move(play, "deck", ("box", seat), 2)
    state = state.move(play, "hole", "house").move(play, "house", "discards")
    for seat in (0, 1):
        state = state.move(play, ("box", seat), "discards")
    return show_hands(play, state.move(play, "deck", "discards", 45))


def with_a_reshuffle(play, state):
    state = state.move(play, "deck", "discards", len(state.cards("deck")) - 3).move(play, "deck", "muck", 2)
    state = state.reshuffle(play, "discards", "muck")
    return show_hands(play, state.move(play, "deck", "discards", 5))


def under_the_deck(play, state):
    state = state.move(play, "deck", "deck", 1, show=True)
    state = state.move(play, "deck", "deck", state.cards("deck")[-1:], show=True)
    state = state.move(play, "deck", "deck", 2).move(play, "deck", "house", 2).move(play, "house", "deck")
    state = state.move(play, hand_of(0), "deck").move(play, hand_of(1), "deck", state.hand(1)[-2:])
    state = state.move(play, "deck", hand_of(0), 1, show=True)
    return show_hands(play, state.move(play, "deck", "discards"))


def secret_discards(*places):
    def flip(play, state):
        state = state.move(play, hand_of(0), "muck", state.hand(0)[-2:]).reshuffle(play, *places)
        return state.move(play, "deck", "discards", 5)

    return flip


def all_over_again(play, state):
    """Shuffles the whole pack, and does not say that the cards come back."""
    return replace(state, places={"deck": play.shuffle()}).move(play, "deck", "discards", 5)


SHOES = (
    game("shoe", from_the_shoe, pack=lambda rules: PACK * 6, keeps_cards=True),
    game("six_packs", with_a_reshuffle, PACK * 6),
    game("short_pack", with_a_reshuffle, pack=lambda rules: SHORT),
    game("left_out", with_a_reshuffle, SHORT),
    game("odd_pack", with_a_reshuffle, pack=lambda rules: [*SHORT, *[JOKER, Face("wild", "Wild")] * 9]),
    game("reshuffle", with_a_reshuffle),
    game("under_the_deck", under_the_deck),
    game("all_over_again", all_over_again),
    game("secrets_gathered", secret_discards("muck", "hand")),
    game("secrets_shuffled", secret_discards("muck")),
)
