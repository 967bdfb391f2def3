"""HTML from Jinja templates. Whatever is not `Markup` is escaped."""

import re
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from markupsafe import Markup

if TYPE_CHECKING:
    from jinja2 import Environment

_BREAK_BETWEEN_TAGS = re.compile(r"(?<=[>}])\s*\n\s*(?=[<{])")


def render(name: str, /, **values: object) -> Markup:
    """`name` is the template's path inside the package, such as `ui/history/specs.html`."""
    return Markup(_environment().get_template(name).render(values))


def with_breaks(text: str) -> Markup:
    """The text, escaped, with a `<br>` for each line break. Templates have it as a filter."""
    return Markup("<br>").join(text.split("\n"))


def _source(name: str) -> str:
    """On the page, a line break between two tags is dropped: it would show as a space, or be patched as a node."""
    source = files("debate").joinpath(name).read_text("utf-8")
    if not name.startswith("ui/"):
        return source
    # The breaks move into a comment, so that an error still names the right line.
    return _BREAK_BETWEEN_TAGS.sub(r"{# \g<0> #}", source.rstrip())


@cache
def _environment() -> "Environment":
    import jinja2  # Late: most commands draw no HTML.

    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_source),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["with_breaks"] = with_breaks
    return environment
