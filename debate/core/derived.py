"""Documents that are made from the spec: its tests, and its clean copy. Each records the text that it came from."""

from typing import Literal

from debate.core.related import Citation
from debate.core.value import Value

Size = Literal["S", "M", "L", "XL"]


class Story(Value):
    id: str
    title: str
    text: str = ""
    situations: tuple[str, ...] = ()
    """What its tests are to cover."""
    tested: bool = False
    size: Size | None = None
    why_size: str = ""
    depends_on: tuple[str, ...] = ()


class Test(Value):
    """A situation. Either its `quotes` and `cited` passages give its outcome, or her decision on its `point` does."""

    id: str
    story: str
    given: str
    when: str
    then: str
    quotes: tuple[str, ...] = ()
    cited: tuple[Citation, ...] = ()
    point: str = ""
    key: bool = False
    """One of the few that the clean copy lists."""


class Drive(Value):
    text: str = ""
    """The spec as it was last tested."""
    stock: str = ""
    stories: tuple[Story, ...] = ()
    tests: tuple[Test, ...] = ()
    answered_at_first: int = 0

    @property
    def whole(self) -> bool:
        return bool(self.stories) and all(story.tested for story in self.stories)


class CleanCopy(Value):
    text: str
    """Markdown, in which a line ends with the decisions that it carries out, such as `{QA-2}`."""
    source: str
    """The spec that it was written from, or last checked against."""
    decisions: dict[str, str]
    """What she had decided by then."""
    checked: bool = False
    doubts: tuple[str, ...] = ()
    """What the check found and could not repair."""
    last_id: int = 0
    """No requirement's number is given out twice."""
