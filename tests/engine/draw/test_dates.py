from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.draw import Plot

from .reading import boxes, having, runs, seeded, to_data, variants, wide, x_labels, y_labels

PARIS = ZoneInfo("Europe/Paris")
DAY = date(2024, 3, 1)


@pytest.mark.parametrize(
    ("first", "last", "expected"),
    [
        (date(1580, 1, 1), date(2020, 1, 1), "1600|1700|1800|1900|2000"),
        (date(2019, 6, 1), date(2023, 6, 1), "2020|2021|2022|2023"),
        (date(2023, 9, 20), date(2024, 8, 1), "Oct 2023|Jan 2024|Apr|Jul"),
        (date(2024, 2, 27), DAY, "27 Feb 2024|28 Feb|29 Feb|1 Mar"),
        (DAY, date(2024, 3, 30), "4 Mar 2024|11 Mar|18 Mar|25 Mar"),
        (
            datetime(2024, 3, 1, 11),
            datetime(2024, 3, 2, 7),
            "12:00 1 Mar 2024|18:00|00:00 2 Mar 2024|06:00",
        ),
        (time(9), time(9, 0, 45), "09:00:00|09:00:15|09:00:30|09:00:45"),
        (  # The clocks went forward that night.
            datetime(2024, 3, 31, 0, tzinfo=PARIS),
            datetime(2024, 3, 31, 5, tzinfo=PARIS),
            "00:00 31 Mar 2024|01:00|03:00|04:00|05:00",
        ),
    ],
)
def test_ticks_follow_the_calendar(first, last, expected):
    assert "|".join(x_labels(variants(Plot().curve([first, last], [0, 1]))[1])) == expected


@seeded
@given(st.datetimes(datetime(1, 1, 3), datetime(5000, 1, 1)), st.floats(-1, 11))
def test_any_span_has_a_few_ticks(start, power):
    for svg in variants(Plot((start, start + timedelta(seconds=10**power)))):
        assert 1 <= len(x_labels(svg)) <= 16


@pytest.mark.parametrize(
    "days",
    [
        [DAY, date(2024, 3, 3)],
        [datetime(2024, 3, 1, tzinfo=UTC), datetime(2024, 3, 3, 1, tzinfo=PARIS)],
        np.array(["2024-03-01", "2024-03-03"], "M8[D]"),
        np.array(["2024-03-01", "2024-03-03"], "M8[ns]"),
        list(np.array(["2024-03-01", "2024-03-03"], "M8[ns]")),
    ],
)
def test_an_area_counts_seconds_since_1970(days):
    svg = wide(Plot().curve(days, [0, 1]).dot((days[0], 1), drag="probe"))
    assert svg.find(".//*[@data-area]").get("data-x").endswith(" 1709251200 1709424000 time")
    assert svg.find(".//*[@data-at]").get("data-at") == "1709251200 1"


def test_a_function_is_given_dates():
    svg = wide(Plot((DAY, date(2024, 3, 11))).curve(lambda day: (day - DAY).days).pointer())
    (line,) = runs(having(svg, "d-line")[0])
    assert all(abs((x - 1709251200) / 86400 - y) < 0.02 for x, y in map(to_data(svg), line))


def test_bars_bins_and_the_y_axis_take_dates():
    months = {date(2024, month, 1): month for month in (1, 2, 3)}
    assert x_labels(wide(Plot().bars(months))) == ["Jan 2024", "Feb", "Mar"]
    year = [date(2023, 1, 1) + timedelta(days) for days in range(365)]
    assert [round(bar[3]) for bar in boxes(wide(Plot().hist(year).pointer()))][:3] == [31, 28, 31]
    assert y_labels(wide(Plot().points([0, 1], [date(2020, 1, 1), DAY])))[0] == "2020"


@pytest.mark.parametrize(
    ("xs", "expected"),
    [
        ([2020, 2021, 2022], ["2020", "2021", "2022"]),
        ([2020.0, 2021.0], ["2020", "2021"]),
        ([1, 2, 3], ["1", "2", "3"]),
        ([1900, 2000], [str(year) for year in range(1900, 2001, 10)]),
    ],
)
def test_years_and_counts_have_whole_ticks(xs, expected):
    assert x_labels(wide(Plot().curve(xs, xs))) == expected


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Plot().curve([DAY], [1]).rule(x=2024), "cannot hold numbers too"),
        (lambda: Plot((0, 1)).dot((DAY, 1)), "cannot hold numbers too"),
        (lambda: Plot(x_log=True).curve([DAY], [1]), "log scale"),
        (lambda: Plot().curve([DAY, time(9)], [1, 2]), "both dates and times of day"),
        (lambda: Plot().curve([timedelta(1)]), "duration as a number"),
        (lambda: Plot().curve(np.array([1], "m8[ns]")), "duration as a number"),
        (lambda: Plot().ellipse((DAY, 1), 2, 1), "a length is a timedelta"),
        (lambda: Plot().curve(["2024-03-01"], [1]), "fromisoformat"),
    ],
)
def test_mistakes_fail_at_the_call(make, message):
    with pytest.raises(ValueError, match=message):
        make()
