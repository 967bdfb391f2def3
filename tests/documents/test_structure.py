"""Tables and lists within others keep their shape, on the way in and in the tracked Word file."""

import pytest

from debate.core.edits import apply_edits
from debate.core.spec import title_of
from debate.documents.kinds import read_here
from debate.exports.word import tracked_word_file
from tests.support.files import blank_document, edit, run, saved, settled, word_file

IN = "\xa0\xa0"
SPEC = f"""\
| Role | May | Limit |
| --- | --- | --- |
| Clerk | By amount:<br>Small ¦ Refund ¦ Alone<br>Large ¦  ¦ Ask first ¶ Log it |  |
| Guest |  | - Never<br>{IN}- Void cards<br>{IN}- See codes<br>- Browse |
| Owner | Anything | None |
"""


def matrix():
    document = blank_document()
    outer = document.add_table(0, 3)
    for row in (
        ("Role", "May", "Limit"),
        ("Clerk", "By amount:", ""),
        ("Guest", "", ""),
        ("Owner", "Anything", "None"),
    ):
        for cell, text in zip(outer.add_row().cells, row, strict=True):
            cell.text = text
    inner = outer.cell(1, 1).add_table(2, 3)
    for at, text in enumerate(("Small", "Refund", "Alone", "Large", "", "Ask first")):
        inner.cell(*divmod(at, 3)).text = text
    inner.cell(1, 2).add_paragraph("Log it")
    for text, level in (("Never", ""), ("Void cards", " 2"), ("See codes", " 2"), ("Browse", "")):
        outer.cell(2, 2).add_paragraph(text, f"List Bullet{level}")
    return saved(document)


def test_a_word_table_keeps_its_grid_around_an_inner_table_and_a_sub_list():
    assert read_here(matrix()).text == SPEC


@pytest.mark.parametrize("hers", [True, False])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Refund", "Refund or void"),
        ("Log it", "Log it at once"),
        ("Large ¦  ¦", "Large ¦ Hold ¦"),
        ("Alone<br>", "Alone<br>Medium ¦ Swap ¦ In pairs<br>"),
        ("<br>Large ¦  ¦ Ask first ¶ Log it", ""),
        ("Log it |  |", "Log it | Ten a day |"),
        (SPEC.splitlines(keepends=True)[2], ""),
        ("| Guest", "| Temp | Nothing | None |\n| Guest"),
        ("Void cards", "Void any cards"),
        ("See codes", f"See codes<br>{IN}- Export"),
        (f"<br>{IN}- See codes", ""),
        (f"{IN}- See codes", "- See codes"),
    ],
)
def test_a_change_within_a_cell_is_tracked(before, after, hers):
    edits = [edit(SPEC, before, after)]
    file = tracked_word_file(SPEC, edits, [], matrix() if hers else None)
    assert file.notes == ()
    for accept, wanted in ((True, apply_edits(SPEC, edits)), (False, SPEC)):
        assert read_here(settled(file.data, accept)).text.replace("**", "") == wanted


def grid(*rows):
    return f"<table>{''.join('<tr><td>' + '<td>'.join(row) for row in rows)}</table>"


def words_item(list_id, margin, label, text):
    style = f"margin-left:{margin};text-indent:-.25in;mso-list:{list_id} level1 lfo1"
    return f"<p style='{style}'><span style='mso-list:Ignore'>{label}</span>{text}</p>"


@pytest.mark.parametrize(
    ("body", "ending"),
    [
        (grid("AB", ["", grid("cd", ["e", grid("fg")])]), "|  | c ¦ d<br>e ¦ f ¦¦ g |"),
        (grid(["Menu", grid("AB", "cd")]), "Menu\n\n| A | B |\n| --- | --- |\n| c | d |"),
        (grid("AB", ["c", "<ol><li>No<ul><li>Cash</ul><li>Yes</ol>"]), f"| 1. No<br>{IN}\xa0- Cash<br>2. Yes |"),
        (
            words_item("l0", ".5in", "1.", "No")
            + words_item("l1", "72.0pt", "a)", "Cash")
            + words_item("l0", ".5in", "2.", "Yes"),
            "1. No\n   - a) Cash\n2. Yes",
        ),
    ],
)
def test_html_keeps_what_stands_within_what(body, ending):
    assert read_here(f"<!doctype html>{body}".encode()).text.endswith(ending + "\n")


@pytest.mark.parametrize(
    ("listed", "own", "nested"),
    [
        ('w:left="1080"', "", True),
        ('w:start="1080"', "", True),
        ('w:left="720"', 'w:left="1440"', True),
        ('w:left="1440"', 'w:left="720"', False),
        ('w:left="760"', "", False),
        ('w:left="1440" w:hanging="720"', "", False),
    ],
)
def test_a_separate_word_list_is_a_sub_list_when_its_labels_are_set_further_in(listed, own, nested):
    def scheme(id_, form, indent):
        level = f'<w:numFmt w:val="{form}"/><w:lvlText w:val="%1."/><w:pPr><w:ind {indent}/></w:pPr>'
        return (
            f'<w:abstractNum w:abstractNumId="{id_}"><w:lvl w:ilvl="0">{level}</w:lvl></w:abstractNum>'
            f'<w:num w:numId="{id_}"><w:abstractNumId w:val="{id_}"/></w:num>'
        )

    def item(id_, text, indent=""):
        return f'<w:pPr><w:numPr><w:numId w:val="{id_}"/></w:numPr><w:ind {indent}/></w:pPr>{run(text)}'

    numbering = scheme(1, "decimal", 'w:left="720"') + scheme(2, "bullet", listed)
    file = word_file(item(1, "Not now"), item(2, "Cash", own), item(1, "Cards"), numbering=numbering)
    assert read_here(file).text == f"1. Not now\n{'   ' if nested else ''}- Cash\n2. Cards\n"


@pytest.mark.parametrize(
    ("spec", "title"),
    [
        ("---\nowner: Sam\ntitle: Gift cards # draft\n---\n## Goals", "Gift cards"),
        ('\ufeff---\r\nTitle: "Cards: the \\"big\\" one"\r\n...\r\n# Goals', 'Cards: the "big" one'),
        ("---\ntitle: >-\n  Gift\n  cards\nowner: Sam\n---\n", "Gift cards"),
        ("+++\ntitle = 'Gift cards'\n+++\nText", "Gift cards"),
        ("---\n# settings\nseo:\n  title: Buy now\ntitle:\n---\n# Gift cards", "Gift cards"),
        ("---\n\n# Gift cards\n\nText\n\n---\n", "Gift cards"),
        ("---\n# Gift cards\n\nOwner: Sam\n\nCards are sold in shops.\n\n---\n## Goals", "Gift cards"),
        ("~~~sh\n# install\n~~~\n\nGift cards\n==========", "Gift cards"),
        ("Gift cards\n\n```yaml\n# limits\n```", "Gift cards"),
        ("<!--\n# Template\n-->\n# Gift cards", "Gift cards"),
        ("```markdown\n# Gift cards\nText\n```", "Gift cards"),
        ("---\n", "Untitled spec"),
    ],
)
def test_the_title_is_never_a_comment_or_a_setting(spec, title):
    assert title_of(spec) == title
