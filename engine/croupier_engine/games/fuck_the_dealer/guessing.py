"""The dealer looks at a card, and the guesser has two tries at it."""

from collections.abc import Mapping

from msgspec import UNSET
from msgspec.structs import replace

from croupier_engine.cards.places import hand_of
from croupier_engine.cards.standard import PACK, RANKS, VALUES, value_of, without
from croupier_engine.events import Guessed
from croupier_engine.games.fuck_the_dealer.state import Rules, State, distance, hint, stumps_needed
from croupier_engine.language.translator import tr, tr_later
from croupier_engine.language.words import Rank, face
from croupier_engine.moves import Action, Guess, Move
from croupier_engine.play import Play, from_left_of

SPADES = tuple(f"{rank}S" for rank in RANKS)
_PROMPTS = {
    None: tr_later("Guess the card"),
    "higher": tr_later("Guess again: it is higher than {rank}"),
    "lower": tr_later("Guess again: it is lower than {rank}"),
}


def start(play: Play[Rules], players: Mapping[int, int]) -> State:
    row = SPADES if play.rules.row == "from_deck" else ()
    if row:
        play.move("deck", "row", tr("The spades are laid out as the row."), up=row, level="minor")
    seats = tuple(players)
    return _deal(play, State(seats, guesser=seats[0], deck=play.shuffle(without(PACK, row)), row=row))


def offers(rules: Rules, state: State) -> list[Action]:
    if state.card is None:
        return [Action(action="deal", prompt=tr("Take the next card"))]
    prompt = tr(_PROMPTS[hint(rules, state)], rank=state.first_guess)
    return [Guess.offer(state.guesser, prompt, VALUES[rules.ace])]


def apply(play: Play[Rules], state: State, offer: Action, move: Move) -> State:
    state = _guess(play, state, move.guess) if isinstance(move, Guess) else _deal(play, state)
    return _end_if_finished(play, state)


def leave(play: Play[Rules], state: State, seat: int) -> State:
    remaining = tuple(player for player in state.players if player != seat)
    deck_passes = seat == play.dealer or state.stumps >= stumps_needed(
        play.rules, replace(state, players=remaining)
    )
    # A dealer who is about to become a guesser cannot keep a card that they have seen, either.
    if state.card and (deck_passes or seat == state.guesser):
        state = _place(play, state, state.card)
    if deck_passes:
        state = _pass_deck(play, state, skipping=seat)
    elif seat == state.guesser:
        state = _next_guesser(play, state)
    if len(remaining) < 2:
        play.end_short_handed()
    return _end_if_finished(play, replace(state, players=remaining))


def _dealer(play: Play[Rules]) -> int:
    assert play.dealer is not None  # the house never deals this game
    return play.dealer


def _deal(play: Play[Rules], state: State) -> State:
    dealer = _dealer(play)
    text = tr(
        "{dealer} looks at a card. {name} to guess.",
        dealer=play.names[dealer],
        name=play.names[state.guesser],
    )
    play.move("deck", hand_of(dealer), text, down=1)
    return replace(state, card=state.deck[0], deck=state.deck[1:])


def _guess(play: Play[Rules], state: State, guess: str) -> State:
    rules, card, first_try = play.rules, state.card, state.first_guess is None
    assert card is not None
    miss = abs(distance(rules, guess, card))
    said = {"name": play.names[state.guesser], "rank": Rank(guess)}

    if miss and first_try:
        state = replace(state, first_guess=guess)
        told = hint(rules, state)
        text = (
            tr("{name} guesses {rank}: it is higher.", **said)
            if told == "higher"
            else tr("{name} guesses {rank}: it is lower.", **said)
        )
        play.say(Guessed(state.guesser, guess, right=False, hint=told), text)
        return state

    text = (
        tr("{name} guesses {rank}: stumped.", **said) if miss else tr("{name} guesses {rank}: right.", **said)
    )
    play.say(Guessed(state.guesser, guess, right=not miss), text, "key")
    state = _place(play, state, card)
    if miss:
        play.drink(state.guesser, miss)
        state = replace(state, stumps=state.stumps + 1)
    else:
        play.drink(_dealer(play), _dealers_drinks(rules, card, first_try))
        state = replace(state, stumps=0) if rules.stumps_in_a_row else state

    if state.stumps >= stumps_needed(rules, state):
        return _pass_deck(play, state)
    return _next_guesser(play, state)


def _dealers_drinks(rules: Rules, card: str, first_try: bool) -> int:
    flat, times = (rules.first_guess_drinks, 2) if first_try else (rules.second_guess_drinks, 1)
    return times * value_of(card, rules.ace) if flat is UNSET else flat


def _place(play: Play[Rules], state: State, card: str) -> State:
    play.move(
        hand_of(_dealer(play)), "row", tr("The card is {card}.", card=face(card)), up=[card], level="key"
    )
    return replace(state, row=(*state.row, card), card=None, first_guess=None)


def _next_guesser(play: Play[Rules], state: State) -> State:
    order = from_left_of(state.players, state.guesser)
    return replace(state, guesser=next(seat for seat in order if seat != play.dealer))


def _pass_deck(play: Play[Rules], state: State, skipping: int | None = None) -> State:
    order = [seat for seat in from_left_of(state.players, _dealer(play)) if seat != skipping]
    play.pass_deck(order[0])
    return replace(state, guesser=order[1 % len(order)], stumps=0)


def _end_if_finished(play: Play[Rules], state: State) -> State:
    if not state.deck and state.card is None:
        play.end("deck_finished", tr("the last card is in the row"))
    return state
