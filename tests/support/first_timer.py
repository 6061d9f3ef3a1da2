"""Someone who plays a game from their seat, and checks at each step that what matters is on the screen."""

import random

from playwright.sync_api import expect

from tests.support.accessibility import scrolls_sideways

SMALL_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

_WHAT_NOW = """(lastMove) => {
    const main = document.querySelector("main");
    if ("watching" in main.dataset) return "watch";
    if (main.querySelector(":scope > .verdict")) return "over";
    const form = main.querySelector("[data-move][data-key]:not([inert])");
    return form && form.dataset.move !== lastMove && "choose";
}"""
# Whole, and with nothing on top of it. A held button lets a finger through for a moment.
_IS_SEEN = """(element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const isOnTop = (y) => {
        const hit = document.elementFromPoint((left + right) / 2, y);
        return element.contains(hit) || (element.matches("[data-held]") && Boolean(hit?.contains(element)));
    };
    return right > left && left >= 0 && right <= innerWidth && isOnTop(top + 2) && isOnTop(bottom - 2);
}"""
_BUTTONS = "[data-move] button[name=part]:enabled, [popovertarget=warning]"
_OFFERED = f"""() => [...document.querySelectorAll("{_BUTTONS}")]
    .map((button, index) => ({{
        index, seen: ({_IS_SEEN})(button), isShown: button.checkVisibility(),
        label: button.ariaLabel ?? button.textContent.trim(), inBar: Boolean(button.closest(".bar, .dock")),
    }}))
    .filter((button) => button.isShown && !/^(Take back|Start again)/.test(button.label))"""


def is_seen(locator):
    return locator.evaluate(_IS_SEEN)


class FirstTimer:
    def __init__(self, page, seed=1):
        self.page, self._chance, self._last_move = page, random.Random(seed), None
        self.told = []  # each moment's title, its verdict, and all that was in view

    def play(self, until=lambda: False):
        """Return the ending, unless it is time to stop before that."""
        while not until():
            now = self.page.wait_for_function(_WHAT_NOW, arg=self._last_move, timeout=60_000).json_value()
            assert not scrolls_sideways(self.page)
            if now == "over":
                self.look("over")
                ending = self.page.locator("main > .verdict")
                assert is_seen(ending)
                return ending.inner_text()
            self._watch() if now == "watch" else self._choose()
        return None

    def look(self, at):
        """For whoever wants a picture of each step."""

    def pick(self, offered):
        """Mostly something other than going on, so that the team or deck grows."""
        others = [one for one in offered if not one["inBar"]]
        onward = [one for one in offered if one["inBar"]]
        is_a_loss = others and others[0]["label"].startswith(("Remove", "Discard"))
        if onward and (not others or self._chance.random() < (0.7 if is_a_loss else 0.1)):
            return onward[-1]
        return self._chance.choice(others)

    def _watch(self):
        moment = self.page.locator(f"#{self.page.locator('.moment[data-showing]').get_attribute('id')}")
        if moment.get_attribute("data-state") != "ended":
            self.look("playing")
            self._do(moment, "skip")
        # More steps may have come since the skip, so both are asked at once.
        if not moment.evaluate("moment => moment.matches('[data-state=ended]:not(.open)')"):
            return
        self.look("result")
        parts = [moment.locator(".verdict"), *moment.locator(".decided li").all()]
        for part in (*parts, moment.locator(".moment-head"), moment.locator("[data-do=continue]")):
            assert is_seen(part), moment.evaluate("moment => [moment.dataset.state, moment.innerText]")
        title, verdict = (moment.locator(one).inner_text() for one in (".moment-head > b", ".verdict h2"))
        self.told.append((title, verdict.strip(), "\n".join(part.inner_text() for part in parts)))
        self._do(moment, "continue")

    def _do(self, moment, command):
        moment.locator(f"[data-do={command}]").dispatch_event("click")  # a replay may have just ended

    def _choose(self):
        page = self.page
        self._last_move = page.locator("[data-move]").get_attribute("data-move")
        offered = page.evaluate(_OFFERED)
        self.look("choice")
        if page.locator("[data-move]").get_attribute("data-move") != self._last_move:
            return  # a clock has run out
        assert is_seen(page.locator(".seat-head"))
        assert is_seen(page.get_by_role("status"))
        assert all(one["seen"] for one in offered if one["inBar"]), offered
        others = [one for one in offered if not one["inBar"]]
        assert not others or any(one["seen"] for one in others), offered
        if (hand := page.locator(".hand input")).count():
            assert is_seen(page.locator(".hand"))
            hand.first.check()
        buttons = page.locator(_BUTTONS)
        chosen = buttons.nth(self.pick(offered)["index"])
        warns = chosen.get_attribute("popovertarget")
        chosen.dispatch_event("click")
        if warns:
            expect(page.locator("#warning")).to_be_in_viewport(ratio=1)
            self.look("warning")
            page.get_by_role("button", name="Finish anyway").dispatch_event("click")
