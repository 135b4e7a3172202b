"""The yardstick: the least that a Textual app can do with a key."""

from textual.app import App
from textual.widgets import Static


class Bare(App):
    presses = 0

    def compose(self):
        self.label = Static("saved 0")
        yield self.label

    def on_key(self):
        self.presses += 1
        self.label.update(f"saved {self.presses}", layout=False)


Bare().run()
