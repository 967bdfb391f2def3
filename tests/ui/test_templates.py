"""Whatever a visitor or a model writes stays text, and a template's own markup stays markup."""

import json
from dataclasses import replace

import pytest
from jinja2 import UndefinedError
from lxml import html
from markupsafe import Markup
from streamlit.testing.v1 import AppTest

from debate.core.agents import get_all_agents
from debate.exports.changes import formatted_page
from debate.history.trends import without_demo
from debate.jobs import results
from debate.jobs.request import new_round_id
from debate.service import choices, decide, memory, read, reviewers
from debate.service.history import history
from debate.text import templates
from debate.text.markdown import to_html
from debate.ui.desk import view
from debate.ui.history.agreement import show_agreement
from debate.ui.history.points import show_points, show_waiting
from debate.ui.history.specs import show_specs
from debate.ui.jobs import all_screens
from debate.ui.reviewers.cards import show_panel
from debate.ui.reviewers.memory import show_memory
from debate.ui.round.lanes import show_all_lanes
from debate.ui.round.map import show_map
from debate.ui.round.operations import set_mark
from debate.ui.round.question import question_form
from tests.support import samples
from tests.support.jobs import draft, options, panel, prune
from tests.support.rounds import go_on, play

HOSTILE = """"'><img src=x onerror=a()> | &lt;"""


def assert_stays_text(markup):
    """It is there as it was written, and became no element or attribute. Nor was any markup escaped along with it."""
    tree = html.fragment_fromstring(str(markup), create_parent=True)
    assert not tree.xpath("//img[@src='x'] | //*[@onerror]")
    assert "&amp;lt;img" not in markup and "</" not in tree.text_content()
    assert HOSTILE in "".join([tree.text_content(), *tree.xpath("//@*")])


@pytest.fixture
def drawn(monkeypatch):
    """`drawn(screen, *arguments)` runs a screen, and returns all of its HTML."""

    def script(screen, arguments):
        screen(*arguments)

    def draw(screen, *arguments):
        views = []
        monkeypatch.setattr(view, "show_data", lambda key, kind, data, *_, **__: views.append(data["html"]))
        page = AppTest.from_function(script, args=(screen, arguments)).run(timeout=60)
        assert not page.exception
        return "".join([*views, *(element.proto.body for element in page.get("html"))])

    return draw


@pytest.fixture
def agents():
    return tuple(
        agent.but(name=HOSTILE, description=HOSTILE) if agent.id == "pm" else agent for agent in get_all_agents()
    )


def test_controls_escape_all_but_markup():
    saved = view.saved(set_mark, "value", name=HOSTILE)
    for control in (
        view.button(HOSTILE, set_mark, HOSTILE, name=HOSTILE),
        view.download(HOSTILE, HOSTILE),
        view.copy(HOSTILE, "text", text=HOSTILE),
        view.with_tip(HOSTILE, HOSTILE),
        view.fold(HOSTILE, view.actions(HOSTILE, view.caution(HOSTILE)), "sd-more"),
        view.box(HOSTILE, HOSTILE, saved, HOSTILE),
        view.line(HOSTILE, HOSTILE, view.attrs(name=HOSTILE), HOSTILE),
        view.form(view.tick(HOSTILE, True, saved, "radio", HOSTILE) + view.submit(HOSTILE), HOSTILE),
    ):
        assert isinstance(control, Markup)
        assert_stays_text(control)
    assert json.loads(html.fromstring(view.button("Go", set_mark, name=HOSTILE)).get("data-args")) == {"name": HOSTILE}


def test_a_view_shows_a_plain_string_as_text(drawn):
    assert_stays_text(drawn(view.show, "plain", HOSTILE))


def test_a_template_refuses_a_missing_value():
    with pytest.raises(UndefinedError):
        templates.render("exports/page.html", title="No body")


def test_the_title_of_a_downloaded_page_stays_text():
    title = HOSTILE.removesuffix(" | &lt;")
    assert html.fromstring(formatted_page(f"# {title}\n\nText")).findtext(".//title") == title


