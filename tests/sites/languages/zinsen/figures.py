from datetime import date

from engine import Frame, InputError, button, custom, figure, slider, upload
from engine.draw import Plot, Table
from engine.nn import MLP, SGD, ModelError, Trainer


@figure
def sparen(
    zins: float = slider(0.5, 6, value=4.5, step=0.5, label="Zinssatz", unit=" %"),
    beginn: date = slider(date(2026, 3, 1), date(2026, 3, 3), label="Beginn"),
):
    """Ein Guthaben, das immer schneller wächst."""
    guthaben = [5000 * (1 + zins / 100) ** jahr for jahr in range(31)]
    plot = Plot(y=(0, 30_000), x_label="Jahre", y_label="Guthaben in Euro").curve(guthaben)
    return Frame(plot, ende=guthaben[-1], zuwachs=guthaben[-1] / 5000 - 1)


@figure
def raten(betrag: float = custom(12.5, parse=float, label="Betrag")):
    """Drei Termine mit ihrem Stand."""
    rows = [[date(2026, monat, 1), betrag * monat] for monat in (1, 6, 12)]
    return Frame(Table(rows, header=["Termin", "Stand"]), summe=12 * betrag)


@figure
class netz:
    """Ein Netz, dem einiges zustoßen kann."""

    @button("Übertreiben")
    def uebertreiben(self):
        Trainer(MLP([1, 1], output="linear"), [[1e9]], [[1.0]], optimizer=SGD(2.5)).run(200)

    @button("Verzeichnen")
    def verzeichnen(self):
        Plot(width=1)

    @upload("Modell öffnen")
    def oeffnen(self, datei):
        try:
            MLP.from_json(datei.data)
        except ModelError as fehler:
            raise InputError(str(fehler)) from None

    def view(self):
        return "Ein Netz"
