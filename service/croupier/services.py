"""Builds everything that one worker has behind its routes."""

from collections.abc import Callable, Mapping

from croupier.apps.feed import Feeds
from croupier.apps.listing import Listing
from croupier.apps.notifications import AppNotifications
from croupier.apps.quick_match import QuickMatch
from croupier.apps.reads import AppReads
from croupier.apps.webhooks.delivery import Webhooks
from croupier.apps.webhooks.outbox import Outbox
from croupier.clock.clock import Clock
from croupier.clock.deadlines import Deadlines
from croupier.clock.outage_watch import OutageWatch
from croupier.config.settings import Config
from croupier.following.readers import Readers
from croupier.following.subscription import Subscription
from croupier.health.primary_watch import PrimaryWatch
from croupier.health.readiness import Readiness
from croupier.picture.drawer import Drawer
from croupier.redis import keys
from croupier.redis.link import Link
from croupier.redis.outages import Outages
from croupier.redis.replicated_link import ReplicatedLink
from croupier.redis.topology import Topology
from croupier.referee.commits import Commits
from croupier.referee.limits import Limits
from croupier.referee.listener import CommitListener
from croupier.referee.past_rounds import PastRounds
from croupier.referee.referee import Referee
from croupier.schedule import Schedule
from croupier.store.app_writes import AppWrites
from croupier.store.commit import Commit
from croupier.store.records import Page
from croupier.store.store import Store


class Services:
    def __init__(self, config: Config) -> None:
        topology, outages = Topology(config.redis_url or ""), Outages()
        link = Link(topology, config, outages)
        replicated_link = ReplicatedLink(link, config)
        self.readiness = Readiness(replicated_link)
        self.store = store = Store(link, replicated_link, self.readiness, AppWrites(topology, config))

        self.readers, schedule = Readers(link, store, config), Schedule()
        notifications = {app.name: AppNotifications(topology, app.name) for app in config.apps}
        self._webhooks = {
            app.name: Webhooks(
                app, store, Outbox(link, replicated_link, app.name, config), notifications[app.name], config
            )
            for app in config.apps
            if app.webhook_url
        }
        listener = _WorkerListener(self.readers.subscription, schedule, self._webhooks)

        self.limits = limits = Limits(store, config)
        commits = Commits(store, limits, listener, config)
        self.referee, self.past_rounds = Referee(store, commits, limits, listener), PastRounds(store)
        self.drawer = Drawer()

        reads = AppReads(link, replicated_link, config)
        self.listing, self.quick_match = Listing(store, reads), QuickMatch(store, reads, commits, limits)
        self.feeds = Feeds(store, reads, self.readers, notifications)

        deadlines, may_serve_alone = Deadlines(link), config.wait_replicas is None
        self.tasks: list[Callable[[], None]] = [
            Clock(deadlines, schedule, self.referee, outages, config.timers).run,
            OutageWatch(outages, self.readiness, deadlines).run,
            PrimaryWatch(topology, replicated_link.primaries, may_serve_alone=may_serve_alone).run,
            *(it.run for it in self._webhooks.values()),
        ]

    def measure(self) -> None:
        """Brings up to date the metrics that only Redis knows."""
        for webhooks in self._webhooks.values():
            webhooks.measure()


class _WorkerListener(CommitListener):
    """Passes this worker's own changes to its readers, its clock and its webhooks."""

    def __init__(self, subscription: Subscription, clock: Schedule, webhooks: Mapping[str, Webhooks]) -> None:
        self._subscription, self._clock, self._webhooks = subscription, clock, webhooks

    def sending(self, commit: Commit) -> None:
        self._subscription.skip_announcement(commit)

    def stored(self, commit: Commit, page: Page) -> None:
        table_id, record = commit.after.table.id, commit.after.record
        self._wake_webhooks(table_id, record.app)
        self._subscription.pass_on(commit, page)
        if commit.due is not None:
            self._clock.expect(keys.shard_of(table_id), (commit.due - record.changed_at) / 1000)

    def unconfirmed(self, commit: Commit) -> None:
        # A failover may keep the commit and lose its notification, so the outbox is looked at anyway.
        self._wake_webhooks(commit.after.table.id, commit.after.record.app)
        self._subscription.stop_skipping(commit)

    def deleted(self, table_id: str, app: str | None) -> None:
        self._wake_webhooks(table_id, app)

    def _wake_webhooks(self, table_id: str, app: str | None) -> None:
        if app and (webhooks := self._webhooks.get(app)):
            webhooks.expect(table_id)
