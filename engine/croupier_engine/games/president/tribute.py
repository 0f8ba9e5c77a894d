"""The deal, and the cards that the last round's loser and winner exchange."""

from collections.abc import Mapping
from typing import Annotated

from croupier_engine import Action, Cards, Input, Move, Play, Words, hand_of, replace, tr_later, trn
from croupier_engine.games.president.state import Debt, Rules, State, strength


class GiveBack(Move, frozen=True):
    """Give back cards for a tribute

    For a seat that has been given another's best cards. It may choose any of its own, even those.
    """

    action = "give_back"
    words = Words(tr_later("give, return"))

    cards: Annotated[Cards, "As many of the input's `choices` as its `min`."]


def start(play: Play[Rules], chips: Mapping[int, int]) -> State:
    last: State | None = play.previous
    finish = tuple(seat for seat in (last.last_finish if last else ()) if seat in chips)
    state = State(tuple(chips), (finish or tuple(chips))[:1], finish).deal(play, chips)
    counts = (play.rules.tribute, int(play.rules.vice_tribute))[: len(finish) // 2]
    debts = [Debt(finish[place], finish[-1 - place], count) for place, count in enumerate(counts) if count]
    for debt in debts:
        best = sorted(state.hand(debt.to), key=lambda card: strength(play.rules, card))[-debt.count :]
        text = trn(
            "{name} hands their best card to {other}.",
            "{name} hands their best {count} cards to {other}.",
            debt.count,
            name=play.names[debt.to],
            other=play.names[debt.seat],
        )
        state = state.move(play, hand_of(debt.to), hand_of(debt.seat), best, text)
    return replace(state, debts=tuple(debts))


def offer(state: State, debt: Debt) -> Action:
    prompt = trn("Give {count} card back", "Give {count} cards back", debt.count)
    cards = Input.cards("cards", state.hand(debt.seat), debt.count)
    rule = trn("Give back any {count} card of yours.", "Give back any {count} cards of yours.", debt.count)
    return Action(action=GiveBack.action, seat=debt.seat, prompt=prompt, inputs=[cards], help=rule)


def give_back(play: Play[Rules], state: State, seat: int, cards: Cards) -> State:
    (debt,) = (it for it in state.debts if it.seat == seat)
    names = {"name": play.names[seat], "other": play.names[debt.to]}
    text = trn(
        "{name} gives {other} {count} card.", "{name} gives {other} {count} cards.", debt.count, **names
    )
    return forgiven(state.move(play, hand_of(seat), hand_of(debt.to), cards, text), seat)


def forgiven(state: State, seat: int) -> State:
    return replace(state, debts=tuple(it for it in state.debts if seat not in (it.seat, it.to)))
