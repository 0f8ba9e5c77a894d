"""One JSON object a line on standard error, so that no text from outside can forge a line."""

import logging
import re
import sys
from datetime import UTC, datetime

import msgspec

log = logging.getLogger("croupier")

# gunicorn repeats a failed request's path, and quotes a malformed line or header, tokens and all.
_SECRETS = re.compile(r"(?<=/tables/\w{8})\S+|\b[hs]\d*_[0-9a-f]{40}|(?<=://)[^/@\s]*(?=@)")
_QUOTED_REQUEST = re.compile(r"""^(Invalid request[^'"]*).*""", re.DOTALL)


def write(level: str, message: str, **fields: object) -> None:
    line = {"time": datetime.now(UTC), "level": level, "message": message, **fields}
    sys.stderr.write(msgspec.json.encode(line).decode() + "\n")


class _JsonHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        message = _QUOTED_REQUEST.sub(r"\1[hidden]", self.format(record))
        message = _SECRETS.sub("[hidden]", message).encode(errors="replace").decode()
        write(record.levelname.lower(), message, **getattr(record, "fields", {}))


def use_json(level: str) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(message)s", handlers=[_JsonHandler()], force=True)
    log.setLevel(level)
