"""A phone 360 pixels wide, and a thumb."""


class Phone:
    def __init__(self, browser, link, size=(360, 680), **options):
        viewport = {"width": size[0], "height": size[1]}
        context = browser.new_context(
            viewport=viewport, has_touch=True, **{"locale": "en"} | options
        )
        context.set_default_timeout(30_000)
        self.page, self.errors, self.taps = context.new_page(), [], 0
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on(
            "console", lambda it: "Content Security" in it.text and self.errors.append(it.text)
        )
        self.page.goto(link)

    def ready(self):
        """Connected, and with no tap under way."""
        self.page.wait_for_selector("body[data-live]:not([aria-busy])")
        return self

    def tap(self, *names):
        """Buttons by their words: in the sheet if one is open, or else under the game."""
        for name in names:
            self.page.wait_for_selector("body:not([aria-busy])")
            places = map(self.page.locator, ("#sheet[open]", "footer", "main"))
            within = next(place for place in places if place.count())
            within.locator("button:visible, summary:visible, a:visible").filter(
                has_text=name
            ).first.tap()
            self.taps += 1
        return self

    def select(self, thing):
        self.ready().page.tap(f"main [data-thing={thing}]")
        self.page.wait_for_selector("#sheet[open]")
        self.taps += 1
        return self

    def dice(self, faces):
        for face in faces:
            self.ready().page.locator(".pad:visible button").get_by_text(face, exact=True).tap()
            self.taps += 1
        return self.ready()

    def sees(self, words, within="body"):
        self.page.locator(within).get_by_text(words).filter(visible=True).first.wait_for()
        return self

    @property
    def fits(self):
        return self.page.evaluate(
            "[...document.querySelectorAll('html, main, #dock')]"
            ".every(it => it.scrollWidth <= it.clientWidth)"
        )
