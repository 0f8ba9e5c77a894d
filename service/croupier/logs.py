"""One JSON object a line on standard error, so that no text from outside can forge a line."""

import logging
import re
import sys
from datetime import UTC, datetime

import msgspec

log = logging.getLogger("croupier")

# gunicorn quotes a malformed header or request line back, and either can hold a token.
_SECRETS = re.compile(r"\b[hs]\d*_[0-9a-f]{40}|(?<=://)[^/@\s]*(?=@)")


def write(level: str, message: str, **fields: object) -> None:
    line = {"time": datetime.now(UTC), "level": level, "message": message, **fields}
    sys.stderr.write(msgspec.json.encode(line).decode() + "\n")


class _JsonHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        message = _SECRETS.sub("[hidden]", self.format(record)).encode(errors="replace").decode()
        write(record.levelname.lower(), message, **getattr(record, "fields", {}))


def use_json(level: str) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(message)s", handlers=[_JsonHandler()], force=True)
    log.setLevel(level)
