"""A game of cards with texts. All but the dealer answer at once, the dealer picks, and hands last."""

from typing import Annotated

from croupier_engine import (
    Action,
    Between,
    Cards,
    CardState,
    CardView,
    Face,
    Game,
    Input,
    Move,
    Options,
    Place,
    PlayCards,
    hand_of,
    ranked,
)

TEXTS = [
    "A dog in a hat",
    "Soup",
    "Ça va?",
    "Two left feet and a map of Peru, folded wrongly",
    "<b>{0}</b>",
    "100% {pure} luck.",
]


class Rules(Options, frozen=True):
    """House rules for Answers."""

    cards: Annotated[int, "The size of the pack.", Between(20, 40)] = 20


class State(CardState, frozen=True):
    judge: int
    others: tuple[int, ...]


class Pick(Move, frozen=True):
    """Pick the best answer"""

    action = "pick"
    cards: Annotated[Cards, "Which."]


def pack(rules):
    texts = [*TEXTS, *(f"The answer with number {n}x" for n in range(len(TEXTS), rules.cards))]
    return [Face(f"answer_{number}", text) for number, text in enumerate(texts)]


def start(play, chips):
    state = State(play.dealer, tuple(chips)[:-1]).set_up(play)
    state = state.move(play, "chosen", "discards").move(play, "shown", "discards")
    if len(state.cards("deck")) < 3 * len(chips):
        state = state.reshuffle(play, "discards")
    for seat in chips:
        state = state.deal(play, [seat], 3 - len(state.hand(seat)))
    return state


def offers(rules, state):
    if shown := [card for seat in state.others for card in state.cards(("shown", seat))]:
        return [Action(action="pick", seat=state.judge, prompt="Pick", inputs=[Input.cards("cards", shown)])]
    return [
        Action(action="play", seat=seat, prompt="Answer", inputs=[Input.cards("cards", state.hand(seat))])
        for seat in state.others
        if not state.cards(("chosen", seat))
    ]


def apply(play, state, offer, move):
    if isinstance(move, Pick):
        play.score(next(seat for seat in state.others if state.cards(("shown", seat)) == move.cards), 1)
        play.end("picked", "an answer is picked")
        if max(play.points.values()) >= 4:
            play.end_match(ranked(play.points)[0])
        return state
    state = state.move(play, hand_of(offer.seat), ("chosen", offer.seat), move.cards)
    for seat in state.others if all(state.cards(("chosen", it)) for it in state.others) else ():
        state = state.move(play, ("chosen", seat), ("shown", seat))
    return state


ANSWERS = Game(
    id="answers",
    title="Answers",
    summary="The dealer picks the best answer.",
    rules_type=Rules,
    state_type=State,
    view_type=CardView,
    moves=(PlayCards, Pick),
    endings={"picked": "the dealer has picked"},
    places={"chosen": Place("Chosen", "owner"), "shown": Place("Answers")},
    player_counts=lambda rules: range(3, 6),
    pack=pack,
    scores=("points",),
    keeps_cards=True,
    start=start,
    offers=offers,
    apply=apply,
)
