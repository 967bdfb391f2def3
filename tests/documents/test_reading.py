import quopri
import subprocess
import sys
import unicodedata

import pytest

from debate.documents import LARGEST_FILE, Comment, read_document, sandbox
from debate.documents.sandbox import OUR_FAULT, try_reading
from debate.errors import Refused, TooLarge
from tests.support import files
from tests.support.rounds import play

SPEC = """# Café vouchers

A voucher costs 5 € and doesn’t expire. The “résumé” screen must load fast.

- The limit per customer is TBD.
- Refunds are handled appropriately, etc.
"""
PAGE = "<html><body><h1>Café</h1><p>Vouchers expire.</p></body></html>"


def read_or_refuse(data):
    """As `read_document` would, without the time that its child process takes."""
    outcome = try_reading(data)
    if outcome.document is None:
        raise Refused(outcome.refusal)
    return outcome.document


def html(body):
    return read_or_refuse(f"<!doctype html>{body}".encode())


def test_word_keeps_its_structure_and_says_what_was_left_out():
    document = read_document(files.word_spec())
    assert document.kind == "word"
    assert document.text.split("\n\n") == [
        "# Gift cards",
        "Cards expire **after a while** and cannot be refunded.",
        "Balances show in the wallet and at checkout.",
        "Risks are boxed.",
        "Fraud checks come later.",
        "The caps are in Table 1",
        "## Steps",
        "1. Pick an amount.\n2. Pay by card.",
        "Receipts go by email.  \nThey have no prices.",
        "3. Send the card.\n- Works offline",
        "| Plan | Cap | Note |\n| --- | --- | --- |\n| Free | None |  |\n| Team | None | Per seat<br>Billed a\\|b |",
        "礼品卡在一年后过期。\n",
    ]
    assert [note.split(".")[0] for note in document.left_out] == [
        "1 picture was left out",
        "Tracked changes were read as if accepted",
        "Page headers and footers were left out",
    ]
    assert document.comments == (Comment("Sam", "Ask legal", "Cards expire"),)


def test_word_keeps_equations_readings_and_words_around_a_page_break():
    document = files.blank_document()
    files.add_xml(document, files.run("Fee: ") + "<m:oMath><m:r><m:t>x+2</m:t></m:r></m:oMath>")
    ruby = f"<w:ruby><w:rt>{files.run('きげん')}</w:rt><w:rubyBase>{files.run('期限')}</w:rubyBase></w:ruby>"
    files.add_xml(document, f"<w:r>{ruby}</w:r>{files.run('は一年')}")
    files.add_xml(document, files.run("one") + '<w:r><w:br w:type="page"/></w:r>' + files.run("two"))
    assert read_or_refuse(files.saved(document)).text.split() == ["Fee:", "x+2", "期限は一年", "one", "two"]


def test_pdf_lines_are_rejoined_and_running_headers_dropped():
    document = read_document(files.pdf_spec())
    assert document.text.split("\n\n") == [
        "# Gift cards",
        "A buyer picks an amount and the shop sends a well-known code, which the recipient can spend at checkout "
        "within a year.",
        "- No checkout fee\n- No refunds",
        "| Plan | Cap |\n| --- | --- |\n| Free | Ten cards a month |",
        "The balance of a card is shown in the wallet and on every receipt.",
        "Support can void a card.\n",
    ]
    assert "Page numbers, headers and footers were left out." in document.left_out


SCAN = "q 100 0 0 100 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"


def test_a_scanned_page_among_others_is_named():
    document = read_or_refuse(files.pdf([files.words_at(72, 700, "Cards expire."), SCAN]))
    assert "These pages are scans or pictures, with no text to read: 2." in document.left_out


@pytest.mark.parametrize(
    ("body", "markdown"),
    [
        (
            '<b style="font-weight:normal"><h2><span style="font-weight:700">Goals</span></h2><ul><li><p>One</p></li>'
            '<ul><li><p><span style="text-decoration:line-through">Two</span></p></li></ul></ul></b>',
            "## Goals\n\n- One\n\n  - ~~Two~~",
        ),
        (
            "".join(
                f"<p style='mso-list:l0 level{level} lfo1'><![if !supportLists]>"
                f"<span style='mso-list:Ignore'>{mark}<span>&nbsp;</span></span><![endif]>{text}<o:p></o:p></p>"
                for level, mark, text in ((1, "1.", "One"), (2, "o", "Inner"), (1, "2.", "Two"))
            ),
            "1. One\n   - Inner\n2. Two",
        ),
        (
            "<table><tr><td colspan=2>Plan<tr><td rowspan=2>Free<td>a<tr><td>b<td>extra</table>",
            "| Plan |  |  |\n| --- | --- | --- |\n| Free | a |  |\n|  | b | extra |",
        ),
        ("<table><tr><td><h1>Title</h1><p>Laid out</p></table>", "# Title\n\nLaid out"),
        ("<p>user_id\nis 2*3<script>alert(1)</script><!-- aside --></p>", "user_id is 2*3"),
        ("<ul><li><input type=checkbox checked>Done</ul>", "- [x] Done"),
        ("<details><summary>Why</summary>Because</details>", "Why\n\nBecause"),
    ],
    ids=["Google Docs", "Word's lists", "merged cells", "layout table", "no litter", "tasks", "toggles"],
)
def test_html_as_editors_write_it(body, markdown):
    assert html(body).text == markdown + "\n"


