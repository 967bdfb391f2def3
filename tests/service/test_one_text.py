"""Whatever she does, everything that shows the spec shows one text."""

import os
import random
import re
from dataclasses import replace
from html import unescape

import pytest

from debate.core.fold import fold
from debate.core.typed import landed
from debate.documents.kinds import read_here
from debate.errors import Refused
from debate.service import decide, hand_off, read, share, update
from debate.ui.round.changes import changes_between, text_offers
from debate.ui.round.marks import marked_text
from tests.support import files
from tests.support.rounds import play
from tests.support.samples import EDITOR, ENGINEER, PM, QA

TOKEN = re.compile(r"w\d+x")
SEEDS = sorted({*range(int(os.environ.get("ONE_TEXT_SEEDS", "6"))), 14, 16, 79, 84, 96})
"""Those that are named have each shown a fault."""


class Author:
    """Every word of her spec is different, so that each can be followed."""

    def __init__(self, viewer, model, seed, uploads):
        self.viewer, self.chance, self.words = viewer, random.Random(seed), 0
        self.gone = set()
        lines = ["# Plan", *(f"{self.chance.choice(['', '- '])}{self.sentence()}" for _ in range(6))]
        original = files.word_file(*(files.run(line.lstrip("#- ")) for line in lines)) if uploads else None
        self.first_draft = read_here(original).text if original else "\n\n".join(lines) + "\n"
        model.answer(PM, lambda seen: "\n\n".join(self.point(seen) for _ in range(4)))
        model.answer(EDITOR, self.edits)
        for who in (QA, ENGINEER):
            model.answer(who, "[NOTHING_FOUND] All read.")
        self.id = play(viewer, self.first_draft, files={"original": original} if original else {}).id

    def sentence(self, length=4):
        self.words += length
        return " ".join(f"w{number}x" for number in range(self.words - length, self.words))

    def point(self, seen):
        quote = self.chance.choice(TOKEN.findall(seen.blocks[0]["text"]))
        return f'[CONCERN] major: About {self.sentence(1)}\nQuote: "{quote}"\nFix: {self.sentence(2)}'

    def edits(self, seen):
        def edit(name):
            action = self.chance.choice(["replace", "continue", "add_below"])
            passage = self.chance.choice(TOKEN.findall(seen.blocks[0]["text"]))
            return {"observations": [name], "action": action, "passage": passage, "text": self.sentence(2)}

        return {"edits": [edit(name) for name in re.findall(r"(?m)^(PM-\d+) \[", seen.task)]}

    @property
    def round(self):
        return read.finished(self.viewer, self.id)

    def decide(self):
        kind = self.chance.choice(["accept", "accept", "accept", "answer", "dismiss", "open"])
        point = self.chance.choice(self.round.observations)
        decide.decide(self.viewer, self.id, point.id, kind, self.sentence(2) * (kind == "answer"))

    def update(self):
        before = self.round.edits
        update.update_spec(self.viewer, self.id, own_words_only=self.chance.random() < 0.2)
        assert all(edit in self.round.edits for edit in before), "An edit that she had read was replaced"

    def reword(self):
        for edit in [edit for edit in self.round.applied_edits if edit.observations][:1]:
            update.change_edit(self.viewer, self.id, edit.id, wording=(wording := self.sentence(2)))
            assert wording in self.round.current_text

    def switch_off(self):
        for edit in [edit for edit in self.round.applied_edits if edit.observations][-1:]:
            update.change_edit(self.viewer, self.id, edit.id, rejected=True)
            self.gone |= set(TOKEN.findall(edit.after)) - set(TOKEN.findall(self.round.current_text))

    def type(self):
        text = self.round.current_text
        word = self.chance.choice(TOKEN.findall(text))
        typed = text.replace(word, self.chance.choice(["{1}", "{0} {1}", "{0}\n\n{1}"]).format(word, self.sentence(2)))
        update.type_in(self.viewer, self.id, text, typed)
        assert self.round.current_text == typed

    def go_on(self):
        text = self.round.current_text
        self.id = play(self.viewer, text, after=self.id).id
        assert self.round.current_text == text


