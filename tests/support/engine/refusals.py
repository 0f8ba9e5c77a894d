"""The code with which the engine refuses a call."""

import pytest

from croupier_engine.refusal import Refusal


def refused(attempt, *args, **more):
    with pytest.raises(Refusal) as refusal:
        attempt(*args, **more)
    return refusal.value.code
