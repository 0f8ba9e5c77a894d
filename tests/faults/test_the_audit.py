"""The other fault tests are worth what the audit can catch."""

from copy import deepcopy
from functools import partial

import pytest

from tests.faults.broken_server import spoil
from tests.support.faults.audit import audit, check_table, read_log
from tests.support.faults.crowd import UNLIMITED, Crowd
from tests.support.faults.proxy import Proxy
from tests.support.servers import ForkedServer, eventually


def broken(folder, flaw):
    return ForkedServer(folder, prepare=partial(spoil, flaw), **UNLIMITED)


def test_the_audit_catches_a_commit_that_is_acknowledged_but_not_written(tmp_path):
    with broken(tmp_path, "skips_writes") as server:
        with Crowd(server.url, tables=1) as crowd:
            eventually(lambda: crowd.counts["moves acknowledged"] > 120, 60)
        with pytest.raises(AssertionError, match="an acknowledged move was lost"):
            audit(crowd)


def test_the_audit_catches_a_commit_that_forgets_its_receipt(tmp_path):
    with broken(tmp_path, "forgets_receipts") as server, Proxy(server.port) as proxy:
        crowd = Crowd(f"http://127.0.0.1:{proxy.port}", tables=1, events=5000)
        crowd.uses_sockets = False  # a socket's move is looked up by its receipt, which would fail first
        with crowd:
            for _ in range(20):  # some of these replies are refusals, whose loss does no harm
                assert proxy.lose_reply(b"/guess ").wait(30)
                crowd.plays_on()  # or else the same refusal could be lost every time
        with pytest.raises(AssertionError, match="no request accounts for"):
            audit(crowd)


@pytest.fixture(scope="module")
def stud(server):
    with Crowd(server.url, tables=3) as crowd:
        crowd.plays_on(10)
    audit(crowd)
    logs = ((account, *read_log(crowd, account)) for account in crowd.accounts)
    return next(found for found in logs if any(event["type"] == "wagered" for event in found[1]))


@pytest.mark.parametrize(
    ("kind", "name", "complaint"), [("wagered", "cost", "chips"), ("cards_moved", "count", "cards")]
)
def test_the_audit_catches_chips_and_cards_from_nowhere(stud, kind, name, complaint):
    account, log, table = deepcopy(stud)
    for event in (*log, *account.streamed, *(event for reply in account.acknowledged for event in reply)):
        if event["type"] == kind:
            event[kind][name] += 52
    with pytest.raises(AssertionError, match=f"the {complaint} do not add up"):
        check_table(account, log, table)


def test_the_audit_catches_a_gap(stud):
    account, log, table = stud
    with pytest.raises(AssertionError, match="seq has a gap"):
        check_table(account, log[:7] + log[8:], table)
