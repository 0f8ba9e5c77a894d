"""How the rest of a worker hears of the worker's own changes. `services.py` has the implementation.

Other workers hear of them through Redis. This is the quick way, for the readers, the clock and the
webhooks of this one.
"""

from typing import Protocol

from croupier.store.commit import Commit
from croupier.store.records import Page


class CommitListener(Protocol):
    def sending(self, commit: Commit) -> None:
        """The commit is about to go to Redis. One of the next two calls always follows."""

    def stored(self, commit: Commit, page: Page) -> None:
        """Redis has stored it. `page` has its events."""

    def unconfirmed(self, commit: Commit) -> None:
        """Redis refused it, or did not answer. With no answer, it may have been stored all the same."""

    def deleted(self, table_id: str, app: str | None) -> None:
        """A table has been deleted."""
