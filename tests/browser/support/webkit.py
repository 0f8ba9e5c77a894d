"""WebKitGTK on a virtual screen, driven over WebDriver. It is Safari's engine, but not Safari."""

import json
import os
import signal
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import httpx

from tests.browser.support.driven import PATIENCE, Driven
from tests.support.servers import eventually, free_port

# The window cannot be narrower than its toolbar.
NARROW_TOOLBAR = "* { min-width: 0; margin: 0; padding: 0; border: 0; font-size: 1px; }"
# WebDriver has no console to read.
LISTEN = """!window.errors && (window.errors = []) &&
    ["error", "unhandledrejection", "securitypolicyviolation"].forEach(type => addEventListener(
        type, event => errors.push(String(event.message ?? event.reason ?? event.blockedURI))))"""


@contextmanager
def started_webkit(home):
    (home / ".config/gtk-3.0").mkdir(parents=True)
    (home / ".config/gtk-3.0/gtk.css").write_text(NARROW_TOOLBAR)
    with ExitStack() as stack:
        xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
        screen = stack.enter_context(_running(xvfb, stdout=subprocess.PIPE, text=True))
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "DISPLAY": f":{int(screen.stdout.readline())}",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no graphics card
            "NO_AT_BRIDGE": "1",
        }
        port = free_port()
        driver = ["WebKitWebDriver", f"--port={port}"]
        stack.enter_context(_running(driver, env=environment, stdout=subprocess.DEVNULL))
        http = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=3 * PATIENCE, trust_env=False)
        stack.enter_context(http)
        eventually(lambda: _answers(http), PATIENCE, "WebKit's driver")
        yield WebKit(http)


@contextmanager
def _running(command, **options):
    """In a group of its own, so that the browser's processes end with it."""
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, process_group=0, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _answers(http):
    with suppress(httpx.TransportError):
        return http.get("/status").is_success
    return False


class WebKit(Driven):
    def __init__(self, http):
        self._http, self._session, self.errors = http, "/session", []
        self._session += "/" + self._ask("", capabilities={})["sessionId"]
        self._toolbar = self.until(
            "innerHeight > 1 && innerWidth === outerWidth && outerHeight - innerHeight"
        )

    def _ask(self, command, **body):
        response = self._http.post(self._session + command, json=body)
        assert response.is_success, response.text
        return response.json()["value"]

    def visit(self, url):
        self.errors += self.value("window.errors?.splice(0)") or []
        self._ask("/url", url=url)
        self.value(LISTEN)

    def value(self, expression):
        script = f"return JSON.stringify(({expression}) ?? null)"
        return json.loads(self._ask("/execute/sync", script=script, args=[]))

    def set_viewport(self, width, height):
        self._ask("/window/rect", width=width, height=height + self._toolbar)

    def perform(self, source):
        self._ask("/actions", actions=[source])
