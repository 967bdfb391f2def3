import re

from debate.text.markdown import Mark, to_html
from debate.text.quotes import locate
from debate.text.words import without_markdown


def marked(spec, *quotes):
    return to_html(spec, [Mark(*locate(spec, quote), f"QA-{at}", "#f00") for at, quote in enumerate(quotes, 1)])


def test_marks_leave_headings_lists_and_tables_as_they_are():
    spec = "# The title\n\n1. One **bold** step\n2. Two\n\n| A | B |\n|---|---|\n| left cell | right |\n"
    html = marked(spec, "The title", "bold step 2. Two", "left cell | right", "title")
    assert html.count("<mark") >= 6
    assert 'data-points="QA-1 QA-4"' in html
    assert re.sub("</?mark[^>]*>", "", html) == to_html(spec)


def test_a_spec_can_name_no_image_link_or_script():
    html = to_html('![a](http://x/a.png) [b](http://x/b) <img src="http://x/c"> <script>d</script> <http://x/e>')
    assert not any(tag in html for tag in ("<img", "<a", "<script"))


def test_a_wildcard_is_not_taken_for_emphasis():
    for rule in ("It ends in *, so that Acme.* matches.", 'Use "*" or Acme.* here', "Keep *.csv and logs/*"):
        assert without_markdown(rule) == rule
    assert without_markdown("*A note.* It is _very_ **long**.") == "A note. It is very long."


def test_a_windows_path_keeps_its_backslashes():
    for path in (r"PS C:\>", r"D:\_old\*.csv", r"%TEMP%\~export", r".\_build", r"\\files\#team\_drafts"):
        assert without_markdown(f"Save to **{path}** or {path} by \\_rule\\_") == f"Save to {path} or {path} by _rule_"
    assert without_markdown(r"\*\*Plan B:\*\* go") == "**Plan B:** go"
