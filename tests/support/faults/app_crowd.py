"""A crowd whose tables are an app's, and the audit of what that app was told."""

import threading
from collections import defaultdict
from urllib.parse import urlencode

from tests.support.apps import keys_of
from tests.support.faults.audit import read_log
from tests.support.faults.crowd import Crowd
from tests.support.servers import eventually


class AppCrowd(Crowd):
    """Follows the app's feed as it plays, with the same care as it takes over a move."""

    def __init__(self, app, *urls, **more):
        super().__init__(*urls, **more)
        self.key, self.fed, self.resets = keys_of(app)[0], defaultdict(list), 0
        self._cursor = self.send("GET", "/v1/feed", token=self.key)["next_cursor"]
        self._done, self._reader = threading.Event(), threading.Thread(target=self._follow, daemon=True)

    def __enter__(self):
        self._reader.start()
        return super().__enter__()

    def __exit__(self, *error):
        try:
            super().__exit__(*error)
        finally:
            self._done.set()
        self._reader.join()

    def send(self, method, path, body=None, token=None, *more):
        return super().send(method, path, body, self.key if path == "/v1/tables" else token, *more)

    def read_feed(self, wait=0):
        page = self.send(
            "GET", f"/v1/feed?{urlencode({'cursor': self._cursor, 'wait': wait})}", token=self.key
        )
        self._cursor, self.resets = page["next_cursor"], self.resets + page["reset"]
        for change in page["changes"]:
            self.fed[change["table_id"]] += change["update"]["events"]
        return page["has_more"]

    def _follow(self):
        while not self._done.wait(0.05):
            self.read_feed(wait=0.2)


def audit_app(crowd, receiver):
    """The feed, the webhooks and the listing each agree with the tables' logs."""
    logs = {account.id: read_log(crowd, account)[0] for account in crowd.accounts}
    assert crowd.fed, "the feed was not read during play"
    while crowd.read_feed():
        pass
    assert (crowd.fed, crowd.resets) == (logs, 0), "the feed differs from the logs"

    def have_come():
        return all(len(receiver.events(table_id)) >= len(log) for table_id, log in logs.items())

    eventually(have_come, 90, "the last webhooks")
    assert {it: receiver.events(it) for it in logs} == logs, "the webhooks differ from the logs"
    for table_id in logs:
        receiver.check(table_id)
    listed = crowd.send("GET", "/v1/tables?limit=200", token=crowd.key)["tables"]
    assert {it["id"]: it["version"] for it in listed} == {it: len(log) for it, log in logs.items()}
