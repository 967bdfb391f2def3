"""Refusals. Each message is written for the person who will read it."""


class Refused(Exception):
    """A request that was not carried out. Nothing was changed or spent."""


class NotFound(Refused):
    """No such thing, or somebody else's: the two must look alike."""

    def __init__(self, message: str = "That round is not in your history. It may have been deleted.") -> None:
        super().__init__(message)


class TooLarge(Refused):
    """Input past a stated size."""


class OverLimit(Refused):
    """A spending cap, or the limit on rounds that run at once."""


class Unavailable(Refused):
    """The database cannot be reached for now."""
