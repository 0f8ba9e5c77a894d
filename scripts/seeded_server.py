"""The `croupier` command with seeded secrets and a stopped clock: the same requests get the same replies.

Only for recording the spec's examples: anyone can work out its tokens and its cards.
"""

import secrets
from datetime import UTC, datetime
from random import Random
from unittest.mock import patch

from croupier.store import cache, scripts

# Redis expires keys by its own clock, so this must be in the future.
NOW = int(datetime(2050, 1, 1, 20, tzinfo=UTC).timestamp())


def main() -> None:
    read = scripts._read

    def with_stopped_clock(name: str) -> str:
        source = read(name).replace("redis.call('TIME')", f"{{{NOW}, 0}}")
        return source.replace("redis.call('PTTL', KEYS[1])", "60000")  # what is left of a rate limit's minute

    with (
        patch.object(secrets, "token_bytes", Random(1).randbytes),
        patch.object(scripts, "_read", with_stopped_clock),
        patch.object(cache.TableCache, "get", return_value=None),  # it would reckon the time by itself
    ):
        from croupier import cli  # late, so that what it imports binds the seeded function

        cli.main()


if __name__ == "__main__":
    main()