class Typist(Author):
    """She types wherever edits begin and end, and her editor rewrites what earlier edits wrote."""

    def __init__(self, viewer, model, seed):
        self.hers = set()
        super().__init__(viewer, model, seed, uploads=False)

    def edits(self, seen):
        text = seen.blocks[0]["text"]
        written = [word for word in TOKEN.findall(text) if word not in self.first_draft]

        def edit(name):
            word = self.chance.choice(written if written and self.chance.random() < 0.6 else TOKEN.findall(text))
            passage = re.search(rf"{word}( w\d+x){{0,{self.chance.randrange(4)}}}", text)[0]
            action = self.chance.choice(["replace", "replace", "continue", "add_below"])
            return {"observations": [name], "action": action, "passage": passage, "text": self.sentence(2)}

        names = re.findall(r"(?m)^(PM-\d+) \[", seen.task)
        return {"edits": [edit(name) for name in names for _ in range(self.chance.randint(1, 2))]}

    def update(self):
        update.update_spec(self.viewer, self.id, own_words_only=self.chance.random() < 0.1)

    def switch(self):
        if edits := [edit for edit in self.round.edits if edit.observations and not edit.problem]:
            edit = self.chance.choice(edits)
            update.change_edit(self.viewer, self.id, edit.id, rejected=not edit.rejected)

    def reword(self):
        if edits := [edit for edit in self.round.applied_edits if edit.observations and edit.after.strip()]:
            edit, wording = self.chance.choice(edits), self.sentence(2)
            update.change_edit(self.viewer, self.id, edit.id, wording=wording)
            self.hers = self.hers - set(TOKEN.findall(edit.after)) | set(TOKEN.findall(wording))

    def type(self):
        text, new = self.round.current_text, self.sentence(2)
        words = list(TOKEN.finditer(text))
        edges = [at for place in landed(self.round.applied_edits) for at in (place.start, place.end)]
        near = [word for word in words if any(word.start() - 3 <= at <= word.end() + 1 for at in edges)]
        word = self.chance.choice(near if near and self.chance.random() < 0.8 else words)
        last = self.chance.choice(words[words.index(word) :][:4])
        line_start, line_end = text.rfind("\n", 0, word.start()) + 1, text.index("\n", word.end())
        start, end, put = self.chance.choice(
            [
                (word.start(), word.start(), f"{new} "),
                (word.end(), word.end(), f" {new}"),
                (word.start(), last.end(), new),
                (word.end(), last.end(), ""),
                (line_end, line_end, f"\n- {new}"),
                (line_start, line_start, f"- {new}\n"),
                (line_start, line_end, new),
                (line_start, line_end + 1, "" if len(words) > 20 else f"{new}\n"),
            ]
        )
        typed = text[:start] + put + text[end:]
        update.type_in(self.viewer, self.id, text, typed)
        assert self.round.current_text == typed
        self.hers = (self.hers | set(TOKEN.findall(put))) & set(TOKEN.findall(typed))


@pytest.mark.parametrize("seed", SEEDS)
def test_what_she_typed_survives_and_no_two_words_run_together(viewer, model, seed):
    she = Typist(viewer, model, seed)
    for point in she.round.observations:
        decide.decide(viewer, she.id, point.id, "accept")
    acts = [she.decide] * 3 + [she.update] * 3 + [she.type] * 4 + [she.switch] * 3 + [she.reword]
    for act in [she.update, *she.chance.choices(acts, k=25)]:
        try:
            act()
        except Refused as refusal:
            assert re.search("Nothing is accepted yet|Take that back first", str(refusal))
        text = she.round.current_text
        words = TOKEN.findall(text)
        assert she.hers <= set(words), f"Her words were lost by {act.__name__}"
        assert all(words.count(word) == 1 for word in she.hers), f"Her words were doubled by {act.__name__}"
        assert not re.search(r"x[w-]|-w|Planw", text), f"Words were run together by {act.__name__}"
        assert TOKEN.findall(on_the_page(she.round)) == words


def on_the_page(round_):
    return unescape(re.sub(r"(?s)<del\b.*?</del>|<[^>]*>", "", str(marked_text(round_))))


def by_the_list(text, changes):
    """As she would change her own document."""
    for change in changes:
        if change.before:
            assert text.count(change.before) == 1
            text = text.replace(change.before, change.after)
        else:
            end = re.search(rf"{re.escape(change.follows)}.*", text).end()
            text = f"{text[:end]}\n\n{change.after}{text[end:]}"
    return text


@pytest.mark.parametrize("seed", range(10))
def test_screen_download_word_file_change_list_and_link_give_one_text(viewer, model, seed):
    she = Author(viewer, model, seed, uploads=seed % 2)
    guest = replace(viewer, owner="ben", share=share.create_link(viewer, she.id))
    acts = [she.decide] * 5 + [she.update] * 3 + [she.reword, she.switch_off, she.type, she.type, she.go_on]
    for step in range(1, 31):
        try:
            she.chance.choice(acts)()
        except Refused as refusal:
            assert "Nothing is accepted yet" in str(refusal)
        text = text_offers(she.round)["spec"]().data
        assert she.gone.isdisjoint(TOKEN.findall(text)), "An edit that she switched off came back"
        assert fold(share.shared_log(guest, guest.share)).current_text == text
        listed = by_the_list(she.first_draft, changes_between(she.first_draft, text))
        views = [on_the_page(she.round), text_offers(she.round)["copy"]().html, listed]
        if step % 15 == 0:
            word = hand_off.word_file(viewer, she.id)
            views.append(read_here(files.settled(word.data, accept=True)).text)
            assert TOKEN.findall(read_here(files.settled(word.data, False)).text) == TOKEN.findall(she.first_draft)
        assert all(TOKEN.findall(view) == TOKEN.findall(text) for view in views)
    assert text != she.first_draft
