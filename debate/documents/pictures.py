"""A picture made fit to send to a model."""

from io import BytesIO

from debate.documents.document import LARGEST_FILE
from debate.errors import Refused, TooLarge

FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")
LONGEST_SIDE = 1568  # Claude scales anything larger down to about this.
_MOST_PIXELS = 50_000_000

Crop = tuple[float, float, float, float]
"""The share that is cut from the left, top, right and bottom."""
WHOLE: Crop = (0, 0, 0, 0)


def cleaned(data: bytes, name: str = "picture", form: str = "JPEG", crop: Crop = WHOLE) -> bytes:
    """Upright, no larger than a model can use, and without the place and camera that a photo records."""
    from PIL import Image, ImageOps  # A review of plain text starts faster without it.

    too_large = TooLarge(f"The {name} is over 20 MB or 50 megapixels. Use a smaller one.")
    if len(data) > LARGEST_FILE:
        raise too_large
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as opened:
            if opened.width * opened.height > _MOST_PIXELS:
                raise too_large
            left, top, right, bottom = (round(share * side) for share, side in zip(crop, opened.size * 2, strict=True))
            shown = opened.crop((left, top, opened.width - right, opened.height - bottom)) if any(crop) else opened
            shown.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(shown).convert("RGBA")
        flat, buffer = Image.new("RGB", upright.size, "white"), BytesIO()
        flat.paste(upright, mask=upright)
        flat.save(buffer, form, quality=88)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise Refused(f"The {name} cannot be read. Use a PNG, JPEG, GIF or WebP picture.") from None
    return buffer.getvalue()
