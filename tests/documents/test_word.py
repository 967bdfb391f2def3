import pytest

from debate.documents import Comment, read_document
from debate.documents.kinds import read_here
from tests.support.files import BY_SAM, mock_ups_and_comments, run, table, word_file

STYLES = (
    '<w:style w:styleId="Old"><w:rPr><w:strike/></w:rPr></w:style>'
    '<w:style w:styleId="Older"><w:basedOn w:val="Old"/></w:style>'
    '<w:style w:styleId="Id"><w:rPr><w:vanish/></w:rPr></w:style>'
    '<w:style w:styleId="Up"><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>'
)


def math(name, **parts):
    inner = "".join(f"<m:{part}><m:r><m:t>{text}</m:t></m:r></m:{part}>" for part, text in parts.items())
    return f"<m:oMath><m:{name}>{inner}</m:{name}></m:oMath>"


def field(settings, name):
    begin = f'<w:r><w:fldChar w:fldCharType="begin"><w:ffData>{settings}</w:ffData></w:fldChar></w:r>'
    return f'{begin}<w:r><w:instrText>{name}</w:instrText></w:r><w:r><w:fldChar w:fldCharType="end"/></w:r>'


CHOICES = '<w:listEntry w:val="30"/><w:listEntry w:val="90"/>'
FILES = {
    "double strike": ([run("50", "<w:dstrike/>") + run(" 20")], "~~50~~ 20"),
    "struck by style": ([run("50", '<w:rStyle w:val="Older"/>') + run(" 20")], "~~50~~ 20"),
    "a struck paragraph": (
        ['<w:pPr><w:pStyle w:val="Old"/></w:pPr>' + run("50") + run(" 20", '<w:strike w:val="0"/>')],
        "~~50~~ 20",
    ),
    "raised": (
        [run("10") + run("6", '<w:rStyle w:val="Up"/>') + run(" m") + run("2", '<w:position w:val="6"/>')],
        "10<sup>6</sup> m<sup>2</sup>",
    ),
    "a break in bold": (["<w:r><w:rPr><w:b/></w:rPr><w:t>Tier 1</w:t><w:br/></w:r>" + run("5")], "**Tier 1**  \n5"),
    "symbol fonts": (
        [run("\uf0a3", '<w:rFonts w:ascii="Symbol"/>') + run(" 5 ") + run("ü", '<w:rFonts w:ascii="Wingdings"/>')],
        "≤ 5 ✓",
    ),
    "a fraction": ([math("f", num="a+b", den="2")], "(a+b)/2"),
    "a power": ([math("sSup", e="2", sup="10")], "2^10"),
    "a root": ([math("rad", deg="", e="n+1")], "√(n+1)"),
    "a drop cap": (['<w:pPr><w:framePr w:dropCap="drop"/></w:pPr>' + run("C"), run("ards")], "Cards"),
    "a drop-down": ([field(f'<w:ddList><w:result w:val="1"/>{CHOICES}</w:ddList>', "FORMDROPDOWN")], "90"),
    "an untouched drop-down": ([field(f"<w:ddList>{CHOICES}</w:ddList>", "FORMDROPDOWN")], "30"),
    "a tick": ([field("<w:checkBox><w:checked/></w:checkBox>", "FORMCHECKBOX") + run("Done")], "[x] Done"),
    "literal marks": ([run("# of a*b") + run("*2")], "\\# of a\\*b\\*2"),
    "a late row": (
        [table(("", "Plan", "Cap", "Fee"), ('<w:gridBefore w:val="2"/>', "5"), (f"<w:del {BY_SAM}/>", "a", "b", "c"))],
        "| Plan | Cap | Fee |\n| --- | --- | --- |\n|  |  | 5 |",
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_a_word_file_is_read_as_it_shows(name):
    blocks, markdown = FILES[name]
    assert read_here(word_file(*blocks, styles=STYLES)).text == markdown + "\n"


def test_hidden_text_is_left_out_and_quoted():
    first = run("REQ", "<w:vanish/>") + run("-1 ", "<w:vanish/>") + run("Cards expire.")
    document = read_here(word_file(first, run("REQ-2 ", '<w:rStyle w:val="Id"/>') + run("Codes too."), styles=STYLES))
    assert document.text == "Cards expire.\n\nCodes too.\n"
    assert document.left_out[0].startswith("2 hidden passages were left out.")
    assert document.left_out[0].endswith("“REQ-1”, “REQ-2”.")


def test_a_symbol_that_cannot_be_read_is_pointed_out():
    document = read_here(word_file(run("\uf041 20%", '<w:rFonts w:ascii="House Icons"/>')))
    assert document.left_out == ("1 symbol from a special font could not be read: “\uf041 20%”.",)


def test_footnotes_stand_apart_and_are_read_like_the_body():
    note = f'<w:footnote w:id="7"><w:p>{run("Not ")}{run("ever", "<w:dstrike/>")}</w:p></w:footnote>'
    mark = '<w:r><w:rPr><w:rStyle w:val="Up"/></w:rPr><w:footnoteReference w:id="7"/></w:r>'
    document = read_here(word_file(run("1. Pay $20") + mark, footnotes=note, styles=STYLES))
    assert document.text == "1. Pay $20[1]\n\n---\n\n[1] Not ~~ever~~\n"


def test_mock_ups_and_open_comments_come_through_the_child_process():
    document = read_document(mock_ups_and_comments())
    assert document.comments == (
        Comment("Sam", "Finance says 3.\n\nLee: They agreed to 4.", "A card costs **$5** to send."),
        Comment("Priya", "Why?", "A refund costs **$5** too."),
        Comment("Sam", "Ask legal.", "never expire"),
    )
    assert document.text.endswith("[Picture 1: The wallet]\n\nThe wallet\n\n[Picture 2: Checkout new]\n")
    assert [(picture.number, picture.data[:2]) for picture in document.pictures] == [(1, b"\xff\xd8"), (2, b"\xff\xd8")]
    assert document.left_out == ("1 resolved comment was left out.",)
