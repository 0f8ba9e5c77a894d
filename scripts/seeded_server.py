"""The `croupier` command with seeded secrets and a stopped clock: the same requests get the same replies.

Only for recording the spec's examples: anyone can work out its tokens and its cards.
"""

import secrets
from datetime import UTC, datetime
from random import Random
from unittest.mock import patch

from croupier.redis import scripts
from croupier.store import cache

# Redis expires keys by its own clock, so this must be in the future.
NOW = int(datetime(2050, 1, 1, 20, tzinfo=UTC).timestamp())


def main() -> None:
    read = scripts.read_lua

    def with_stopped_clock(package: str, name: str) -> str:
        source = read(package, name).replace("redis.call('TIME')", f"{{{NOW}, 0}}")
        return source.replace("redis.call('PTTL', arg.counter)", "60000")  # the rest of a rate limit's minute

    with (
        patch.object(secrets, "token_bytes", Random(1).randbytes),
        patch.object(scripts, "read_lua", with_stopped_clock),
        patch.object(cache.TableCache, "get", return_value=None),  # it would reckon the time by itself
    ):
        from croupier import cli  # late, so that what it imports binds the seeded function

        cli.main()


if __name__ == "__main__":
    main()
