"""Taps at a place on the screen, whatever is there, on a page whose clock stands still between taps."""

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

_COUNT_SENDS = (
    """addEventListener("submit", () => sessionStorage.sent = Number(sessionStorage.sent ?? 0) + 1, true)"""
)
_LABELS_AT = """([x, y]) => [...document.querySelectorAll("button")].filter((button) => {
    const box = button.getBoundingClientRect();
    return box.left < x && x < box.right && box.top < y && y < box.bottom && button.checkVisibility();
}).map((button) => button.textContent.trim()).join()"""


class Finger:
    def __init__(self, page, how="touch"):
        self.page, self._press = page, page.touchscreen.tap if how == "touch" else page.mouse.click
        page.add_init_script(_COUNT_SENDS)
        page.clock.install(time=0)
        page.clock.pause_at(120)  # first, or the jump would time out a request of the new page
        page.reload()

    def hover(self, control, across=0.5, down=0.5):
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        self.place = [box["x"] + box["width"] * across, box["y"] + box["height"] * down]
        return self

    def tap(self, after=0):
        """Return whether it sent a form. `after` is in milliseconds."""
        before = self._sent()
        self.page.clock.run_for(after)
        self.press()
        return self._sent() > before

    def press(self):
        self._press(*self.place)

    @property
    def over(self):
        """The label of the button under the finger."""
        return self.page.evaluate(_LABELS_AT, self.place)

    def _sent(self):
        return self.page.evaluate("Number(sessionStorage.sent ?? 0)")
