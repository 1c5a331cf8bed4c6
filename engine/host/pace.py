"""Shares a playing simulation's time between stepping, drawing, and drawing its details."""

from time import perf_counter

# A simulation that cannot keep its rate still shows a frame about this often,
TURN_SECONDS = 0.045
# unless drawing is so slow that it would leave less than this for stepping.
LEAST_STEPPING_SECONDS = 0.02
# The share of the time that details get: little, because the browser then pays as much again,
DETAIL_SHARE = 0.25
# and less still where it would be taken from stepping.
DETAIL_SHARE_WHEN_BEHIND = 0.05
LONGEST_WAIT_SECONDS = 1.0


class Pace:
    def __init__(self) -> None:
        self.is_draft = self.is_behind = False
        self._began = self._details_due = 0.0
        self._whole_seconds = self._draft_seconds = 0.0

    def stepping_deadline(self) -> float:
        """Counted from the last drawing's start, to allow for it and for the trip to the page."""
        return max(self._began + TURN_SECONDS, perf_counter() + LEAST_STEPPING_SECONDS)

    def drawing_began(self, rate: float | None) -> None:
        """Decides `is_draft`. `rate` is None unless time alone brought this frame."""
        self._began = perf_counter()
        self.is_draft = rate is not None and self._began + 1 / rate < self._details_due

    def drawing_ended(self) -> None:
        now = perf_counter()
        if self.is_draft:
            self._draft_seconds = now - self._began
        else:
            self._whole_seconds = now - self._began
            details = self._whole_seconds - self._draft_seconds
            share = DETAIL_SHARE_WHEN_BEHIND if self.is_behind else DETAIL_SHARE
            self._details_due = now + min(details / share, LONGEST_WAIT_SECONDS)
