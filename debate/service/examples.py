"""What ships with the package to try: short specs, and rounds that a model wrote in advance."""

from importlib.resources import files

from debate.core.spec import title_of

_FOLDER = files("debate").joinpath("examples")


def specs() -> dict[str, str]:
    """By title."""
    texts = sorted(each.read_text("utf-8") for each in _FOLDER.joinpath("specs").iterdir())
    return {title_of(text): text for text in texts}
