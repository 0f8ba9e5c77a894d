"""/play on one device, driven as a person would drive it."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.support.scenes import stacked

DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
PHONES = [(360, 640), (375, 553), (390, 720), (844, 340)]
FAULTS = f"() => {{ {Path(__file__).with_name('measuring.js').read_text()}; return faults(); }}"
HOME_NETWORK_NAME = "croupier.test"
MOVES = ".controls [data-action]"
STACKING = """{ const { send } = WebSocket.prototype;
WebSocket.prototype.send = function (text) {
  const message = JSON.parse(text);
  if (message.action === "start") message.body.stack = %s;
  send.call(this, JSON.stringify(message));
} }"""


class Screen:
    def __init__(self, page, origin):
        self.page, self.origin = page, origin
        self.errors, self._tolerated, self.requests, self._sent = [], [], [], []
        page.on("console", self._on_console)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("request", self._on_request)
        page.on("websocket", lambda socket: socket.on("framesent", self._on_frame))
        self.room, self.dock = page.locator(".room"), page.locator(".dock")
        self.news, self.reminder = page.locator(".news"), page.locator(".reminder")
        self.dialog, self.notice = page.get_by_role("dialog"), page.locator("#notice")

    def _on_console(self, message):
        # Chromium reports a CSP violation here too.
        if message.type == "error":
            self.errors.append(message.text)

    def _on_request(self, request):
        self.requests.append(request)
        if request.method == "POST":
            self._sent.append((request.url, request.post_data_json))

    def _on_frame(self, frame):
        if "action" in (move := json.loads(frame)):
            self._sent.append((f"/{move['action']}", move["body"]))

    def tolerate(self, failure):
        """Chromium logs each failed request, even one that the test provokes and the page handles."""
        self._tolerated.append(f"^Failed to load resource: .*{failure}")

    def tolerate_sockets(self):
        self._tolerated.append("^WebSocket connection to .* failed")

    def complaints(self):
        return [error for error in self.errors if not any(re.search(it, error) for it in self._tolerated)]

    def visit(self, address=""):
        self.page.goto(f"{self.origin}/play{address}")
        return self

    def live(self):
        expect(self.room).to_have_attribute("data-live", "true")
        return self

    def create(self, game, name, *, bots=0, others=(), rules=None, settings=None):
        """Fills in the lobby's form. Rules and settings are given by their labels."""
        form = self.stack_decks().visit().page.get_by_role("region", name="Open a table")
        form.locator(f"[value={game}]").check()
        form.get_by_label("Your name").fill(name)
        form.get_by_label("Bots", exact=True).fill(str(bots))
        form.get_by_label("Others playing").fill("\n".join(others))
        for title, options in {"House rules": rules, "Settings": {"Pause": 0} | (settings or {})}.items():
            form.get_by_text(title, exact=True).click()
            fill(form.locator("details", has_text=title), options or {})
        form.get_by_role("button", name="Open the table").click()
        return self.live()

    def join(self, link, name):
        self.page.goto(link)
        form = self.page.get_by_role("region", name="Join a table")
        form.get_by_label("Your name").fill(name)
        form.get_by_role("button", name="Join").click()
        return self.live()

    def join_party(self, party, name):
        return self.join(f"{self.origin}/play#join={party.code}", name)

    def host(self, party, name=None):
        """Opens a table that the test made through the API, as its host, playing the seat `name`."""
        membership = {"id": party.id, "as": "host", "token": party.tokens["Host"]}
        return self._enter(membership | ({"seat": party.seats[name]} if name else {}))

    def player(self, party, name):
        """The same, with the token of the seat `name`."""
        seat = party.seats[name]
        return self._enter({"id": party.id, "as": str(seat), "token": party.tokens[name], "seat": seat})

    def _enter(self, membership):
        if not self.page.url.startswith(self.origin):
            self.visit("/favicon.svg")
        self.page.evaluate(
            "saved => localStorage.setItem('croupier.memberships', saved)", json.dumps([membership])
        )
        self.visit(f"#table={membership['id']}&as={membership['as']}")
        self.page.locator(f'.room[data-key="{membership["id"]}"]').wait_for()
        return self.live()

    def stop_time(self):
        """Before the page is opened, so that none of its timers is caught half way."""
        self.page.clock.install(time="2030-01-01")
        self.page.clock.pause_at("2030-01-02")
        return self

    def stack_decks(self):
        """A table that the page opens is a `test` table, with the same deal every time."""

        def adding(more):
            return lambda route: route.continue_(post_data=more(route.request.post_data_json))

        decks = [deck.split() for deck in stacked()]
        self.page.route("**/v1/tables", adding(lambda it: it | {"settings": it["settings"] | {"test": True}}))
        self.page.route("**/start", adding(lambda it: it | {"stack": decks}))
        self.page.add_init_script(STACKING % json.dumps(decks))
        return self

    def without_sockets(self):
        """So that its moves are requests, which a test can hold or lose."""
        self.page.add_init_script("delete window.WebSocket")
        return self

    def pretend(self, update):
        """The table is always that of `update`, and every move succeeds."""

        def answer(socket, frame):
            self._on_frame(frame)
            socket.send(json.dumps({"type": "update", "update": update}))
            if "id" in (move := json.loads(frame)):
                socket.send(json.dumps({"type": "reply", "id": move["id"]}))

        self.page.route("**/events?*", lambda route: route.fulfill(json=update))
        self.page.route_web_socket("**/socket", lambda it: it.on_message(lambda frame: answer(it, frame)))
        return self

    def hold(self, pattern):
        """Requests wait in the list that this gives, until the test lets them go."""
        held = []
        self.page.route(pattern, lambda route: held.append(route))
        return held

    def until(self, condition):
        for _ in range(1500):
            if condition():
                return
            self.page.wait_for_timeout(20)
        raise AssertionError("It never came to that.")

    def hide_tab(self, hidden):
        """A headless browser never hides one by itself."""
        self.page.evaluate(
            """value => { Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange")) }""",
            hidden,
        )

    def link(self, purpose):
        self.press("Invite", exact=False)
        link = self.dialog.get_by_label(f"Link to {purpose}").input_value()
        self.press("Close")
        return link

    def button(self, name, exact=True):
        return (self.dialog if self.dialog.count() else self.page).get_by_role(
            "button", name=name, exact=exact
        )

    def press(self, *names, exact=True):
        for name in names:
            self.button(name, exact).click()

    def submit(self, name="Save", fields=None):
        fill(self.dialog, fields or {})
        self.press(name)
        expect(self.dialog).to_have_count(0)

    @property
    def table_id(self):
        return re.search(r"table=([^&]+)", self.page.url)[1]

    @property
    def version(self):
        return int(self.room.get_attribute("data-version"))

    @property
    def playing(self):
        return self.room.get_attribute("data-status") == "playing"

    def reaches(self, version):
        expect(self.room).to_have_attribute("data-version", str(version))

    def move(self, control=None):
        """Presses `control`, or the first move on offer, and waits for the outcome."""
        before = self.version
        (control or self.page.locator(MOVES).first).click()
        self.moved_on(before)

    def moved_on(self, version):
        self.page.locator(f'.room:not([data-version="{version}"]) .dock[aria-busy=false]').wait_for()

    def seat(self, name):
        return self.page.get_by_role("region", name="The table").get_by_role("group", name=name, exact=True)

    def cards(self, within=".felt"):
        return self.page.locator(f"{within} [data-card]").evaluate_all(
            "all => all.map(it => it.dataset.card)"
        )

    def shows_log(self, events):
        texts = [event["text"] for event in reversed(events[-200:])]
        expect(self.page.get_by_role("log").locator("li")).to_have_text(texts)

    def shows_ledger(self, table):
        for score in ("drinks", "chips", "points"):
            figures = [f"{seat[score]:,}" for seat in table["seats"] if score in table["scores"]]
            expect(self.page.locator(f".ledger [data-score={score}]")).to_have_text(figures)

    def fits(self):
        """Whether nothing makes the page, or a dialog on it, scroll sideways."""
        boxes = self.page.locator("html, dialog")
        return boxes.evaluate_all("all => all.every(it => it.scrollWidth <= it.clientWidth)")

    def posts(self, action):
        """The body of each that the page has sent, over HTTP or its socket."""
        return [body for path, body in self._sent if path.endswith(f"/{action}")]


def fill(form, fields):
    for label, value in fields.items():
        control = form.get_by_label(re.compile(f"^{label}"))
        if isinstance(value, bool):
            control.set_checked(value)
        elif control.evaluate("it => it.tagName") == "SELECT":
            control.select_option(label=value)
        else:
            control.fill(str(value))
