"""A log on a clock: what of it has happened by a given moment."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from debate.core.events import Entry, RoundEnded, TextAdded, TurnEnded, TurnStarted

_LONGEST_SILENCE = 5.0
_LONGEST_BREAK = 1.0


class Playback:
    """Keeps the log's own pace, but for long silences and the time that a person took."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self._times = [0.0]
        ends = [entry.sequence for entry in entries if isinstance(entry.event, RoundEnded)]
        speaking: set[str] = set()
        for before, entry in pairwise(entries):
            if isinstance(before.event, TurnStarted) and not before.event.aside:
                speaking.add(before.event.seat.key)
            elif isinstance(before.event, TurnEnded):
                speaking.discard(before.event.key)
            longest = _LONGEST_SILENCE if speaking else _LONGEST_BREAK
            if ends and entry.sequence > ends[-1]:
                longest = 0  # What she did afterwards is there at once.
            self._times.append(self._times[-1] + min(max((entry.at - before.at).total_seconds(), 0), longest))

    @property
    def seconds(self) -> float:
        return self._times[-1]

    def until(self, moment: float, after: int = 0) -> Sequence[Entry]:
        """Those entries up to `moment` whose sequence number is beyond `after`."""
        first = bisect_right(self._entries, after, key=lambda entry: entry.sequence)
        return self._entries[first : bisect_right(self._times, moment)]

    def next_change(self, moment: float) -> float:
        """When there is next more than streamed text to show."""
        later = range(bisect_right(self._times, moment), len(self._times))
        changes = (self._times[at] for at in later if not isinstance(self._entries[at].event, TextAdded))
        return next(changes, self.seconds)
