"""The pass, the tricks and the score."""

from collections.abc import Mapping
from typing import Annotated

from croupier_engine import (
    Action,
    Cards,
    Input,
    Move,
    Play,
    PlayCards,
    Words,
    from_left_of,
    hand_of,
    ranked,
    replace,
    suit_of,
    tr,
    tr_later,
)
from croupier_engine.games.hearts.state import Direction, Rules, State, penalty, winning_card

_DIRECTIONS: tuple[Direction | None, ...] = ("left", "right", "across", None)
_PASSES = {  # how many seats to the left, and the prompt
    "left": (1, tr_later("Pass three cards to the left")),
    "right": (3, tr_later("Pass three cards to the right")),
    "across": (2, tr_later("Pass three cards across")),
}
_ALL_POINTS = 26


class PassCards(Move, frozen=True):
    """Pass three cards

    For every player at once, before the first trick. Nobody sees what they get until all have chosen.
    """

    action = "pass_cards"
    words = Words(tr_later("pass, give"))

    cards: Annotated[Cards, "Three of the input's `choices`."]


def start(play: Play[Rules], chips: Mapping[int, int]) -> State:
    passing = _DIRECTIONS[(play.match_round - 1) % 4] if play.rules.pass_cards else None
    state = State(tuple(chips), passing).deal(play, chips)
    return state if passing else _first_lead(state)


def offers(rules: Rules, state: State) -> list[Action]:
    if state.passing:
        prompt = tr(_PASSES[state.passing][1])
        return [
            Action(
                action="pass_cards",
                seat=seat,
                prompt=prompt,
                inputs=[Input.cards("cards", state.hand(seat), 3)],
                help=tr("Pass any three of your cards."),
            )
            for seat in state.order
            if not state.cards(("passed", seat))
        ]
    seat = state.order[len(state.cards("trick"))]
    cards, rule = _playable(rules, state, state.hand(seat))
    return [
        Action(
            action="play",
            seat=seat,
            prompt=tr("Play a card"),
            inputs=[Input.cards("cards", cards)],
            help=rule,
        )
    ]


def _playable(rules: Rules, state: State, hand: tuple[str, ...]) -> tuple[list[str], str]:
    """The legal cards, and the rule in words, which must not depend on the hand."""
    trick, is_first = state.cards("trick"), not state.last_trick
    if is_first and not trick:
        return ["2C"], tr("The two of clubs leads.")
    if not trick and rules.must_break_hearts and not state.hearts_broken:
        return [card for card in hand if suit_of(card) != "H"] or [*hand], tr(
            "Lead one of your cards, and no heart if you can help it."
        )
    if not trick:
        return [*hand], tr("Lead any one of your cards.")
    following = [card for card in hand if suit_of(card) == suit_of(trick[0])]
    if is_first and rules.clean_first_trick:
        clean = [card for card in hand if not penalty([card])]
        return following or clean or [*hand], tr(
            "Play one of your cards, and follow suit if you can. No points go on the first trick."
        )
    return following or [*hand], tr("Play one of your cards, and follow suit if you can.")


def apply(play: Play[Rules], state: State, offer: Action, move: Move) -> State:
    assert isinstance(move, PassCards | PlayCards)
    assert offer.seat is not None
    if state.passing:
        state = state.move(play, hand_of(offer.seat), ("passed", offer.seat), move.cards)
        return state if any(len(state.hand(seat)) == 13 for seat in state.order) else _hand_over(play, state)
    state = state.move(play, hand_of(offer.seat), "trick", move.cards)
    return _take_trick(play, state) if len(state.cards("trick")) == 4 else state


def _hand_over(play: Play[Rules], state: State) -> State:
    steps, _ = _PASSES[state.passing or ""]
    for seat in state.order:
        state = state.move(play, ("passed", seat), hand_of(from_left_of(state.order, seat)[steps - 1]))
    return _first_lead(replace(state, passing=None))


def _first_lead(state: State) -> State:
    return _led_by(state, next(seat for seat in state.order if "2C" in state.hand(seat)))


def _led_by(state: State, seat: int) -> State:
    return replace(state, order=(seat, *from_left_of(state.order, seat)[:-1]))


def _take_trick(play: Play[Rules], state: State) -> State:
    trick = state.cards("trick")
    seat = state.order[trick.index(winning_card(trick))]
    text = tr("{name} takes the trick.", name=play.names[seat])
    state = state.move(play, "trick", ("taken", seat), text=text, level="key" if penalty(trick) else "normal")
    if not state.hand(seat):
        _score(play, state)
    return _led_by(replace(state, last_trick=trick), seat)


def _score(play: Play[Rules], state: State) -> None:
    points = {seat: penalty(state.taken_by(seat)) for seat in state.order}
    why = tr("every trick has been played")
    if _ALL_POINTS in points.values():
        why = tr("{name} has shot the moon", name=play.names[max(points, key=points.__getitem__)])
        points = {seat: _ALL_POINTS - taken for seat, taken in points.items()}
    for seat in points:
        points[seat] -= 10 * (play.rules.jack_bonus and "JD" in state.taken_by(seat))
        play.score(seat, points[seat])
    play.end("tricks_played", why, ranked(points, lowest_first=True))
    if max(play.points.values()) >= play.rules.match_points:
        play.end_match(ranked(play.points, lowest_first=True)[0])