def test_titles_names_and_points_stay_text_in_history(viewer, model, agents, drawn):
    model.answer(samples.PM, samples.PM_REPLY.replace("The pickup window has two lengths", HOSTILE))
    first = play(viewer, title=HOSTILE, agents=agents)
    decide.decide(viewer, first.id, "PM-1", "ask", who=HOSTILE)
    play(viewer, title=HOSTILE, agents=agents, after=first.id)
    panel.play_panel(viewer, model, agents=agents[:2])
    found = history(viewer)
    assert_stays_text(drawn(show_specs, found))
    assert_stays_text(drawn(show_waiting, found))
    assert_stays_text(drawn(show_points, viewer, found))
    assert_stays_text(drawn(show_agreement, viewer, without_demo(found)))


def test_reviewers_and_their_memory_stay_text(viewer, agents, drawn):
    reviewers.add(viewer, agents[0].but(id="odd", color="#123456"))
    memory.set_notes(viewer, HOSTILE)
    assert_stays_text(drawn(show_panel, viewer, reviewers.roster(viewer)))
    assert_stays_text(drawn(show_memory, viewer))


def test_a_panels_words_stay_text(viewer, model, agents, drawn):
    asked = panel.CHOICE | {"question": HOSTILE, "choices": [HOSTILE, "Three days."]}
    panel.contest(model, [panel.conflict() | {"topic": HOSTILE}], ask_author=asked, answer=HOSTILE)
    panel.rebut(model, samples.QA, "revises", revised=HOSTILE)
    round_ = panel.panel(viewer, agents=agents, inputs={"question": HOSTILE})
    assert_stays_text(question_form(round_))
    assert_stays_text(drawn(all_screens()["panel"].result, viewer, round_))
    assert_stays_text(drawn(show_map, round_))
    assert_stays_text(drawn(show_all_lanes, round_))


def test_requirements_stay_text_on_the_page_and_in_one_cell_of_the_report(viewer, model, drawn):
    prune.script(model)
    model.answer(prune.LEDGER, prune.ruling("keep", "defer", "cut", "cut", reason=HOSTILE) | {"core_problem": HOSTILE})
    waiting, screens = play(viewer, job="prune"), all_screens()["prune"]
    assert_stays_text(screens.question(waiting.but(marks={"candidate 1 text": HOSTILE})))
    round_ = go_on(viewer, waiting, f"edit 1: {HOSTILE}.")
    assert_stays_text(drawn(screens.result, viewer, round_))
    report = html.fromstring(to_html(results.as_markdown(round_)))
    cells = [cell.text_content() for cell in report.xpath("//tbody/tr[1]/td")]
    assert "<img src=x onerror=a()> |" in cells[1] and cells[2] == "Keep" and not report.xpath("//img")


def test_options_and_her_choice_stay_text(viewer, model, drawn):
    model.answer(samples.PM, samples.PM_REPLY.replace("Staff empty lockers after 3 days.", HOSTILE))
    options.script(model, {HOSTILE: (9,) * 4})
    review, screens = play(viewer), all_screens()["options"]
    debate = read.finished(viewer, choices.debate_card(viewer, review.id, "PM-1", new_round_id()))
    choices.settle(viewer, debate.id, HOSTILE, HOSTILE)
    debate, review = read.open_round(viewer, debate.id), read.open_round(viewer, review.id)
    assert_stays_text(drawn(screens.result, viewer, debate))
    assert_stays_text(drawn(screens.result, replace(viewer, share="replay"), debate))
    assert_stays_text(screens.on_cards(viewer, review)["PM-1"])


def test_a_drafts_fix_stays_text(viewer, model, drawn):
    draft.script(model)
    model.answer(draft.JUDGE, {"problem": HOSTILE, "quote": "", "fix": HOSTILE, "why": HOSTILE})
    waiting, screens = draft.start(viewer), all_screens()["draft"]
    assert_stays_text(screens.question(waiting))
    assert_stays_text(drawn(screens.result, viewer, go_on(viewer, waiting, "approve")))
