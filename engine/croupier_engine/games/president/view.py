"""What everyone sees of President, besides the places."""

from collections.abc import Iterator
from typing import Annotated

from croupier_engine import CardView, faces, player_name, tr
from croupier_engine.games.president.state import Debt, Rules, State


class View(CardView, frozen=True):
    """A round of President, as everyone sees it."""

    order: Annotated[tuple[int, ...], "Everyone who was dealt in, from the dealer's left."]
    to_beat: Annotated[tuple[str, ...], "The set on top of the pile. It is empty when someone is to lead."]
    finished: Annotated[tuple[int, ...], "Who has gone out, first to last."]
    last_finish: Annotated[tuple[int, ...], "The finishing order of the latest round that had one."]
    debts: Annotated[tuple[Debt, ...], "The cards that must be given back before anyone leads."]
    on_top: Annotated[int | None, "Who played `to_beat`."] = None


def view(rules: Rules, state: State, playing: bool) -> View:
    return View(state.order, state.to_beat, state.finished, state.last_finish, state.debts, state.on_top)


def describe(rules: Rules, view: View) -> Iterator[str]:
    if view.to_beat:
        yield tr("To beat: {cards}.", cards=faces(view.to_beat))
    if view.finished:
        yield tr("Out: {names}.", names=[*map(player_name, view.finished)])
