"""Reads the deadlines in Redis, and the channel on which workers tell each other of them."""

from collections.abc import Callable, Sequence

from croupier.redis import keys
from croupier.redis.channels import channels_of
from croupier.redis.link import Link
from croupier.store.scripts import store_script

_CLAIM, _SURVEY, _PUBLISH = (store_script(__package__, name) for name in ("claim", "survey", "publish"))


class Deadlines:
    def __init__(self, link: Link) -> None:
        self._link, self._topology = link, link.topology

    @property
    def groups(self) -> Sequence[str]:
        return self._link.groups

    @property
    def is_subscribed(self) -> bool:
        return channels_of(self._topology).is_subscribed

    def claim(self, shard: str, most: int, lasts_ms: int) -> tuple[list[str], int | None]:
        """Claims the tables that are due. Returns their ids, and the milliseconds until the next deadline."""
        due, wait = self._link.run(_CLAIM, deadlines=keys.deadlines(shard), most=most, postponement=lasts_ms)
        return [table_id.decode() for table_id in due], wait

    def survey(self, group: str, *, tell_others: bool) -> dict[str, int]:
        """The milliseconds until the next deadline of each shard that has one."""
        waits = self._link.run(
            _SURVEY,
            deadlines=[keys.deadlines(shard) for shard in group],
            channel=self._topology.clock_channel,
            notice=f"surveyed {group[-1]}" if tell_others else None,
        )
        return {shard: wait for shard, wait in zip(group, waits, strict=False) if wait is not None}

    def announce_outage(self, by_way_of: str, shards: str) -> None:
        self._link.run(
            _PUBLISH,
            route=keys.deadlines(by_way_of),
            channel=self._topology.clock_channel,
            notice=f"outage {shards}",
        )

    def listen(
        self,
        sooner: Callable[[str, int], None],
        surveyed: Callable[[str], None],
        outage: Callable[[str], None],
        missed: Callable[[], None],
    ) -> None:
        """Subscribes to the clocks' channel.

        `sooner` gets a shard's new earliest deadline, `surveyed` the last shard that some worker has swept,
        and `outage` the shards that are out of service. `missed` is called whenever messages may have been
        lost.
        """

        def hear(message: bytes | None) -> None:
            match (message or b"").decode(errors="replace").split():
                case []:
                    missed()
                case ["sooner", shard, wait] if shard in keys.SHARDS and wait.isdecimal():
                    sooner(shard, int(wait))
                case ["surveyed", shard] if shard in keys.SHARDS:
                    surveyed(shard)
                case ["outage", shards]:
                    outage(shards)

        channels_of(self._topology).follow(self._topology.clock_channel, hear)
