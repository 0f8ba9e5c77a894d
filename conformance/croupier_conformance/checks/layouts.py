"""Checks that a layout can be drawn, has its seat's own cards, and has no card that the seat may not see."""

from collections import Counter
from random import Random

import msgspec

from croupier_conformance.checks.secrets import Secrets
from croupier_conformance.party import Step
from croupier_conformance.promises import BrokenPromise, Promise
from croupier_engine.layout.shapes import Layout
from croupier_engine.table.state.events import RoundStarted
from croupier_engine.table.views.help import Help, help_for
from croupier_engine.table.views.layout import layout
from croupier_engine.table.views.table_view import You


class Layouts:
    def __init__(self, secrets: Secrets) -> None:
        self._secrets, self._steps = secrets, 0

    def after(self, step: Step) -> None:
        table, views = step.after.table, list(step.after.views.items())
        self._steps += 1
        caller, view = Random(self._steps).choice(views)  # a plain rotation could keep step with the turns
        shown = layout(table, view, caller.seat)
        self._secrets.check_shown(caller, shown, "The layout")
        _check_drawable(shown, view.you)
        if any(isinstance(event.detail, RoundStarted) for event in step.events):
            _check_help(help_for(table))


def _check_drawable(shown: Layout, you: You) -> None:
    _check_types(shown)
    for area in shown.areas:
        if area.slots and (room := sum(slot.size for slot in area.slots)) != len(area.order):
            raise BrokenPromise(
                Promise.LAYOUT, f"`{area.place}` has {len(area.order)} cards, and slots for {room}."
            )
    if missing := Counter(you.cards) - Counter(card for area in shown.areas for card in area.cards):
        raise BrokenPromise(Promise.OWN_CARDS, f"The layout of seat {you.seat} lacks {[*missing]}.")


def _check_help(told: Help) -> None:
    _check_types(told)
    if len(told.lines) > 1 and all(len(line) == 1 for line in told.lines):
        raise BrokenPromise(Promise.LAYOUT, "`help` gives one text. Give a list of them.")


def _check_types(shown: Layout | Help) -> None:
    try:
        msgspec.convert(msgspec.to_builtins(shown), type(shown))
    except msgspec.ValidationError as error:
        raise BrokenPromise(Promise.LAYOUT, f"{error}.") from None
