"""What an error from Redis means."""

from pathlib import Path

from redis import exceptions

from croupier.disk import ROOM_TO_RESUME_BYTES, is_full
from croupier.errors import Declined, OutOfMemory, Unavailable

# The codes of errors that go away by themselves.
_PASSING = {"OOM", "READONLY", "MISCONF", "NOREPLICAS", "BUSY", "MASTERDOWN", "CLUSTERDOWN"}
_PASSING |= {"MOVED", "ASK", "TRYAGAIN"}


class NotReplicated(exceptions.RedisError):
    pass


def is_lasting(error: Exception) -> bool:
    return isinstance(error, exceptions.ResponseError) and _first_word(error) not in _PASSING


def is_of_one_slot(error: Exception) -> bool:
    """Whether only one slot is affected. redis-py raises a bare ClusterError after too many redirects."""
    return (
        isinstance(error, exceptions.AskError | exceptions.TryAgainError)
        or type(error) is exceptions.ClusterError
    )


def as_refusal(error: Exception, private_folder: Path | None) -> Unavailable:
    """The 503 for an error. The private Redis says NOREPLICAS if its disk is full (see `RedisWatch`)."""
    word = _first_word(error)
    if word == "OOM":
        return OutOfMemory()
    if private_folder and (word == "NOREPLICAS" or is_full(private_folder, ROOM_TO_RESUME_BYTES)):
        cause = "The store's disk is full."
    elif word == "MISCONF":
        cause = "The store cannot write to its disk, which may be full."
    elif word == "NOREPLICAS" or isinstance(error, NotReplicated):
        cause = "Too few of the store's replicas are answering."
    elif word == "READONLY":
        cause = "The store is read-only."
    else:
        cause = "The store is not answering."
    return (Declined if isinstance(error, exceptions.ResponseError) else Unavailable)(cause)


def _first_word(error: Exception) -> str:
    """The error's code, such as OOM. redis-py strips the codes that it knows from the text."""
    return getattr(error, "status_code", None) or str(error).partition(" ")[0]
