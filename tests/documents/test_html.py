"""What Notion, Confluence, Google Docs and Word write into a page, read as a browser shows it."""

import pytest

from debate.documents.kinds import read_here
from debate.text.markdown import to_html
from debate.text.words import without_markdown


def read(body):
    return read_here(f"<!doctype html>{body}".encode())


def katex(mathml):
    source = '<annotation encoding="application/x-tex">source</annotation>'
    said = f'<span class="katex-mathml"><math><semantics><mrow>{mathml}</mrow>{source}</semantics></math></span>'
    return f'<span class="katex">{said}<span class="katex-html" aria-hidden="true">drawn</span></span>'


GOOGLES_LISTS = (
    '<style>.lst-kix_a-0>li:before{content:"" counter(lst-ctn-kix_a-0,decimal) ". "}'
    '.lst-kix_a-1>li:before{content:"(" counter(lst-ctn-kix_a-1,lower-latin) ") "}ol{list-style-type:none}</style>'
    '<ol class="c1 lst-kix_a-0 start" start="1"><li>Pay</li></ol><ol class="lst-kix_a-1 start"><li>Card<li>Cash</ol>'
    '<ul class="lst-kix_b-2"><li>Coins</ul><ol class="lst-kix_a-0" start="2"><li>Send</li></ol>'
)
PAGES = {
    "a power": ('<p>10<span style="font-size:.6em;vertical-align:super">6</span></p>', "10<sup>6</sup>"),
    "an index": ("<style>.c2{vertical-align:sub}</style><p>CO<span class=c2>2</span>", "CO<sub>2</sub>"),
    "a footnote's mark": ('<p>$20<sup><a href="#ftnt1">[1]</a></sup>', "$20[1]"),
    "an equation": (
        f"<p>Pay {katex('<mfrac><mn>1</mn><mrow><mi>n</mi><mo>+</mo><mn>2</mn></mrow></mfrac>')}",
        "Pay 1/(n+2)",
    ),
    "a mixed number": ("<p><math><mn>1</mn><mfrac><mn>1</mn><mn>2</mn></mfrac></math>", "1(1/2)"),
    "a symbol font": ('<p><span style="font-family:Symbol">³</span> 5', "≥ 5"),
    "a font named like one": ("<p style=\"font-family:'Segoe UI Symbol'\">abc", "abc"),
    "tags": ('<p><span class="selected-value">1</span><span class="selected-value">2</span>', "1, 2"),
    "boxes in a row": ('<div style="display:flex"><span>10</span><span>20</span></div>', "10 20"),
    "a word in two spans": ('<p><span class="c1">ref</span><span class="c1">und</span>', "refund"),
    "a break in bold": ("<p><b>Tier 1<br></b>5 cards", "**Tier 1**  \n5 cards"),
    "a hard space in bold": ("<p><b>Tier 1&nbsp;</b>5", "**Tier 1**\xa05"),
    "struck by class": (
        "<style>.a,.b{text-decoration:line-through}p .b{text-decoration:none}</style>"
        "<p><span class=a>5</span><span class=a>0</span> <span class=b>20</span>",
        "~~50~~ 20",
    ),
    "struck and bold": ('<p><span style="font-weight:700;text-decoration:line-through">50</span>', "**~~50~~**"),
    "struck blocks": ("<del><p>One</p><ul><li>Two <code>x</code></ul></del>", "~~One~~\n\n- ~~Two `x`~~"),
    "a struck row": (
        '<table><tr><td>A<td>B<tr style="text-decoration:line-through"><td>1<td>2</table>',
        "| A | B |\n| --- | --- |\n| ~~1~~ | ~~2~~ |",
    ),
    "Notion's ticks": (
        "<style>.to-do-children-checked{text-decoration:line-through}</style>"
        '<ul><li><div class="checkbox checkbox-on"></div> <span class="to-do-children-checked">Done</span>'
        '<li><div class="checkbox checkbox-off"></div> Open</ul>',
        "- [x] Done\n- [ ] Open",
    ),
    "Confluence's ticks": (
        '<ul class="inline-task-list"><li class="checked">Done<li>Open</ul>',
        "- [x] Done\n- [ ] Open",
    ),
    "Google's ticks": ('<ul><li aria-checked="true"><img src="" alt="checked"><p><s>Done</s></p></ul>', "- [x] Done"),
    "a tick as an icon": ('<p>Helmets <img src="t.png" alt="yes" width=16 height=16>', "Helmets yes"),
    "a form": (
        "<p>Keep <select><option>30<option selected>90</select> days, <input value=3> times, "
        '<input type=radio> on <time datetime="2030-01-02"></time>',
        "Keep 90 days, 3 times, [ ] on 2030-01-02",
    ),
    "a folded section": ('<div class="expand-content" style="display:none">Kept</div>', "Kept"),
    "letters": ('<ol type="a" start=2><li>Two<li value=5>Five</ol>', "- b. Two\n- e. Five"),
    "numerals": ('<ol><li style="list-style-type:upper-roman"><p>One</p></ol>', "- I. One"),
    "counting down": ("<ol reversed><li>Two<li>One</ol>", "2. Two\n1. One"),
    "Google's lists": (GOOGLES_LISTS, "1. Pay\n   - (a) Card\n   - (b) Cash\n     - Coins\n2. Send"),
    "a hash in a cell": ("<table><tr><td># of cards<td>&gt; 3</table>", "| # of cards | > 3 |\n| --- | --- |"),
}


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_read_as_it_shows(name):
    body, markdown = PAGES[name]
    assert read(body).text == markdown + "\n"


@pytest.mark.parametrize(
    "words",
    ["# of cards", "> 3 hours", "a*b*2", "* required", "_id_", "`a`", "~~a~~", "---", "[a](b)", "a\\*b*", "+ 1"],
)
def test_literal_marks_stay_literal(words):
    shown = to_html(read(f"<p>{words}</p>").text)
    assert shown == f"<p>{words.replace('>', '&gt;')}</p>\n"


def test_a_quoted_passage_shows_no_escapes():
    assert without_markdown(read("<p># of a*b*2</p>").text) == "# of a*b*2\n"


@pytest.mark.parametrize(
    "hiding", ["hidden", 'style="display: none"', 'style="visibility:hidden"', 'style="mso-hide:all"', "class=old"]
)
def test_hidden_text_is_left_out_and_quoted(hiding):
    document = read(f"<style>.old{{display:none}}</style><p>Cards cost 2.</p><p {hiding}>Cards are <b>free</b></p>")
    assert document.text == "Cards cost 2.\n"
    assert document.left_out == (
        "1 hidden passage was left out. Type in any that the reviewers need: “Cards are free”.",
    )


def test_a_comment_in_googles_page_is_not_read_as_the_spec():
    document = read('<p>Pay<sup><a href="#cmnt1">[a]</a></sup></p><div><p><a href="#cmnt_ref1">[a]</a>Why?</p></div>')
    assert (document.text, document.left_out) == ("Pay\n", ("1 comment was left out.",))


def test_a_style_sheet_outside_the_page_is_not_opened(tmp_path):
    (sheet := tmp_path / "other.css").write_text("p{display:none}")
    assert read(f'<link rel=stylesheet href="{sheet}"><style>@import "{sheet}";</style><p>Cards').text == "Cards\n"
