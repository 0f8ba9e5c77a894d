"""Two servers of a release are replaced one at a time, while a crowd plays through both."""

import json
from contextlib import ExitStack

import httpx

from tests.release.support.differences import with_inputs_only
from tests.release.support.releases import MARKS, V1_0
from tests.support.faults.audit import audit, read_log
from tests.support.faults.crowd import UNLIMITED, Crowd
from tests.support.metrics import answers, clock_commits
from tests.support.replies import has_only_gained
from tests.support.servers import RedisServer, Server, eventually
from tests.support.sockets import connected

pytestmark = MARKS

# A release's streams and sockets fall silent once today's code has changed their table.
SILENCE_SECONDS = 2


def soon_leave_a_silent_stream(request):
    if request.url.path.endswith("/stream"):
        request.extensions["timeout"]["read"] = SILENCE_SECONDS


def retry_a_body_that_was_cut_off(response):
    """As it stops, 1.0 answers such a request with a 400, where today's code gives a 503."""
    if response.status_code == 400 and b"did not arrive whole" in response.read():
        raise httpx.WriteError("the body was cut off")


class UpgradeCrowd(Crowd):
    """Plays only the release's games, at short tables, so that many cross from one version to the other."""

    def __init__(self, release, *urls):
        super().__init__(*urls, tables=6, events=60)
        self._games = release.games
        self._http.event_hooks["request"].append(soon_leave_a_silent_stream)
        if release == V1_0:
            self.uses_sockets = False  # it has none
            self._http.event_hooks["response"].append(retry_a_body_that_was_cut_off)

    def send(self, *request, **more):
        return with_inputs_only(super().send(*request, **more))

    def _open(self, game, clocked):
        return super()._open(game if game in self._games else self._games[0], clocked)

    def _on_socket(self, url, account, after):
        with connected(url, account.path) as socket:
            socket.send(json.dumps({"after": after}))
            while True:
                yield json.loads(socket.recv(SILENCE_SECONDS)).get("update")


def add_the_gained_fields(crowd):
    """The audit compares events with today's log, which has fields that the release never sent."""
    for account in crowd.accounts:
        logged = {event["seq"]: event for event in read_log(crowd, account)[0]}
        for events in (account.streamed, *account.acknowledged):
            for event in events:
                if has_only_gained(event, logged.get(event["seq"])):
                    event.update(logged[event["seq"]])


def check_nothing_went_wrong(server):
    assert not answers(server, 500)
    assert '"level":"error"' not in server.log
    assert "Traceback" not in server.log


def test_nothing_is_lost_or_repeated_and_clocks_keep_firing_through_a_rolling_upgrade(release, tmp_path):
    with ExitStack() as running:
        store = running.enter_context(RedisServer(tmp_path))
        settings = {"redis_url": store.url, **UNLIMITED}
        first, second = (running.enter_context(release.server(tmp_path / name, **settings)) for name in "ab")

        def replace(server):
            check_nothing_went_wrong(server)
            assert server.stop() == 0
            return running.enter_context(Server(server.folder / "new", port=server.port, **settings))

        with UpgradeCrowd(release, first.url, second.url) as crowd:
            crowd.plays_on()
            first = replace(first)
            created = answers(second, 201, operation="createTable")

            def both_have_had_their_part():
                crowd.plays_on()
                return (
                    answers(second, 201, operation="createTable") >= created + 3
                    and answers(first, 201, operation="createTable") >= 3
                    and answers(second, 503) >= 20
                    and clock_commits(first) >= 20
                )

            eventually(both_have_had_their_part, 180, "play to cross between the versions")
            second = replace(second)
            crowd.plays_on()

        add_the_gained_fields(crowd)
        audit(crowd, store.client)
        for server in (first, second):
            check_nothing_went_wrong(server)
