"""One JSON object a line on standard error, so that no text from outside can forge a line."""

import io
import logging
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr
from datetime import UTC, datetime

import msgspec

from croupier.monitoring.log_output import Output

log = logging.getLogger("croupier")
# A server started with standard error closed must not write to whichever file gets its number.
_output = Output(sys.__stderr__.fileno() if sys.__stderr__ else os.open(os.devnull, os.O_WRONLY))
flush = _output.flush

# gunicorn repeats a failed request's path, and quotes a malformed line or header, tokens and all.
_SECRETS = re.compile(r"(?<=/tables/\w{8})\S+|\b[hs]\d*_[0-9a-f]{40}|(?<=://)[^/@\s]*(?=@)")
_QUOTED_REQUEST = re.compile(r"""^(Invalid request[^'"]*).*""", re.DOTALL)


def short_id(table_id: str) -> str:
    """The part of a table's id that may be logged. The whole id would let anyone watch the table."""
    return table_id[:8]


def write(level: str, message: str, details: Iterable[Mapping[str, object]] = ({},)) -> None:
    """Writes the message on one line for each of `details`, with those further fields."""
    head = {"time": datetime.now(UTC), "level": level, "message": message}
    _output.write([msgspec.json.encode({**head, **fields}) + b"\n" for fields in details])


def _without_secrets(message: str) -> str:
    message = _QUOTED_REQUEST.sub(r"\1[hidden]", message)
    return _SECRETS.sub("[hidden]", message).encode(errors="replace").decode()


class _JsonHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        message = _without_secrets(self.format(record))
        write(record.levelname.lower(), message, [getattr(record, "fields", {})])


class _Printed(io.TextIOBase):
    """Stands in for standard error, where gevent and gunicorn print some failures directly."""

    _unfinished = ""

    def write(self, text: str) -> int:
        lines, _, self._unfinished = (self._unfinished + text).rpartition("\n")
        if lines.strip():
            write("error", _without_secrets(lines))
        return len(text)


@contextmanager
def as_json(level: str) -> Iterator[None]:
    logging.basicConfig(level=logging.WARNING, format="%(message)s", handlers=[_JsonHandler()], force=True)
    logging.captureWarnings(True)
    log.setLevel(level)
    try:
        with redirect_stderr(_Printed()):
            yield
    finally:
        flush()
