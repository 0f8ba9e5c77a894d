"""The checks, one in each file. A new one needs an `after` method and an entry in `checks_for`."""

from typing import Protocol

from croupier_conformance.checks.actions import ListedActions
from croupier_conformance.checks.bots import BotMoves
from croupier_conformance.checks.card_counts import CardCounts
from croupier_conformance.checks.clock import Clock
from croupier_conformance.checks.layouts import Layouts
from croupier_conformance.checks.ledger import Ledger
from croupier_conformance.checks.matches import Matches
from croupier_conformance.checks.secrets import Secrets
from croupier_conformance.checks.seeds import Seeds
from croupier_conformance.checks.story import Story
from croupier_conformance.checks.takebacks import Takebacks
from croupier_conformance.party import Party, Step


class Check(Protocol):
    def after(self, step: Step) -> None:
        """Sees every step of one table in order, and raises `BrokenPromise`."""


def checks_for(party: Party) -> list[Check]:
    """The checks for one table. Those that try moves come last, so a fault is blamed on the right step."""
    secrets = Secrets(party.rng)
    return [
        Story(),
        Clock(),
        Ledger(),
        Matches(),
        Seeds(),
        CardCounts(),
        secrets,
        Layouts(secrets),
        BotMoves(party),
        Takebacks(party),
        ListedActions(party, secrets),
    ]
