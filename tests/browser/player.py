"""A person at a page: what they can do and see, in a player's words."""

import json

from videau.app.table.seats import hashed
from videau.server.identity import GUEST_COOKIE

DESKTOP, PORTRAIT, LANDSCAPE = (1440, 900), (390, 844), (844, 390)
SMALL, LOW = (360, 640), (844, 340)


class Player:
    def __init__(self, browser, url, *, locale="en-GB", size=DESKTOP, scheme="light", options=None):
        self.touch = size != DESKTOP
        context = browser.new_context(
            base_url=url,
            locale=locale,
            viewport={"width": size[0], "height": size[1]},
            has_touch=self.touch,
            is_mobile=self.touch,
            color_scheme=scheme,
            reduced_motion="reduce",
        )
        context.set_default_timeout(30_000)
        stored = json.dumps({"pace": 0, "cubeExplained": True} | (options or {}))
        context.add_init_script(
            f"if (location.host) localStorage['videau.options'] ??= {json.dumps(stored)}"
        )
        self.page = context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_blocked)

    def _note_blocked(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def visitor(self):
        """What a new guest's seats are stored under."""
        cookies = {cookie["name"]: cookie["value"] for cookie in self.page.context.cookies()}
        return hashed(cookies[GUEST_COOKIE])

    def settle(self, version=None):
        """Wait until the page shows that version, or any, with nothing on its way."""
        wanted = ':not([data-version=""])' if version is None else f'[data-version="{version}"]'
        self.page.wait_for_selector(f".match[data-version]{wanted}")

    def ready(self, locator):
        """The element, once its page's scripts have run: no person is quicker than they are."""
        locator.wait_for(state="attached")
        self.page.wait_for_load_state()
        return locator

    def spot(self, place):
        box = self.ready(self.page.locator(f'[data-place="{place}"]')).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, *places):
        for place in places:
            (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*self.spot(place))

    def drag(self, start, end):
        (x0, y0), (x1, y1) = self.spot(start), self.spot(end)
        if not self.touch:
            self.page.mouse.move(x0, y0)
            self.page.mouse.down()
            self.page.mouse.move(x1, y1, steps=2)
            self.page.mouse.up()
            return
        screen = self.page.context.new_cdp_session(self.page)
        path = [("touchStart", x0, y0), ("touchMove", (x0 + x1) / 2, (y0 + y1) / 2)]
        for kind, x, y in [*path, ("touchMove", x1, y1)]:
            screen.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        screen.detach()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.ready(self.button(name)).click()

    def follow(self, name):
        """Click a link, and wait for its page: on the site a click returns before that starts."""
        with self.page.expect_navigation():
            self.ready(self.page.get_by_role("link", name=name).first).click()

    def answer(self, name):
        self.page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()

    def type(self, text):
        self.ready(self.page.locator("#typed")).fill(text)
        self.page.press("#typed", "Enter")

    def sees(self, text, where="#message"):
        self.page.locator(where).filter(has_text=text).first.wait_for()
        self.page.wait_for_load_state()

    def label(self, place):
        return self.page.get_attribute(f'[data-place="{place}"]', "aria-label")

    def moves(self):
        return self.page.locator("#log li > :last-child").all_text_contents()
