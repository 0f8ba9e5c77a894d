"""Two released replicas are replaced one at a time, while a crowd plays through both."""

from contextlib import ExitStack

import httpx
import pytest

from tests.release.support.checkout import GAMES, MARKS, old_server
from tests.release.support.metrics import answers, clock_commits
from tests.support.faults.audit import audit, read_log
from tests.support.faults.crowd import UNLIMITED, Crowd
from tests.support.replies import has_only_gained
from tests.support.servers import RedisServer, Server, eventually

pytestmark = [*MARKS, pytest.mark.usefixtures("release_server")]


def soon_leave_a_silent_stream(request):
    """The release's streams fall silent once today's code has changed their table."""
    if request.url.path.endswith("/stream"):
        request.extensions["timeout"]["read"] = 2


def retry_a_body_that_was_cut_off(response):
    """As it stops, the release answers such a request with a 400, where today's code gives a 503."""
    if response.status_code == 400 and b"did not arrive whole" in response.read():
        raise httpx.WriteError("the body was cut off")


def inputs_of(action):
    """The crowd plays from `inputs`, which the release's actions lack."""
    match action:
        case {"choices": choices}:
            return [{"field": "guess", "kind": "choice", "choices": choices}]
        case {"cards": cards, "targets": seats}:
            return [
                {"field": "card", "kind": "choice", "choices": cards},
                {"field": "to", "kind": "seat", "seats": seats},
            ]
        case {"amount": total, "targets": seats}:
            return [{"field": "drinks", "kind": "split", "seats": seats, "total": total}]
        case {"min": least, "max": most}:
            return [{"field": "amount", "kind": "number", "min": least, "max": most}]
    return []


class EarlyCrowd(Crowd):
    """Plays only the release's games, at short tables, so that many cross from one version to the other."""

    uses_sockets = False  # the release has none

    def __init__(self, *urls):
        super().__init__(*urls, tables=6, events=60)
        self._http.event_hooks["request"].append(soon_leave_a_silent_stream)
        self._http.event_hooks["response"].append(retry_a_body_that_was_cut_off)

    def send(self, *request, **more):
        reply = super().send(*request, **more)
        for action in reply.get("table", reply).get("actions", ()):
            action.setdefault("inputs", inputs_of(action))
        return reply

    def _open(self, game, clocked):
        return super()._open(game if game in GAMES else GAMES[0], clocked)


def add_the_gained_fields(crowd):
    """The audit wants each event just as the log now gives it, with fields that the release never sent."""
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


def test_nothing_is_lost_or_repeated_and_clocks_keep_firing_through_a_rolling_upgrade(tmp_path):
    with ExitStack() as running:
        store = running.enter_context(RedisServer(tmp_path))
        settings = {"redis_url": store.url, **UNLIMITED}
        first, second = (running.enter_context(old_server(tmp_path / name, **settings)) for name in "ab")

        def replace(replica):
            check_nothing_went_wrong(replica)
            assert replica.stop() == 0
            return running.enter_context(Server(replica.folder / "new", port=replica.port, **settings))

        with EarlyCrowd(first.url, second.url) as crowd:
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
        for replica in (first, second):
            check_nothing_went_wrong(replica)
