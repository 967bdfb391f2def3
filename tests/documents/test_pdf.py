"""The letters are Courier at 10 points, so each is 6 points wide."""

import re

import pytest

from debate.documents import Comment
from debate.documents.kinds import read_here
from tests.support.files import pdf, words_at

LONG = "A buyer picks an amount and the shop sends a code by"


def across(y, left=72, right=372):
    return f"{left} {y} m {right} {y} l S\n"


def down(top, bottom):
    return "".join(f"{x} {top} m {x} {bottom} l S\n" for x in (72, 172, 372))


def row(y, first, second):
    return words_at(76, y, first) + words_at(176, y, second)


def over(left, right, y=700):
    low, high = y - 2, y + 9
    return f"/Rect[{left} {low} {right} {high}]/QuadPoints[{left} {high} {right} {high} {left} {low} {right} {low}]"


PAGES = {
    "a footnote's mark": (
        words_at(72, 700, "It is $20") + words_at(126, 704, "1", 6) + words_at(130, 700, " for each."),
        "It is $20<sup>1</sup> for each.",
    ),
    "an index": (words_at(72, 700, "Less CO") + words_at(114, 698, "2", 6), "Less CO<sub>2</sub>"),
    "struck, not underlined": (
        words_at(72, 700, "Pay 50 20 now") + across(703, 96, 108) + across(698.5, 114, 126),
        "Pay ~~50~~ 20 now",
    ),
    "struck by a thin box": (words_at(72, 700, "Pay 50 20") + "96 702.5 12 0.6 re f\n", "Pay ~~50~~ 20"),
    "a small bullet": (
        words_at(72, 700, "•", 7) + words_at(84, 700, LONG) + words_at(84, 688, "email."),
        f"- {LONG} email.",
    ),
    "a nested list": (
        words_at(72, 700, "• Not now") + words_at(96, 688, "• Refunds") + words_at(72, 676, "• Prices"),
        "- Not now\n  - Refunds\n- Prices",
    ),
    "a drawn bullet": (words_at(72, 700, LONG) + "74 689 4 4 re f " + words_at(84, 688, "post"), f"{LONG}\n\n- post"),
    "a drop cap": (words_at(72, 688, "C", 28) + words_at(89, 700, "ards expire soon."), "Cards expire soon."),
    "literal marks": (words_at(72, 700, "# of cards is a*b*2."), "\\# of cards is a\\*b\\*2."),
    "white on a dark box": ("0 g 70 695 99 15 re f 1 g " + words_at(72, 700, "Plan"), "Plan"),
    "merged rows": (
        "".join([down(720, 660), *map(across, (720, 700, 660)), across(680, 172), row(706, "Area", "Story")])
        + row(686, "Pay", "By card")
        + row(666, "", "In cash"),
        "| Area | Story |\n| --- | --- |\n| Pay | By card |\n|  | In cash |",
    ),
}


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_read_as_it_shows(name):
    page, markdown = PAGES[name]
    assert read_here(pdf([page])).text == markdown + "\n"


@pytest.mark.parametrize("ruled", [True, False])
def test_a_row_that_crosses_a_page_is_one_row(ruled):
    first = (
        down(120, 80) + across(120) + across(100) + across(80) * ruled + row(106, "ID", "Rule") + row(86, "1", "Cards")
    )
    second = (
        down(720, 680) + across(720) * ruled + across(700) + across(680) + row(706, "", "expire.") + row(686, "2", "No")
    )
    document = read_here(pdf([first, second]))
    assert document.text == "| ID | Rule |\n| --- | --- |\n| 1 | Cards expire. |\n| 2 | No |\n"
    assert document.left_out[0].endswith("check its first row, on these pages: 2.")


@pytest.mark.parametrize(
    ("page", "doubt"),
    [
        (row(700, "Free plan", "10") + row(688, "Team plan", "50"), "a table without lines"),
        (words_at(72, 700, "Paid") + "72 600 m 200 690 l S", "drawn diagram"),
        (words_at(90, 700, "Paid") + "72 698 10 10 re S", "tick boxes"),
        (f"BT /F1 10 Tf 0 1 -1 0 99 99 Tm ({LONG}) Tj ET", "sideways"),
    ],
)
def test_a_doubtful_page_is_named(page, doubt):
    note = read_here(pdf([words_at(72, 500, LONG), page])).left_out[0]
    assert doubt in note and note.endswith("pages: 2.")


@pytest.mark.parametrize("hiding", ["1 g", "3 Tr"])
def test_text_that_does_not_show_is_left_out_and_quoted(hiding):
    document = read_here(pdf([f"{words_at(72, 700, 'Cards cost 2.')} {hiding} {words_at(72, 680, 'All free')}"]))
    assert document.text == "Cards cost 2.\n"
    assert "“All free”" in document.left_out[0]


def test_a_forms_values_stand_beside_their_labels():
    page = words_at(72, 700, "Limit:") + words_at(90, 670, "Refunds") + words_at(72, 640, "Keep for")
    fields = [
        "/Subtype/Widget/FT/Tx/T(a)/V(3 cards)/Rect[120 696 200 712]",
        "/Subtype/Widget/FT/Btn/T(b)/V/Yes/AS/Yes/AP<</N<</Yes 5 0 R>>>>/Rect[72 668 84 680]",
        "/Subtype/Widget/FT/Ch/Ff 131072/T(c)/Opt[[(s)(30 days)][(l)(90 days)]]/V(l)/Rect[130 636 200 652]",
    ]
    assert read_here(pdf([page], annotations=fields)).text == "Limit: 3 cards\n\n[x] Refunds\n\nKeep for 90 days\n"