def test_confluences_word_export_is_read_as_the_web_page_that_it_is():
    export = (
        b'Message-ID: <1>\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\tboundary="cut"\r\n\r\n--cut\r\n'
        b"Content-Type: text/html; charset=UTF-8\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n"
        + quopri.encodestring(PAGE.replace("</p>", '<img src="flow.png"></p>').encode())
        + b"\r\n--cut--\r\n"
    )
    document = read_document(export)
    assert document.text == "# Café\n\nVouchers expire.\n"
    assert document.left_out[0].startswith("1 picture was left out.")


def test_each_subpage_follows_its_parent_in_natural_order():
    one, two = " " + "a" * 32, " " + "b" * 32
    names = [
        *(f"Top{one}", f"Top{one}/Step 2{one}", f"Top{one}/Step 2{one}/Zebra{one}", f"Top{one}/Step 2{two}"),
        *(f"Top{one}/Step 2{two}/Ant{one}", f"Top{one}/Step 10{one}", f"Top{one}/Step 10/Bee{one}", "Extras/Notes"),
    ]
    export = files.zipped({f"{name}.md": str(names.index(name)) for name in sorted(names, reverse=True)})
    assert read_or_refuse(export).text.split() == list("01234567")


def test_confluences_pages_come_in_the_order_of_its_index():
    index = '<html><a href="Scope_9.html">Scope</a> <a href="Docks_1.html">Docks</a></html>'
    export = {"S/Docks_1.html": "<html>Child</html>", "S/Scope_9.html": "<html>Parent</html>", "S/index.html": index}
    assert read_or_refuse(files.zipped(export)).text.split() == ["Scope", "Docks", "Parent", "Child"]


def test_a_note_about_a_zips_pages_names_them():
    page = "<html>Cards<iframe></iframe><img src=gone.png></html>"
    assert read_or_refuse(files.zipped({"a.html": page, "b.html": page})).left_out[::2] == (
        "2 pictures were left out. The file only links to such a picture, and links are never followed.",
        "In each of “a”, “b”: 1 embedded item was left out.",
    )


def test_notions_zip_gives_the_page_then_its_subpages_and_databases():
    code = "0123456789abcdef" * 2
    inner = {
        f"Cards/Caps {code}.csv": "Plan,Cap\n",
        f"Cards/Caps {code}_all.csv": "\ufeffPlan,Cap\nFree,10\n",
        f"Cards/Fraud {code}.html": PAGE,
        "Cards/flow.fig": b"",
        f"Cards {code}.md": "# Cards\n",
    }
    document = read_document(files.zipped({"Export-Part-1.zip": files.zipped(inner)}))
    assert (
        document.text
        == "# Cards\n\n## Caps\n\n| Plan | Cap |\n| --- | --- |\n| Free | 10 |\n\n# Café\n\nVouchers expire.\n"
    )
    assert "1 attached file was left out." in document.left_out


@pytest.mark.parametrize(
    "text", ["<!-- draft -->\n# Cards\r\n\xa0", '<p align="center">Logo</p>\n\n# Cards\n\n<br>', "PK"]
)
def test_markdown_is_left_exactly_as_it_is(text):
    assert read_document(text.encode()).text == text


def test_plain_text_loads_no_parser_and_starts_no_process():
    script = (
        "import sys; sys.addaudithook(lambda event, _: event == 'subprocess.Popen' and sys.exit('started'));"
        "from debate.documents import sandbox, read_document; read_document(b'Cards');"
        "print(*{'mammoth', 'bs4', 'lxml', 'pypdfium2', 'pdfplumber', 'css_inline', 'PIL'} & set(sys.modules), end='')"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout == b""


def test_a_spec_gets_the_same_review_however_it_was_saved(offline):
    def review(data):
        points = play(offline, read_document(data).text).observations
        plain = {0xA0: " ", ord("’"): "'", ord("“"): '"', ord("”"): '"'}
        quoted = ([unicodedata.normalize("NFC", q).translate(plain) for q in point.quotes] for point in points)
        return [(point.id, point.rule, point.severity, quotes) for point, quotes in zip(points, quoted, strict=True)]

    encodings = ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
    assert {read_document(SPEC.encode(encoding)).text for encoding in encodings} == {SPEC}
    typed = [
        SPEC.replace("\n", "\r\n"),
        SPEC.replace("\n", "\r"),
        SPEC.replace(" is ", "\xa0is\xa0").replace("load fast", "load\xa0fast"),
        SPEC.replace("’", "'").replace("“", '"').replace("”", '"'),
        unicodedata.normalize("NFD", SPEC),
    ]
    expected = review(SPEC.encode())
    assert len(expected) >= 2
    for data in [*(text.encode() for text in typed), typed[0].encode("utf-16"), typed[2].encode("cp1252")]:
        assert review(data) == expected, data


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("用户可以在购物车中修改商品数量，系统应当在三秒内显示订单的总价。", "gb18030"),
        ("ユーザーはカートの中で商品の数量を変更でき、合計金額がすぐに表示されます。", "cp932"),
        ("Пользователь может изменить количество товаров в корзине.", "cp1251"),
        ("Użytkownik może zmienić ilość towarów w koszyku i złożyć zamówienie.", "cp1250"),
        ("Kullanıcı sepetteki ürün sayısını değiştirebilir.", "cp1254"),
        ("It doesn’t expire, and costs £5.", "cp1252"),
        ("Without a byte order mark, this is a guess too.", "utf-16-le"),
    ],
)
def test_an_older_encoding_is_recognised_and_the_guess_is_owned_up_to(text, encoding):
    document = read_document(text.encode(encoding))
    assert document.text == text
    assert "was read as" in document.left_out[0]


