"""The checks, a file each. To add one, give it `after` and list it in `checks_for`."""

from typing import Protocol

from croupier_conformance.checks.actions import ListedActions
from croupier_conformance.checks.bots import BotMoves
from croupier_conformance.checks.card_counts import CardCounts
from croupier_conformance.checks.clock import Clock
from croupier_conformance.checks.ledger import Ledger
from croupier_conformance.checks.secrets import Secrets
from croupier_conformance.checks.story import Story
from croupier_conformance.checks.takebacks import Takebacks
from croupier_conformance.party import Party, Step


class Check(Protocol):
    def after(self, step: Step) -> None:
        """Sees every step of one table in order, and raises `BrokenPromise`."""


def checks_for(party: Party) -> list[Check]:
    """Those that try moves come last, so that a fault is named at the step that caused it."""
    secrets = Secrets(party.rng)
    return [
        Story(),
        Clock(),
        Ledger(),
        CardCounts(),
        secrets,
        BotMoves(party),
        Takebacks(party),
        ListedActions(party, secrets),
    ]
