"""Helpers for running greenlets fairly, side by side, or once for several callers."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Generic, TypeVar

import gevent
from gevent.util import wrap_errors

from croupier_engine.refusal import Refusal

T = TypeVar("T")
R = TypeVar("R")


def give_way() -> None:
    gevent.sleep(1e-6)  # a sleep of 0 would come back before other sockets are polled


def side_by_side(work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """Runs `work` on all the items at once, and yields the results in order. A refusal is raised in its
    place."""
    for running in [_begun(partial(work, item)) for item in items]:
        yield _result(running)


class SharedWork(Generic[T, R]):
    """Callers who ask for the same key at the same time share one run of the work, and its outcome."""

    def __init__(self) -> None:
        self._running: dict[T, gevent.Greenlet[[], R | Refusal]] = {}

    def join(self, key: T, work: Callable[[], R]) -> R:
        if key not in self._running or self._running[key].ready():
            self._running[key] = _begun(work)
        return _result(self._running[key])


def _begun(work: Callable[[], R]) -> "gevent.Greenlet[[], R | Refusal]":
    return gevent.spawn(wrap_errors((Refusal,), work))  # gevent logs whatever a greenlet raises


def _result(running: "gevent.Greenlet[[], R | Refusal]") -> R:
    if isinstance(result := running.get(), Refusal):
        raise result
    return result