def test_the_whole_file_decides_its_encoding():
    text = "Cards expire.\n" * 20_000 + SPEC
    assert read_document(text.encode()).text == text
    assert read_document(text.encode()).left_out == read_document(b"Cards expire.").left_out == ()
    assert "Windows-1252" in read_document(text.encode("cp1252")).left_out[0]


OFFICE_97 = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)
LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>/ID[<00><00>]"
REFUSALS = {
    "is empty": lambda: b"\xef\xbb\xbf \n",
    "old Office format.*save it as .docx": lambda: OFFICE_97,
    "locked with a password or": lambda: OFFICE_97 + "EncryptedPackage".encode("utf-16-le"),
    "Rich Text": lambda: b"{\\rtf1 Cards}",
    "is a picture": lambda: files.PICTURE,
    "not a document": lambda: bytes(range(256)) * 8,
    "limit of 20 MB": lambda: bytes(LARGEST_FILE + 1),
    "more than 500,000 characters": lambda: b"cards " * 100_000,
    "is damaged and": lambda: files.word_spec()[:3000],
}
PARSERS_REFUSALS = {
    "scan.*OCR": lambda: files.pdf([SCAN]),
    "PDF is locked": lambda: files.pdf([""], LOCK),
    "501 pages": lambda: files.pdf([""] * 501),
    "damaged": lambda: b"%PDF-1.7 and no more",
    "Excel": lambda: files.zipped({"xl/workbook.xml": ""}),
    "holds no document": lambda: files.zipped({"flow.png": files.PICTURE}),
    "unpacks to more than 100 MB": lambda: files.zipped({"a.md": bytes(101 * 1024 * 1024)}),
    "more than 2,000 others": lambda: files.zipped({f"{number}.md": "" for number in range(2_001)}),
    "packed more than 2 deep": lambda: files.zipped({"a.zip": files.zipped({"b.zip": files.zipped({"c.md": "C"})})}),
    "too large or complex": lambda: b"<html>" + b"<p>" * 150_001,
    "more than 500,000 char": lambda: b"<html>" + (b"<p>" + b"cards " * 2_000) * 1_000,
    "nested more than 200": lambda: b"<html>" + b"<div>" * 5_000 + b"Cards",
}


@pytest.mark.parametrize("message", [*REFUSALS, *PARSERS_REFUSALS])
def test_a_refusal_names_the_cause(message):
    read, build = (read_document, REFUSALS) if message in REFUSALS else (read_or_refuse, PARSERS_REFUSALS)
    with pytest.raises(Refused, match=message):
        read(build[message]())


def test_a_parser_that_takes_too_long_is_ended(monkeypatch):
    monkeypatch.setattr(sandbox, "MOST_SECONDS", 0.001)
    with pytest.raises(TooLarge, match="too large or complex"):
        read_document(PAGE.encode())


def test_a_word_file_cannot_make_the_reader_open_another_file(tmp_path):
    (secret := tmp_path / "other.txt").write_text("Somebody else's")
    parts = files.unzipped(files.word_spec())
    entity = f'?><!DOCTYPE d [<!ENTITY other SYSTEM "{secret.as_uri()}">]>'.encode()
    parts["word/document.xml"] = parts["word/document.xml"].replace(b"?>", entity, 1).replace(b"Steps", b"&other;")
    with pytest.raises(Refused, match="damaged"):
        read_or_refuse(files.zipped(parts))


def test_a_fault_in_a_reader_is_ours_and_its_place_is_logged_without_the_files_words(tmp_path, monkeypatch, caplog):
    (tmp_path / "css_inline.py").write_text("def inline(html): ...")  # As when a library drops an argument.
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(Refused) as refusal:
        read_document(b"<html><style>p { color: red }</style><p>Wombats</p></html>")
    assert str(refusal.value) == OUR_FAULT
    assert "TypeError" in caplog.text and "in to_markdown" in caplog.text and "Wombats" not in caplog.text
