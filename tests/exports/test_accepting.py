"""With every change accepted, the file reads as the spec does."""

import io
import os
import random
import re

import docx
import pytest

from debate.core.edits import Edit
from debate.documents.kinds import read_here
from debate.exports.word import tracked_word_file
from debate.text.diff import word_diff
from tests.support import files
from tests.support.files import BY_SAM, comments, edit, point, run, settled, table, word_file

TRIALS = int(os.environ.get("FUZZ_TRIALS", 12))
STYLES = '<w:style w:styleId="Old"><w:rPr><w:strike/></w:rPr></w:style>'
NOTES = f'<w:footnote w:id="1"><w:p>{run("Ask staff.")}</w:p></w:footnote>'
MARK = '<w:r><w:footnoteReference w:id="1"/></w:r>'


def tracked(blocks, before, after):
    original = word_file(*blocks, styles=STYLES, footnotes=NOTES)
    spec = read_here(original).text
    file = tracked_word_file(spec, [edit(spec, before, after)], [], original)
    assert read_here(settled(file.data, accept=False)).text == spec
    return file, read_here(settled(file.data, accept=True)).text


@pytest.mark.parametrize(
    ("paragraph", "before", "after", "accepted"),
    [
        (run("Pay ") + run("50", "<w:strike/>") + run(" 20 now"), "~~50~~ 20", "30", "Pay 30 now"),
        (run("Pay 50 now"), "50", "~~50~~ 30", "Pay ~~50~~ 30 now"),
        ('<w:pPr><w:pStyle w:val="Old"/></w:pPr>' + run("Pay 50"), "50~~", "50~~ 30", "~~Pay 50~~ 30"),
        (
            run("ID-1 ", "<w:vanish/>") + run("Pay ") + run("TBD ", "<w:vanish/>") + run("now"),
            "now",
            "2 now",
            "Pay 2 now",
        ),
        (run("Log 10") + run("6", '<w:vertAlign w:val="superscript"/>'), "<sup>6", "<sup>7", "Log 10<sup>7</sup>"),
        (run("Log 10") + run("6", '<w:vertAlign w:val="superscript"/>'), "10<sup>6</sup>", "106", "Log 106"),
        (run("Less gas"), "gas", "CO<sub>2</sub>", "Less CO<sub>2</sub>"),
        (run("It is TBD."), "TBD", "hours*rate*2", "It is hours\\*rate\\*2."),
        (run("It is a*b*2."), "2", "3", "It is a\\*b\\*3."),
        (run("Load ") + run("\uf0b3", '<w:rFonts w:ascii="Symbol"/>') + run(" 5"), "≥", "above", "Load above 5"),
        (run("Pay now") + MARK, "[1]", "[1] or later", "Pay now[1] or later\n\n---\n\n[1] Ask staff."),
    ],
)
def test_new_text_has_the_looks_that_the_spec_gives_it(paragraph, before, after, accepted):
    file, text = tracked([paragraph], before, after)
    assert (text, file.notes) == (accepted + "\n", ())


def test_a_deleted_paragraph_takes_its_footnote_and_hidden_id_along():
    first = run("ID-1", "<w:vanish/>") + run("Cards are lent.") + MARK
    file, text = tracked([first, run("Codes are free.")], "Cards are lent.[1]\n\n", "")
    assert text == "Codes are free.\n"
    assert len(docx.Document(io.BytesIO(settled(file.data, accept=True))).paragraphs) == 1
    assert file.notes == ("With every change accepted, the Word file lacks 1 passage of the spec: “[1] Ask staff.”.",)


def test_a_difference_that_no_change_caused_is_reported_too():
    file = tracked_word_file("Cards expire.\n\nTyped here.", [], [], word_file(run("Cards expire."), run("Cut out")))
    assert [note.partition("file ")[2] for note in file.notes] == [
        "lacks 1 passage of the spec: “Typed here.”.",
        "has 1 passage that the spec does not: “Cut out”.",
    ]


def test_a_rows_deletion_comes_before_a_colleagues_change_to_it():
    rows = table(("", "Plan", "Cap"), (f"<w:trPrChange {BY_SAM}><w:trPr/></w:trPrChange>", "Free", "5"))
    file, _ = tracked([rows, run("End")], "| Free | 5 |\n", "")
    settings = docx.Document(io.BytesIO(file.data)).element.xpath("//w:tr[2]/w:trPr/*")
    assert [setting.tag.removeprefix(files.W) for setting in settings] == ["del", "trPrChange"]


def test_a_cell_of_a_late_row_is_filled_in_its_own_column():
    rows = table(("", "Plan", "Cap", "Fee"), ('<w:gridBefore w:val="1"/>', "", "5"))
    _, text = tracked([rows], "|  |  | 5 |", "|  | 9 | 5 |")
    assert text.endswith("|  | 9 | 5 |\n")


def test_a_new_file_is_in_words_current_format():
    settings = docx.Document(io.BytesIO(tracked_word_file("Cards", [], [], None).data)).settings.element
    assert settings.xpath("//w:compatSetting[@w:name='compatibilityMode']/@w:val") == ["15"]


