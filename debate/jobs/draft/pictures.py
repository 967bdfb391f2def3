"""The reference image and the sketch, made fit to send."""

from debate.core.briefs import Image
from debate.documents import pictures

NAMES = {"reference": "reference image", "sketch": "sketch"}


def cleaned(name: str, data: bytes) -> bytes:
    return pictures.cleaned(data, NAMES[name], "PNG" if name == "sketch" else "JPEG")


def as_image(name: str, data: bytes) -> Image:
    return Image("image/png" if name == "sketch" else "image/jpeg", data)
