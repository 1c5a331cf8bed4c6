from engine import Frame, choice, custom, figure, slider
from engine.draw import Field, Menu, Panels

MOONS = {"Mars": ["Phobos", "Deimos", "Closed"], "Earth": ["Luna"]}


def letters(text):
    if not text.isalpha() and text:
        raise ValueError("Letters only.")
    return text


@figure
class Office:
    """A menu whose options depend on a control, and a field that changes with every step."""

    planet = choice(*MOONS)
    stamps = slider(1, 9, step=1, when=lambda self: self.planet == "Mars")
    moon = custom("Phobos", parse=str, widget=False)
    letter = custom("", parse=letters, widget=False)
    desk = custom(0, parse=int, widget=False)

    def reset(self):
        self.ticks, self.sent = 0, "none"

    def step(self):
        self.ticks += 1

    def changed(self, name):
        if self.moon == "Closed" or self.moon not in MOONS[self.planet]:
            self.moon = MOONS[self.planet][0]
        if name == "letter":
            self.sent, self.letter = f"{self.letter} at desk {self.desk}", ""

    def view(self):
        menu = Menu("Moon", MOONS[self.planet], self.moon, sets="moon")
        field = Field(
            f"Desk {self.ticks}", f"t{self.ticks}", sets="letter", also={"desk": self.ticks}
        )
        return Frame(Panels(menu, field), ticks=self.ticks, sent=self.sent)