def test_her_pictures_and_her_colleagues_comments_stay():
    original = files.mock_ups_and_comments()
    hers = read_here(original)
    edits = [
        edit(hers.text, "never expire", "last a year"),
        edit(hers.text, "[Picture 1: The wallet]", "[Picture 1: The wallet]\n\nIt shows the balance."),
        edit(hers.text, "[Picture 2: Checkout new]", ""),
    ]
    points = [point("never expire", agent_name="Sam", title="Ask legal."), point("[Picture 1: The wallet]")]
    file = tracked_word_file(hers.text, edits, points, original)
    accepted = read_here(settled(file.data, accept=True))
    assert file.notes == ()
    assert "[Picture 1]\n\nIt shows the balance." in accepted.text
    assert [picture.data for picture in accepted.pictures] == [picture.data for picture in hers.pictures]
    assert [comment.text for comment in accepted.comments][:3] == [comment.text for comment in hers.comments]
    assert [author for _, author, _ in comments(file.data)] == ["Sam", "Priya", "Sam", "Lee", "Lee", "QA Engineer"]


WORDS = ["cards", "expire", "refund", "the", "a", "buyer", "within", "30", "days,", "must", "$5", "wallet", "礼品卡"]
LOOKS = ["**bold**", "*slanted*", "~~gone~~", "10<sup>6</sup>", "H<sub>2</sub>O", "a\\*b\\*2"]


def sentence(chance):
    return " ".join(["Shops", *chance.choices(WORDS * 3 + LOOKS, k=chance.randint(1, 9))])


def reworded(chance, text):
    words, at = text.split(), chance.randint(0, len(text.split()))
    words[at : at + chance.choice([0, 1, 3])] = chance.choices(WORDS + LOOKS, k=chance.choice([0, 1, 4]))
    return " ".join(words) or "Blank"


def section(chance):
    """Its kind, and rows of cells. All but a table have one cell in a row."""
    kind = chance.choice(["## ", "### ", "", "", "", "- ", "1. ", "|"])
    rows = chance.randint(2, 4) if kind in ("- ", "1. ", "|") else 1
    return kind, [[sentence(chance) for _ in range(2 if kind == "|" else 1)] for _ in range(rows)]


def revise(chance, sections):
    at = chance.randrange(len(sections))
    kind, rows = sections[at]
    row = chance.choice(rows)
    match chance.choice(["words"] * 4 + ["add", "cut", "move", "add row", "cut row", "add column"]):
        case "add":
            sections.insert(at + chance.randint(0, 1), section(chance))
        case "cut" if len(sections) > 1:
            del sections[at]
        case "move":
            sections.insert(chance.randrange(len(sections)), sections.pop(at))
        case "add row" if len(rows) > 1:
            rows.insert(chance.randint(0, len(rows)), [sentence(chance) for _ in row])
        case "cut row" if len(rows) > 2:
            rows.remove(row)
        case "add column" if kind == "|":
            for cells in rows:
                cells.append(sentence(chance))
        case _:
            column = chance.randrange(len(row))
            row[column] = reworded(chance, row[column])


def written(sections):
    parts = []
    for kind, rows in sections:
        if kind == "|":
            lines = [f"| {' | '.join(cells)} |" for cells in (rows[0], ["---"] * len(rows[0]), *rows[1:])]
        else:
            lines = [kind.replace("1", str(number)) + text for number, (text,) in enumerate(rows, 1)]
        parts.append("\n".join(lines))
    return "\n\n".join(parts) + "\n"


def edits_between(first, current):
    edits, at = [], 0
    for kind, text in word_diff(first, current):
        before, after = text * (kind == "removed"), text * (kind == "added")
        if kind != "same":
            edits.append(Edit(id=str(len(edits)), start=at, end=at + len(before), before=before, after=after))
        at += len(text) * (kind != "added")
    return edits


def as_read(text):
    """Less what the reader writes in its own way: bold, which heads have anyway, and marks around a space."""
    text = re.sub(r"~~ ~~|(?<!\\)\* \*", " ", re.sub(r"(?<!\\)\*\*", "", text))
    return [line.strip() for line in text.splitlines() if line.strip()]


@pytest.mark.parametrize("own_file", [True, False])
def test_any_number_of_rounds_and_hand_edits_read_back_as_the_current_text(own_file):
    for seed in range(TRIALS):
        chance = random.Random(seed)
        sections = [section(chance) for _ in range(8)]
        first = written(sections)
        original = tracked_word_file(first, [], [], None).data if own_file else None
        for _ in range(chance.choice([2, 10, 40])):
            revise(chance, sections)
        current = written(sections)
        file = tracked_word_file(first, edits_between(first, current), [], original)
        assert file.notes == (), seed
        assert as_read(read_here(settled(file.data, accept=True)).text) == as_read(current), seed
        assert as_read(read_here(settled(file.data, accept=False)).text) == as_read(first), seed


def test_a_last_row_is_added_though_the_paragraph_after_its_table_goes():
    blocks = [table(("", "Plan", "Cap"), ("", "Free", "5")), run("Old note"), run("End")]
    file, text = tracked(blocks, "\n\nOld note", "\n| Team | 50 |")
    assert (text, file.notes) == ("| Plan | Cap |\n| --- | --- |\n| Free | 5 |\n| Team | 50 |\n\nEnd\n", ())


def test_brackets_that_never_close_are_text_and_a_link_among_them_is_still_one():
    spec = "[" * 9_000 + " see [the [new] rules](https://example.com/a)"
    assert read_here(tracked_word_file(spec, [], [], None).data).text == spec + "\n"
