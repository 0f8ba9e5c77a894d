"""Helpers for running greenlets fairly, side by side, in batches, or once for several callers."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

import gevent
from gevent.util import wrap_errors

from croupier_engine.refusal import Refusal

T = TypeVar("T")
R = TypeVar("R")


def give_way() -> None:
    gevent.sleep(1e-6)  # a sleep of 0 would come back before other sockets are polled


def keep_in_step() -> None:
    """Yields, so that the other moves that are ready reach this point too. `Batch` says why."""
    gevent.sleep(0)


def side_by_side(work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """Runs `work` on all the items at once, and yields the results in order. A refusal is raised in its
    place."""
    for running in [_begun(partial(work, item)) for item in items]:
        yield _result(running)


class Batch(Generic[T]):
    """Gathers items until every greenlet that is ready has had its turn, and then gives them all to `work`.

    An idle worker therefore loses no time, and a busy one does the same thing many times in a row, which
    the processor's caches make much cheaper. `work` runs in gevent's hub, so it must never wait.
    """

    _begun: ClassVar[list["Batch[Any]"]] = []

    def __init__(self, work: Callable[[list[T]], None]) -> None:
        self._work = work
        self._items: list[T] = []

    def add(self, item: T) -> None:
        if not self._items:
            self._begun.append(self)
            gevent.get_hub().loop.run_callback(self.finish_all)
        self._items.append(item)

    @classmethod
    def finish_all(cls) -> None:
        while cls._begun:
            batch = cls._begun.pop()
            items, batch._items = batch._items, []
            batch._work(items)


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
