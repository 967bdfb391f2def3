import io
import random

import docx
import pytest

from debate.core.edits import Edit, apply_edits
from debate.documents.kinds import read_here
from debate.exports.word import tracked_word_file
from tests.support.files import comments, edit, point, settled, unzipped, word_spec

ORIGINAL = word_spec()
SPEC = read_here(ORIGINAL).text
OURS = '[@w:author="Spec Debate"]'


def text(data, accept):
    return read_here(settled(data, accept)).text


def found(file, path):
    return docx.Document(io.BytesIO(file.data)).element.xpath(path)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("cannot be refunded", "can be refunded for 14 days"),
        ("Cards expire", "Unused cards expire"),
        ("the wallet and", "the wallet, on receipts and"),
        ("wallet and at", "app or at"),
        ("come later", "run on purchase"),
        ("Table 1", "Table 1 below."),
        ("## Steps", "## Steps\n\nThese are in order.\n\n## More steps"),
        ("# Gift cards", "Draft\n\n# Gift cards"),
        ("- Works offline", "- Works offline\n- Syncs later\n- Warns first"),
        ("Risks are boxed.\n\n", ""),
        ("Receipts go by email.  \n", ""),
        ("Receipts go by email.  \n", "Receipts go by email.  \nOne.  \nTwo.  \n"),
        ("| Team | None |", "| Team | 500 |"),
        ("| Free | None |  |", "| Free | None | Trial only |"),
        ("| Free | None |  |\n", ""),
        ("| Free | None |  |", "| Free | None |  |\n| Plus | 50 | New |\n| Max | 90 |  |"),
        ("| Team | None |", "| Team | None<br>Ask sales |"),
        ("- Works offline", "- Works offline\n\n| **Who** | **May** |\n| --- | --- |\n| Admin | Void |"),
        ("一年后过期。", "两年后过期。\n\n## Decisions\n\n- 不可退款。"),
        ("\n\n礼品卡在一年后过期。", ""),
    ],
)
def test_accepting_gives_the_revised_spec_and_rejecting_gives_hers(before, after):
    edits = [edit(SPEC, before, after)]
    file = tracked_word_file(SPEC, edits, [point(before)], ORIGINAL)
    assert file.notes == ()
    assert text(file.data, accept=False) == SPEC
    assert text(file.data, accept=True) == apply_edits(SPEC, edits)


def test_word_numbers_a_new_step_by_itself():
    edits = [edit(SPEC, "2. Pay by card.", "2. Write a note.\n3. Pay by card."), edit(SPEC, "3. Send", "4. Send")]
    file = tracked_word_file(SPEC, edits, [], ORIGINAL)
    assert text(file.data, accept=True) == apply_edits(SPEC, edits)
    assert found(file, f"//w:ins{OURS}//w:t/text()") == ["Write a note."]


def test_only_the_changed_words_are_marked_and_the_rest_of_her_file_is_intact():
    file = tracked_word_file(SPEC, [edit(SPEC, "a while", "a year")], [point("cannot be refunded")], ORIGINAL)
    assert found(file, f"//w:del{OURS}//w:delText/text()") == ["while"]
    assert found(file, f"//w:ins{OURS}/w:r[w:rPr/w:b]/w:t/text()") == ["year"]
    assert found(file, '//*[@w:author="Sam"]//text()') == ["in the wallet and at checkout", "nowhere"]
    assert comments(file.data) == [
        ("Cards expire ", "Sam", "Ask legal"),
        ("cannot be refunded", "QA Engineer", "QA-1 (major): No limit\nIt matters."),
    ]
    hers, ours = unzipped(ORIGINAL), unzipped(file.data)
    assert {name for name in hers if hers[name] != ours[name]} == {"word/document.xml", "word/comments.xml"}


