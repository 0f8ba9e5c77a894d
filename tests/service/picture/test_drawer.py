"""The process that draws, as a worker's callers meet it."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice
from pathlib import Path

import pytest

from croupier.picture.drawer import MOST_WAITING
from tests.support.api import Api, code
from tests.support.servers import ForkedServer, children, eventually

PNG = b"\x89PNG"


@pytest.fixture(scope="module")
def own_server(tmp_path_factory, server):
    folder = tmp_path_factory.mktemp("drawer")
    with ForkedServer(folder, redis_url=server.redis_url, rate_limits="off") as own:
        yield own


@pytest.fixture
def party(own_server):
    return Api(own_server.url).table().start(dealer=0)


def picture(party, who=None):
    return party.send(who, "GET", "/picture")


def drawer_of(server, party):
    assert picture(party).content.startswith(PNG)
    (worker,) = server.workers
    (drawer,) = children(worker)
    return drawer


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] == "Z"
    except OSError:
        return True


def test_while_a_drawing_is_held_up_moves_are_made_and_a_flood_is_refused(own_server, party):
    drawer, viewers = drawer_of(own_server, party), [None, "Ann"] * (MOST_WAITING // 2 + 2)
    other = party.api.table("Di Ed").start(dealer=0)
    expected = {who: picture(party, who) for who in (None, "Ann")}
    with ThreadPoolExecutor(len(viewers)) as pool:
        os.kill(drawer, signal.SIGSTOP)
        try:
            asked = {pool.submit(picture, party, who): who for who in viewers}
            refused = [*islice(as_completed(asked), len(viewers) - MOST_WAITING)]
            other.act("Ed", "guess", guess="7")
            same = party.send(
                None, "GET", "/picture", headers={"If-None-Match": expected[None].headers["ETag"]}
            )
            waiting = [it for it in asked if not it.done()]
        finally:
            os.kill(drawer, signal.SIGCONT)
    assert {(*code(it.result()), it.result().headers["Retry-After"]) for it in refused} == {
        (429, "rate_limited", "1")
    }
    assert (same.status_code, len(waiting)) == (304, MOST_WAITING)
    assert all(it.result().content == expected[asked[it]].content for it in waiting)


def test_a_process_that_dies_in_a_drawing_fails_that_picture_alone(own_server, party):
    drawer, url = drawer_of(own_server, party), f"{own_server.url}{party.path}/picture"
    with ThreadPoolExecutor(MOST_WAITING + 1) as pool:
        os.kill(drawer, signal.SIGSTOP)
        try:
            asked = [pool.submit(party.api.http.get, url) for _ in range(MOST_WAITING + 1)]
            next(as_completed(asked))  # the refusal, which shows that the others are waiting
        finally:
            os.kill(drawer, signal.SIGKILL)
    assert sorted(it.result().status_code for it in asked) == [200] * (MOST_WAITING - 1) + [429, 500]


def test_a_process_that_dies_between_pictures_is_replaced(own_server, party):
    drawer = drawer_of(own_server, party)
    os.kill(drawer, signal.SIGKILL)
    eventually(lambda: not Path(f"/proc/{drawer}").exists())
    assert drawer_of(own_server, party) != drawer


def test_the_process_starts_with_the_first_picture_and_ends_with_its_worker(tmp_path, server):
    with ForkedServer(tmp_path, redis_url=server.redis_url, rate_limits="off") as fresh:
        party, (worker,) = Api(fresh.url).table(), fresh.workers
        assert not children(worker)
        drawer = drawer_of(fresh, party)
        assert ["_imaging" in Path(f"/proc/{it}/maps").read_text() for it in (worker, drawer)] == [
            False,
            True,
        ]
        fresh.kill()
        eventually(lambda: has_ended(drawer), seconds=60)
