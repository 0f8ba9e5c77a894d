"""A trick game for two pairs, with a short pack and no bot. The pair with most tricks scores, and 3 win."""

from croupier_engine import (
    PACK,
    Action,
    CardState,
    CardView,
    Game,
    Input,
    Options,
    Place,
    PlayCards,
    by_suit,
    hand_of,
    ranked,
    replace,
    suit_of,
    value_of,
)


class State(CardState, frozen=True):
    order: tuple[int, ...]  # from the leader


def offers(rules, state):
    seat, trick = state.order[len(state.cards("trick"))], state.cards("trick")
    following = [card for card in state.hand(seat) if trick and suit_of(card) == suit_of(trick[0])]
    cards = Input.cards("cards", following or state.hand(seat))
    return [Action(action="play", seat=seat, prompt="Play", inputs=[cards])]


def apply(play, state, offer, move):
    state = state.move(play, hand_of(offer.seat), "trick", move.cards)
    if len(trick := state.cards("trick")) < 4:
        return state
    best = trick.index(max(trick, key=lambda card: (suit_of(card) == suit_of(trick[0]), value_of(card))))
    state = state.move(play, "trick", ("won", state.order[best]))
    if not state.hand(offer.seat):
        pairs = state.order[::2], state.order[1::2]
        taken = {seat: sum(len(state.cards(("won", it))) for it in pair) for pair in pairs for seat in pair}
        for seat in ranked(taken)[0]:
            play.score(seat, 1)
        play.end("tricks_played", "the tricks are played", ranked(taken))
        if max(play.points.values()) >= 3:
            play.end_match(ranked(play.points)[0])
    return replace(state, order=state.order[best:] + state.order[:best])


PARTNERS = Game(
    id="partners",
    title="Partners",
    summary="Three tricks each round.",
    rules_type=Options,
    state_type=State,
    view_type=CardView,
    moves=(PlayCards,),
    endings={"tricks_played": "all three tricks are played"},
    places={"trick": Place("Trick"), "won": Place("Won", "nobody")},
    hand_order=by_suit,
    player_counts=lambda rules: range(4, 5),
    pack=lambda rules: [card for card in PACK if value_of(card) >= 9],
    scores=("points",),
    fixed_players=True,
    start=lambda play, chips: State(tuple(chips)).deal(play, chips, 3),
    offers=offers,
    apply=apply,
)