def test_open_comments_keep_their_author_replies_and_words():
    page = words_at(72, 700, "Cards cost 2 euros.") + words_at(72, 600, "Codes last 5 days.")
    notes = [
        f"/Subtype/Highlight/T(Sam)/Contents(Finance says 3.){over(138, 180)}",
        "/Subtype/Text/T(Lee)/Contents(Agreed.)/IRT 100 0 R/Rect[0 0 9 9]",
        "/Subtype/Text/Contents(Too short?)/Rect[300 595 320 615]",
        "/Subtype/Text/T(Sam)/Contents(Typo)/Rect[300 695 320 715]",
        "/Subtype/Text/T(Lee)/Contents(Completed set by Lee)/State(Completed)/IRT 103 0 R/Rect[0 0 9 9]",
        f"/Subtype/StrikeOut{over(138, 144, 600)}",
    ]
    document = read_here(pdf([page], annotations=notes))
    assert document.comments == (
        Comment("Sam", "Finance says 3.\n\nLee: Agreed.", "2 euros"),
        Comment("A colleague", "Too short?", "Codes last ~~5~~ days."),
    )
    assert "1 resolved comment was left out." in document.left_out


def test_a_sub_list_in_a_cell_is_indented():
    page = down(720, 660) + "".join(map(across, (720, 700, 660))) + row(706, "Who", "May") + row(686, "Guest", "• Not")
    assert read_here(pdf([page + words_at(194, 674, "• Pay")])).text.endswith("| • Not<br>\xa0\xa0• Pay |\n")


@pytest.mark.parametrize(
    ("lines", "link", "text"),
    [
        (["See https://a.example/fi", "LE", "name. Then pay."], "https://a.example/fiLEname", "{}. Then pay."),
        (["See https://a.example/gift-", "cards now."], "https://a.example/gift-cards", "{} now."),
        (["See https://a.example/gift-", "cards now."], "https://a.example/giftcards", "{} now."),
        (["See https://a.example/cards/", "and pay."], "https://a.example/cards/", "{} and pay."),
        (["See https://a.example/cards", "and/or pay."], "https://a.example/cards", "{} and/or pay."),
        (["See https://a.example/ca", "rds?id=4 now."], "", "https://a.example/cards?id=4 now."),
        (["See https://a.example/cards", "and pay."], "", "https://a.example/cards and pay."),
    ],
)
def test_a_wrapped_address_is_whole(lines, link, text):
    page = "".join(words_at(72, 700 - 12 * at, line) for at, line in enumerate(lines))
    links = [f"/Subtype/Link/A<</S/URI/URI({link})>>{over(96, 240)}"] if link else []
    assert read_here(pdf([page], annotations=links)).text == f"See {text.format(link)}\n"


@pytest.mark.parametrize("pages", [1, 3])
@pytest.mark.parametrize(
    "pen",
    ["/F1 60 Tf .7 .7 -.7 .7", "/F1 30 Tf .87 -.5 .5 .87", ".8 g /F1 9 Tf .7 .7 -.7 .7", ".8 g /F1 70 Tf 1 0 0 1"],
)
def test_a_watermark_is_left_out_and_quoted(pen, pages):
    mark = f"q BT {pen} 150 400 Tm (DO NOT COPY) Tj ET Q\n"
    first = words_at(72, 700, "Gift cards", 40) + mark + words_at(72, 660, LONG)
    document = read_here(pdf([first, *[mark] * (pages - 1)]))
    assert document.text == f"# Gift cards\n\n{LONG}\n"
    assert document.left_out[0].endswith("watermark and left out: “DO NOT COPY”.")


def test_a_large_bright_title_is_no_watermark():
    page = f"q 1 .7 0 rg {words_at(72, 700, 'Cards', 40)} Q {words_at(72, 660, LONG)}"
    assert read_here(pdf([page])).text.startswith("# Cards")


def test_a_small_slanted_label_is_no_watermark():
    assert "March" in read_here(pdf([words_at(72, 700, LONG) + "BT /F1 9 Tf .7 .7 -.7 .7 99 99 Tm (March) Tj ET"])).text


@pytest.mark.parametrize("names_typed_sign", [True, False])
@pytest.mark.parametrize("alphabet", ["אבגד", "ابجد"])
@pytest.mark.parametrize(
    "typed",
    [
        "AB (CD AB) DC.",
        "AB [CD], DC {BA}",
        "(AB) CD(A) BC > DA",
        "AB (CD\nDC) BA",
        "AB (5) CD",
        "AB (x) CD DA",
        "AB (an id) CD DA BC",
        "AB CD id (DA) BC",
        "AB CD DA (id).",
    ],
)
def test_brackets_in_right_to_left_text_are_as_typed(typed, alphabet, names_typed_sign):
    drawn = typed if names_typed_sign else typed.translate(str.maketrans("()[]{}<>", ")(][}{><"))
    lines = (
        re.sub("[a-z]+(?: [a-z]+)*", lambda run: run[0][::-1], line[::-1]).encode().hex() for line in drawn.split("\n")
    )
    page = "".join(f"BT /F1 10 Tf 72 {700 - 12 * at} Td <{line}> Tj ET\n" for at, line in enumerate(lines))
    names = "".join(f"/uni{ord(letter):04X}" for letter in alphabet)
    file = pdf([page]).replace(b"/WinAnsiEncoding", f"<</Differences[65{names}]>>".encode())
    assert read_here(file).text.split() == typed.translate(str.maketrans("ABCD", alphabet)).split()
