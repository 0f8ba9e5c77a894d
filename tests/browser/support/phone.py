"""A screen that is touched. A touch lands on whatever is at its spot, and scrolls nothing into view."""

from playwright.sync_api import expect

from tests.browser.support.screen import Screen

SETTLED = 550  # milliseconds
TAP_TIME = """window.tapTime = 0; performance.now = () => tapTime;
    Object.defineProperty(Event.prototype, "timeStamp", { get: () => tapTime })"""
CLICKS = "window.clicks = 0; addEventListener('click', () => clicks++, true)"


class Phone(Screen):
    def __init__(self, page, origin):
        super().__init__(page, origin)
        self.stop_time().page.add_init_script(f"{TAP_TIME}; {CLICKS}")

    def wait(self, milliseconds=SETTLED):
        """Time passes for the guard on taps. No timer fires, so nothing gives up on a slow server."""
        self.page.evaluate("more => { tapTime += more }", milliseconds)

    def spot(self, control):
        """The middle of a control that is in view."""
        expect(control).to_be_in_viewport(ratio=0.99)
        box = control.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def touch(self, spot):
        """Returns once the page has had the click, which the browser makes a little after the touch."""
        before = self.page.evaluate("clicks")
        self.page.touchscreen.tap(*spot)
        self.until(lambda: self.page.evaluate("clicks") > before)

    def touch_together(self, spots):
        fingers = [{"x": x, "y": y, "id": at} for at, (x, y) in enumerate(spots)]
        browser = self.page.context.new_cdp_session(self.page)
        browser.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
        browser.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def tap(self, *controls):
        """Each control, or button of that name, once it has settled."""
        for it in controls:
            control = self.button(it) if isinstance(it, str) else it
            expect(control).to_be_visible()
            self.wait()
            self.touch(self.spot(control))
