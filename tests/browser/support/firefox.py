"""Headless Firefox, driven over WebDriver BiDi."""

import json
import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

from websockets.sync.client import connect

from tests.browser.support.driven import PATIENCE, Driven
from tests.support.servers import eventually

# With no name lookups, it can reach only the address that a test gives it.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.update.auto": False,
    "app.normandy.enabled": False,
    "extensions.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "toolkit.telemetry.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "ui.prefersReducedMotion": 1,
}


@contextmanager
def started_firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "Put Firefox on PATH, or use ./run browser."
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items()]
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with ExitStack() as stack:
        process = stack.enter_context(
            subprocess.Popen(command, env=os.environ | {"HOME": str(profile)}, **quiet)
        )
        stack.callback(process.terminate)
        note = profile / "WebDriverBiDiServer.json"
        address = json.loads(eventually(lambda: note.exists() and note.read_text(), PATIENCE, "Firefox"))
        url = f"ws://127.0.0.1:{address['ws_port']}/session"
        yield Firefox(stack.enter_context(connect(url, proxy=None, open_timeout=PATIENCE)))


class Firefox(Driven):
    def __init__(self, socket):
        self._socket, self.errors = socket, []
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._tab = self._ask("browsingContext.create", type="tab")["context"]

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def visit(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def set_viewport(self, width, height):
        self._ask(
            "browsingContext.setViewport", context=self._tab, viewport={"width": width, "height": height}
        )

    def value(self, expression):
        script = {"expression": f"JSON.stringify(({expression}) ?? null)", "awaitPromise": False}
        outcome = self._ask("script.evaluate", target={"context": self._tab}, **script)
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"]["value"])

    def perform(self, source):
        self._ask("input.performActions", context=self._tab, actions=[source])
