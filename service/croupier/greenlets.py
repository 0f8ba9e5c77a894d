"""How work shares a worker."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import gevent
from gevent.util import wrap_errors

from croupier_engine.refusal import Refusal

T = TypeVar("T")
R = TypeVar("R")


def give_way() -> None:
    gevent.sleep(1e-6)  # a sleep of 0 would come back before other sockets are polled


def side_by_side(work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """Begins on them all at once, and gives the results in order. A refusal is raised in its turn."""
    unlogged = wrap_errors((Refusal,), work)  # gevent logs whatever a greenlet raises
    for running in [gevent.spawn(unlogged, item) for item in items]:
        if isinstance(result := running.get(), Refusal):
            raise result
        yield result