def test_a_change_that_cannot_be_placed_becomes_a_comment_and_she_is_told():
    spec = SPEC.replace("## Steps", "Codes have sixteen digits.\n\n## Steps")
    edits = [edit(spec, "sixteen", "twelve"), edit(spec, "Table 1", "Table 2"), edit(spec, "offline", "online")]
    file = tracked_word_file(spec, edits, [point("Codes have sixteen digits")], ORIGINAL)
    assert text(file.data, accept=True) == SPEC.replace("offline", "online")
    told, written = "\n".join(file.notes), "\n".join(comment for _, _, comment in comments(file.data))
    for words in ("with “Codes have twelve digits.”", "with “The caps are in Table 2”"):
        assert words in told
        assert words in written
    assert "The passage of QA-1 is not in your file" in told
    assert "About: “Codes have sixteen digits”" in written


def test_a_paragraph_added_here_is_not_mistaken_for_its_twin_in_the_file():
    spec = SPEC.replace("2. Pay by card.", "2. Pay by cash card.\n3. Pay by card.")
    file = tracked_word_file(spec, [edit(spec, "Pay by cash", "Never pay by cash")], [], ORIGINAL)
    assert text(file.data, accept=True) == SPEC
    assert "Never pay by cash" in file.notes[0]


MARKDOWN = """# Plan

Users **must** see [help](https://example.com/a).

- One
- Two

1. First
2. Next

| A | B |
| --- | --- |
| x | y |
"""


def test_other_sources_get_a_new_file_with_the_same_marks():
    edits = [edit(MARKDOWN, "Users", "Admins"), edit(MARKDOWN, "1. First\n2. Next", "1. First\n2. Then\n3. Next")]
    file = tracked_word_file(MARKDOWN, edits, [point("Two", title="Odd \x01 <b>", text="")], None)
    document = docx.Document(io.BytesIO(file.data))
    assert [paragraph.style.name for paragraph in document.paragraphs[:3]] == ["Heading 1", "Normal", "List Bullet"]
    for accept, expected in ((False, MARKDOWN), (True, apply_edits(MARKDOWN, edits))):
        assert text(file.data, accept).split() == expected.replace("| A | B |", "| **A** | **B** |").split()
    assert comments(file.data) == [("Two", "QA Engineer", "QA-1 (major): Odd   <b>")]


def test_a_changed_link_is_not_lost():
    file = tracked_word_file(MARKDOWN, [edit(MARKDOWN, "example.com/a", "example.com/b")], [], None)
    assert "https://example.com/b" in comments(file.data)[0][2]


@pytest.mark.parametrize("spec", [MARKDOWN, "---"])
def test_a_file_that_cannot_be_written_is_replaced_by_a_new_one(spec):
    file = tracked_word_file(spec, [], [point()], b"PK\x03\x04 damaged")
    assert "this is a new one" in file.notes[0]
    assert len(comments(file.data)) == 1


def test_no_edit_damages_her_text_or_goes_missing(trials=25):
    chance = random.Random(5)
    additions = ["zebra", "\n\nzebra\n\n", "\n- zebra\n", "\n## zebra\n", "<br>zebra", "\n| zebra | b | c |\n", ""]
    for _ in range(trials):
        start = chance.randrange(len(SPEC))
        end = min(start + chance.choice([0, 3, 30, 120]), len(SPEC))
        change = Edit(id="e", start=start, end=end, before=SPEC[start:end], after=chance.choice(additions))
        file = tracked_word_file(SPEC, [change], [], ORIGINAL)
        assert text(file.data, accept=False) == SPEC, change
        assert not change.after or "zebra" in text(file.data, accept=True) + str(comments(file.data)), change
        ids = found(file, f"//*{OURS}/@w:id")
        assert len(ids) == len(set(ids))


def test_a_change_in_a_copied_table_stays_in_that_copy():
    table = "| Problem | Open |\n| --- | --- |\n| Plan | Later |\n| Cost | Low |\n| Risk | None |\n\n"
    spec = f"# First\n\n{table}# Second\n\n{table}"
    edits = [
        edit(spec, "Low", "High"),
        Edit(id="e", start=spec.rindex("Open"), end=spec.rindex("Open"), after="Still "),
    ]
    file = tracked_word_file(spec, edits, [], None)
    assert found(file, f"//*{OURS}//text()") == ["Low", "High", "Still "]
