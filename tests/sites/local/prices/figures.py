import json
from pathlib import Path

from engine import Frame, figure, slider


@figure(record=False)
def share(years=slider(1, 4, value=2, step=1, link="years")):
    return Frame("", part=years / json.loads(Path("summary.json").read_text())["total"])
