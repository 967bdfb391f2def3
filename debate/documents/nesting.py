"""How deep a list item is. Editors often store a sub-list as a list of its own that is only set further in."""

from typing import NamedTuple

_LEAST_STEP = 7
"""In points. Items that differ by less look aligned."""


class ListItem(NamedTuple):
    list_id: str
    level: int
    """Within its own list."""
    indent: float | None
    """Of its bullet or number, in points, if the file says."""
    numbered: bool = False

    def is_under(self, other: "ListItem") -> bool:
        by_level = self.list_id == other.list_id and (self.level != other.level or self.numbered)
        if by_level or self.indent is None or other.indent is None or abs(self.indent - other.indent) < _LEAST_STEP:
            return self.level > other.level
        return self.indent > other.indent


def nested(path: list[ListItem], item: ListItem) -> list[ListItem]:
    """Return the item after those that it stands under, given the same path for the item before it."""
    while path and not item.is_under(path[-1]):
        path = path[:-1]
    return [*path[:8], item]
