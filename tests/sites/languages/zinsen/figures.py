from datetime import date

from engine import Frame, custom, figure, slider
from engine.draw import Plot, Table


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
