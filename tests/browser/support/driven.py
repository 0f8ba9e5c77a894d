"""A browser that Playwright cannot drive, since it is not Playwright's own build."""

from abc import ABC, abstractmethod

from tests.support.servers import eventually

PATIENCE = 60


class Driven(ABC):
    @abstractmethod
    def visit(self, url): ...

    @abstractmethod
    def value(self, expression): ...

    @abstractmethod
    def set_viewport(self, width, height): ...

    @abstractmethod
    def perform(self, source):
        """Takes one source of input and its actions, as WebDriver writes them."""

    def until(self, expression):
        return eventually(lambda: self.value(expression), PATIENCE, expression)

    def resize(self, width, height):
        self.set_viewport(width, height)
        self.until(
            f"innerWidth === {width} && innerHeight === {height} && dispatchEvent(new Event('resize'))"
        )

    def tap(self, selector, text=""):
        """With the pointer, so that whatever covers it is hit instead.

        WebKit may lay a new page out again under the pointer, so a tap that misses is made again.
        """
        eventually(lambda: self._hits(selector, text), PATIENCE, f"a tap to reach {selector} {text}")

    def _hits(self, selector, text):
        x, y = self.until(f"""(it => {{
            if (!it || it.closest("[aria-busy=true]")) return;
            document.body.style.setProperty("--settling", 0);
            it.scrollIntoView({{block: "nearest"}});
            window.hits = [];
            for (const type of ["pointerdown", "pointerup"])
                addEventListener(type, event => hits.push(it.contains(event.target)), {{once: true}});
            const {{x, y, width, height}} = it.getBoundingClientRect();
            return [x + width / 2, y + height / 2].map(Math.round);
        }})([...document.querySelectorAll({selector!r})].find(it => it.textContent.includes({text!r})))""")
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": it, "button": 0} for it in ("pointerDown", "pointerUp")]
        self.perform({"type": "pointer", "id": "pointer", "actions": steps})
        return all(self.until("hits.length === 2 && hits"))

    def type(self, selector, text):
        self.tap(selector)
        self.until(f"document.activeElement.matches({selector!r})")
        steps = [{"type": it, "value": key} for key in text for it in ("keyDown", "keyUp")]
        self.perform({"type": "key", "id": "key", "actions": steps})
