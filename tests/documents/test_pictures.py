from base64 import b64encode
from email.message import EmailMessage
from io import BytesIO

import pytest
from PIL import Image

from debate.documents import gallery
from debate.documents.kinds import read_here
from debate.documents.pictures import cleaned
from debate.errors import Refused
from tests.support import files

RED = files.picture("red")


def inline(data):
    return f"data:image/png;base64,{b64encode(data).decode()}"


def page(*pictures):
    return ("<html><p>Cards</p>" + "".join(f'<p><img src="{inline(data)}"></p>' for data in pictures)).encode()


def web_archive():
    message = EmailMessage()
    message.set_content('<html><p>Cards</p><img src="a1b2" alt="Wallet">', "html")
    message.add_related(RED, "image", "png", headers=["Content-Location: file:///C:/a1b2"])
    return message.as_bytes()


def drawn(color, y):
    return f"q 300 0 0 200 72 {y} cm BI /W 1 /H 1 /BPC 8 /CS /RGB /F /AHx ID {color}> EI Q\n"


def is_red(picture):
    red, green, blue = (opened := Image.open(BytesIO(picture.data))).getpixel((opened.width - 9, 9))
    return red > 240 and green + blue < 20


SOURCES = {
    "a page": lambda: f'<html><p>Cards</p><img src="{inline(RED)}" alt="Wallet">'.encode(),
    "a web archive": web_archive,
    "Markdown": lambda: f"Cards\n\n![Wallet]({inline(RED)})\n".encode(),
    "Google's Markdown": lambda: f"Cards\n\n![Wallet][image1]\n[image1]: <{inline(RED)}>".encode(),
    "zipped Markdown": lambda: files.zipped({"a/b.md": "Cards\n\n![Wallet](b%20c/d(1).png)", "a/b c/d(1).png": RED}),
    "a zipped page": lambda: files.zipped(
        {"a/b.html": "<html><p>Cards</p><img src=../c.png alt=Wallet>", "c.png": RED}
    ),
}


@pytest.mark.parametrize("source", SOURCES)
def test_a_picture_is_kept_and_named_at_its_place(source):
    document = read_here(SOURCES[source]())
    assert (document.text, document.left_out) == ("Cards\n\n[Picture 1: Wallet]\n", ())
    (picture,) = document.pictures
    assert (picture.number, picture.caption, picture.media_type, is_red(picture)) == (1, "Wallet", "image/jpeg", True)


def test_a_pdfs_mock_up_is_kept_and_its_logo_is_not():
    first = files.words_at(72, 520, "Above.") + files.words_at(72, 280, "Figure 1: Wallet") + drawn("FF0000", 300)
    document = read_here(files.pdf([drawn("0000FF", 560) + text for text in (first, "", "")]))
    assert document.text == "Above.\n\n[Picture 1: Figure 1: Wallet]\n\nFigure 1: Wallet\n"
    assert [is_red(picture) for picture in document.pictures] == [True]
    assert document.left_out[0].startswith("3 pictures were left out. Icons and repeated logos")


def test_a_zips_pictures_are_numbered_across_its_pages():
    export = {"a.html": page(RED), "b.html": page(files.picture("blue"), RED), "loose.png": files.picture("green")}
    text = read_here(files.zipped(export)).text
    assert text.split("\n\n") == [
        "Cards",
        "[Picture 1]",
        "Cards",
        "[Picture 2]",
        "[Picture 1]",
        "[Picture 3: loose.png]\n",
    ]


def test_what_she_cropped_away_in_word_is_not_sent():
    whole = Image.new("RGB", (400, 300), "blue")
    whole.paste("red", (0, 0, 200, 300))
    whole.save(file := BytesIO(), "PNG")
    document = files.blank_document()
    blip = document.add_picture(file)._inline.graphic.graphicData.pic.blipFill.blip
    blip.addnext(files.etree.Element(blip.tag.replace("blip", "srcRect"), r="50000"))
    (picture,) = read_here(files.saved(document)).pictures
    assert Image.open(BytesIO(picture.data)).size == (200, 300) and is_red(picture)


def test_every_picture_that_is_not_kept_is_counted_with_its_reason():
    logo, icon = files.picture("black", (300, 80)), files.picture("black", (32, 32))
    mock_ups = [files.picture((shade, 0, 0), (99, 99)) for shade in range(22)]
    document = read_here(page(logo, icon, b"<svg/>", RED[:-200], *mock_ups, logo) + b'<img src="elsewhere.png">')
    assert [picture.number for picture in document.pictures] == list(range(1, 21))
    assert document.text == "\n\n".join(["Cards", *(picture.mark for picture in document.pictures)]) + "\n"
    assert sorted(" ".join(note.split()[:8]) for note in document.left_out) == [
        "1 picture was left out. The file only",
        "2 pictures were left out. Charts, drawings and",
        "2 pictures were left out. Only the first",
        "3 pictures were left out. Icons and repeated",
    ]


def test_pictures_stop_at_their_total_size(monkeypatch):
    monkeypatch.setattr(gallery, "LARGEST_PICTURES", len(read_here(page(RED)).pictures[0].data) + 1)
    document = read_here(page(RED, files.picture("blue")))
    assert len(document.pictures) == 1
    assert document.left_out[0].startswith("1 picture was left out. Only the first")


def test_a_linked_picture_is_counted_and_never_opened(tmp_path):
    (path := tmp_path / "private.png").write_bytes(RED)
    text = f"![One]({path})\n\n<img src='{path.as_uri()}'>\n\n`![Code](a.png)`\n"
    document = read_here(text.encode())
    assert (document.text, document.pictures) == (text, ())
    assert document.left_out[0].startswith("2 pictures were left out. The file only links")


def test_an_attached_picture_is_upright_scaled_and_without_its_metadata():
    exif = Image.Exif()
    exif[274], exif[271] = 6, "Her camera"
    opened = Image.open(BytesIO(cleaned(files.picture(size=(3136, 1000), form="JPEG", exif=exif))))
    assert (opened.size, dict(opened.getexif())) == ((500, 1568), {})
    with pytest.raises(Refused, match="cannot be read"):
        cleaned(b"<svg/>")
