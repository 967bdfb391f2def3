"""The reference image and the sketch, made fit to send."""

from io import BytesIO

from debate.core.briefs import Image
from debate.errors import Refused, TooLarge

NAMES = {"reference": "reference image", "sketch": "sketch"}
_MOST_BYTES, _MOST_PIXELS = 20 * 2**20, 50_000_000
_LONGEST_SIDE = 1568  # Claude scales anything larger down to about this.


def cleaned(name: str, data: bytes) -> bytes:
    """Upright, no larger than a model can use, and without the place and camera that a photo records."""
    from PIL import Image as Picture  # Every other job starts faster without it.
    from PIL import ImageOps

    too_large = TooLarge(f"The {NAMES[name]} is over 20 MB or 50 megapixels. Use a smaller one.")
    if len(data) > _MOST_BYTES:
        raise too_large
    try:
        with Picture.open(BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP")) as opened:
            if opened.width * opened.height > _MOST_PIXELS:
                raise too_large
            opened.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
            upright = ImageOps.exif_transpose(opened).convert("RGBA")
    except Picture.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise Refused(f"The {NAMES[name]} cannot be read. Use a PNG, JPEG, GIF or WebP picture.") from None
    flat, buffer = Picture.new("RGB", upright.size, "white"), BytesIO()
    flat.paste(upright, mask=upright)
    flat.save(buffer, "PNG" if name == "sketch" else "JPEG", quality=88)
    return buffer.getvalue()


def as_image(name: str, data: bytes) -> Image:
    return Image("image/png" if name == "sketch" else "image/jpeg", data)
