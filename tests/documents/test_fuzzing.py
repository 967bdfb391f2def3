"""Seeded damage to good input. Set FUZZ_TRIALS for a longer run."""

import os
import random
import re

import pytest

from debate.documents.sandbox import OUR_FAULT, try_reading
from debate.exports.changes import change_list
from debate.exports.word import tracked_word_file
from debate.replies.parse import read_reply
from debate.text.diff import word_diff
from debate.text.quotes import find_quote
from debate.text.words import count_words, estimate_tokens, words
from tests.support import files, samples

TRIALS = int(os.environ.get("FUZZ_TRIALS", 30))
CHINESE = "# 购物车\n\n用户可以修改商品数量，系统应当在3秒内显示总价。"
JAPANESE = "# カート\n\nユーザーは数量を変更でき、合計が３秒以内に表示されます。"
HTML = (
    "<html><h1>Cards</h1><ol start=2><li>One<ul><li><b>Two</b></ul></ol><p style='mso-list:l0 level2'>Three</p>"
    "<table><tr><th colspan=2>A<tr><td rowspan=2><a href='https://example.com'>b</a><td><pre>c</pre></table>"
)
LITTER = [
    *'[]()<>*_`|#:"“”…\\\n\r\t\x00\xa0\u0301\u200b期',
    "...",
    "[EDGE_CASE] ",
    "Quote: ",
    "\n\n",
    "9" * 30,
    "- ",
    "<br>",
]


def damaged(chance, whole, litter):
    for _ in range(chance.randint(1, 6)):
        start = chance.randrange(len(whole) + 1)
        end = start + chance.choice([0, 1, 1, 5, 60])
        filling = chance.choice([whole[:0], whole[start:end] * chance.choice([2, 200]), chance.choice(litter)])
        whole = whole[:start] + filling + whole[end:]
    return whole


def damaged_bytes(chance, data):
    return damaged(chance, data, [chance.randbytes(2), *(piece.encode() for piece in LITTER)])


def damaged_inside(chance, parts):
    """Still well-formed XML, so that the damage reaches the reader and not only the parser."""
    name = chance.choice(["word/document.xml"] * 3 + ["word/numbering.xml", "word/styles.xml"])
    root = files.etree.fromstring(parts[name])
    nodes = list(root.iterdescendants())
    for node in chance.sample(nodes, 6):
        other = chance.choice(nodes)
        if node.attrib and chance.random() < 0.5:
            node.set(chance.choice(list(node.attrib)), chance.choice(["", "-1", "0", "7", "999999999"]))
        elif node is not other and node not in other.iterancestors():
            other.append(node)
    return files.zipped({**parts, name: files.etree.tostring(root)})


@pytest.mark.parametrize("kind", ["text", "html", "pdf", "zip", "word"])
def test_a_damaged_file_is_read_or_refused(kind):
    chance, word = random.Random(kind), files.unzipped(files.word_spec())
    pages = {"a.md": samples.SPEC.encode(), "a/b.csv": b"a,b\n1,2", "a/c.html": HTML.encode()}
    damage = {
        "text": lambda: damaged_bytes(chance, CHINESE.encode(chance.choice(["utf-8", "utf-16", "gb18030"]))),
        "html": lambda: damaged_bytes(chance, HTML.encode()),
        "pdf": lambda: damaged_bytes(chance, files.pdf_spec()),
        "zip": lambda: files.zipped({name: damaged_bytes(chance, page) for name, page in pages.items()}),
        "word": lambda: damaged_inside(chance, word),
    }
    read = 0
    for _ in range(TRIALS):
        data = damage[kind]()
        if kind in ("zip", "word") and chance.random() < 0.3:
            data = damaged_bytes(chance, data)
        outcome = try_reading(data)
        assert outcome.refusal != OUR_FAULT, outcome.trace
        assert outcome.model_dump_json()
        read += bool(outcome.document and outcome.document.text)
    assert read >= TRIALS // 10


def test_a_damaged_reply_yields_only_quotes_that_are_in_the_spec():
    chance, quotes = random.Random(1), []
    for _ in range(20 * TRIALS):
        reply = damaged(chance, chance.choice([samples.PM_REPLY, samples.QA_REPLY, samples.ENGINEER_REPLY]), LITTER)
        reading = read_reply(reply, samples.SPEC, ["EDGE_CASE"], whole=chance.random() < 0.8)
        assert all(finding.title for finding in reading.findings)
        quotes += [quote for finding in reading.findings for quote in finding.quotes]
    assert quotes
    assert [quote for quote in quotes if not quote or quote not in samples.SPEC] == []


def test_the_quote_finder_finds_a_retyped_passage_and_refuses_an_altered_one():
    chance = random.Random(2)
    lines = [line for line in samples.SPEC.splitlines() if count_words(line) > 5]
    for _ in range(20 * TRIALS):
        pieces = re.findall(r"\w+", chance.choice(lines))
        start = chance.randrange(len(pieces) - 3)
        passage = pieces[start : chance.randint(start + 3, len(pieces))]
        retyped = "".join(
            chance.choice([str.upper, str.lower, str])(word) + chance.choice([" ", "  ", "\n", ", ", "\xa0"])
            for word in passage
        )
        found = find_quote(samples.SPEC, retyped)
        assert found in samples.SPEC and words(found) == words(" ".join(passage))
        at = chance.randrange(1, len(passage))
        altered = chance.choice([["never", passage[at]], [passage[at] + "x"], ["9817"]])
        assert find_quote(samples.SPEC, " ".join([*passage[:at], *altered, *passage[at + 1 :]])) is None


def test_any_markdown_can_be_exported():
    chance = random.Random(3)
    for _ in range(TRIALS // 3):
        spec = "Cards " + damaged(chance, samples.SPEC + "\n| a | b |\n|---|---|\n| c | |\n\n> 1. `d`\n", LITTER)
        start = chance.randrange(len(spec))
        before = spec[start : start + 40]
        edits = [files.edit(spec, before, damaged(chance, before, LITTER))]
        assert len(change_list(spec, edits)) <= 1
        assert files.comments(tracked_word_file(spec, edits, [files.point(before)], None).data)


@pytest.mark.parametrize(
    ("spec", "quoted", "exact", "old", "new"),
    [
        (CHINESE, "商品数量, 系统应当在 3 秒内", "商品数量，系统应当在3秒内", "修改", "删除"),
        (JAPANESE, "「合計が３秒以内に」", "合計が３秒以内に", "変更", "削除"),
    ],
)
def test_scripts_without_spaces_are_quoted_compared_and_counted_by_character(spec, quoted, exact, old, new):
    assert find_quote(spec, quoted) == exact
    changes = [change for change in word_diff(spec, spec.replace(old, new)) if change[0] != "same"]
    assert changes == [("removed", old), ("added", new)]
    assert len(spec) * 0.7 < count_words(spec) < estimate_tokens(spec)
