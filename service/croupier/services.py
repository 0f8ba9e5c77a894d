"""All that one worker has behind its routes, put together."""

from collections.abc import Callable

from croupier.apps.feed import Feeds
from croupier.apps.listing import Listing
from croupier.apps.notifications import AppNews
from croupier.apps.quick_match import Matching
from croupier.apps.reads import AppReads
from croupier.apps.webhooks.delivery import Webhooks
from croupier.apps.webhooks.outbox import Outbox
from croupier.clock.clock import Clock
from croupier.clock.deadlines import Deadlines
from croupier.clock.outages import Outages
from croupier.config.settings import Config
from croupier.following.readers import Readers
from croupier.redis.link import Link
from croupier.redis.replicated_link import ReplicatedLink
from croupier.redis.topology import Topology
from croupier.referee.commits import Commits
from croupier.referee.limits import Limits
from croupier.referee.past_rounds import PastRounds
from croupier.referee.referee import Referee
from croupier.store.app_writes import AppWrites
from croupier.store.store import Store


class Services:
    def __init__(self, config: Config) -> None:
        topology = Topology(config.redis_url or "")
        link = Link(topology, config)
        replicated_link = ReplicatedLink(link, config)
        self.store = store = Store(link, replicated_link, AppWrites(topology, config))
        self.readers = Readers(topology, store, config)

        self.limits = limits = Limits(store, config)
        commits = Commits(store, limits, config)
        self.referee, self.past_rounds = Referee(store, commits, limits), PastRounds(store)
        deadlines = Deadlines(link)
        outages = Outages(store, deadlines)
        link.on_failure = replicated_link.on_failure = outages.met
        clock = Clock(deadlines, self.referee, outages)
        commits.on_deadline = clock.expect

        reads, news = (
            AppReads(link, replicated_link, config),
            {app.name: AppNews(topology, app.name) for app in config.apps},
        )
        self.listing, self.matching = Listing(store, reads), Matching(store, reads, commits, limits)
        self.feeds = Feeds(store, reads, self.readers, news)
        self._webhooks = {
            app.name: Webhooks(
                app, store, Outbox(link, replicated_link, app.name, config), news[app.name], config
            )
            for app in config.apps
            if app.webhook_url
        }
        store.on_app_change = self._hurry_webhook

        self.tasks: list[Callable[[], None]] = [
            clock.run,
            outages.run,
            replicated_link.primaries.run,
            *(it.run for it in self._webhooks.values()),
        ]

    def measure(self) -> None:
        """Brings up to date the metrics that only Redis knows."""
        for webhooks in self._webhooks.values():
            webhooks.measure()

    def _hurry_webhook(self, app: str, table_id: str) -> None:
        if webhooks := self._webhooks.get(app):
            webhooks.expect(table_id)
