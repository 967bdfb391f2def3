"""The rounds that this process has folded lately, so that a click reads only what is new in a log."""

import threading
from collections import OrderedDict
from itertools import count
from typing import NamedTuple

from debate.core.round import Round

_MOST_ROUNDS = 128


class _Kept(NamedTuple):
    created: float
    """Of its row. A deleted round's id can be used again."""
    round: Round
    version: int


class Folded:
    """Holds only what has been committed."""

    def __init__(self) -> None:
        self._kept: OrderedDict[str, _Kept] = OrderedDict()
        self._lock, self._versions = threading.Lock(), count(1)

    def get(self, round_id: str, created: float) -> Round | None:
        kept = self._kept.get(round_id)
        return kept.round if kept and kept.created == created else None

    def version(self, round_id: str) -> int:
        """Changes whenever this process writes to the round, its leases included."""
        kept = self._kept.get(round_id)
        return kept.version if kept else 0

    def put(self, created: float, round_: Round) -> None:
        with self._lock:
            newest = max(round_, self.get(round_.id, created) or round_, key=lambda version: version.sequence)
            self._kept[round_.id] = _Kept(created, newest, next(self._versions))
            self._kept.move_to_end(round_.id)
            if len(self._kept) > _MOST_ROUNDS:
                self._kept.popitem(last=False)

    def forget(self, round_id: str) -> None:
        with self._lock:
            self._kept.pop(round_id, None)
