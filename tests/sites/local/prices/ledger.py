import csv
from pathlib import Path


def read_prices():
    # private-helper
    with Path("ledger.csv").open() as file:
        return [float(row["price"]) for row in csv.DictReader(file)]
