import pytest
from hypothesis import given
from hypothesis import strategies as st

from debate import get_all_agents
from debate.core.agents import Agent, agents_from_toml
from debate.errors import Refused
from debate.reviewers import define
from debate.service import read, reviewers
from debate.service.app import Viewer
from tests.support.databases import on_both_databases
from tests.support.rounds import play

SENTENCE = "A finance controller who checks that every {charge} can be traced"
TABLE = '[[agents]]\nid = "ops"\nname = "Operations"\nrole = "ops"\n'


def seated(viewer):
    return [agent.id for agent in reviewers.panel(viewer)]


def write(viewer, sentence=SENTENCE):
    return reviewers.add(viewer, define.from_sentence(sentence, reviewers.roster(viewer).everyone.values()))


def test_ready_made_reviewers_can_be_named_but_start_off(viewer):
    bench = reviewers.roster(viewer).bench
    assert [agent.id for agent in bench] == ["security", "design", "data", "privacy", "support", "sceptic"]
    assert seated(viewer) == [agent.id for agent in get_all_agents()] == ["pm", "qa", "engineer"]
    _, security = reviewers.named(viewer, ["pm", "security"])
    assert (security.color, security.tags) == ("#a855f7", ("VULNERABILITY", "RISK", "MITIGATION", "QUESTION"))
    everyone = [*get_all_agents(), *bench]
    assert define.read_panel(define.write_panel(everyone).encode(), {}) == everyone


@on_both_databases
def test_her_changes_last_and_are_hers_alone(viewer, visit):
    reviewers.switch(viewer, "security", True)
    reviewers.switch(viewer, "qa", False)
    reviewers.move(viewer, "security", -1)
    reviewers.move(viewer, "pm", -1)
    write(viewer)
    assert seated(visit()) == ["pm", "security", "engineer", "finance"]
    assert seated(Viewer(viewer.app, "ben")) == ["pm", "qa", "engineer"]


def test_a_round_uses_her_panel_and_keeps_it_after_she_changes_it(viewer, model):
    model.answer(SENTENCE, "[GAP] major: Late fees leave no record\nWhy: Nobody can audit them.\nFix: Record each fee.")
    finance = write(viewer)
    reviewers.edit(viewer, finance.but(model=viewer.app.settings.fast_model))
    round_ = play(viewer)
    reviewers.discard(viewer, finance.id)
    kept = read.open_round(viewer, round_.id)
    assert (kept.status, kept.observation("FINANCE-1").agent_name) == ("complete", "Finance controller")
    assert model.asked(SENTENCE)[-1].body["model"] == viewer.app.settings.fast_model
    assert seated(viewer) == ["pm", "qa", "engineer"]


def test_reset_restores_the_hosts_panel_and_keeps_what_she_wrote(viewer):
    write(viewer)
    reviewers.edit(viewer, get_all_agents()[0].but(name="Owner"))
    reviewers.switch(viewer, "qa", False)
    reviewers.reset(viewer)
    assert reviewers.panel(viewer) == get_all_agents()
    assert reviewers.named(viewer, ["finance"])[0].description == SENTENCE


def test_the_last_reviewer_stays_on(viewer):
    reviewers.switch(viewer, "pm", False)
    reviewers.switch(viewer, "qa", False)
    with pytest.raises(Refused, match="at least one reviewer"):
        reviewers.switch(viewer, "engineer", False)
    assert seated(viewer) == ["engineer"]


def test_her_panel_follows_the_hosts_later_changes(visit, tmp_path):
    before = visit(models="big")
    reviewers.edit(before, get_all_agents()[0].but(model="big", name="Owner"))
    reviewers.switch(before, "qa", False)
    (tmp_path / "agents.toml").write_text(TABLE + 'model = "private"')
    after = visit(agents_file=tmp_path / "agents.toml")
    panel = reviewers.panel(after)
    assert [(agent.name, agent.model) for agent in panel] == [
        ("Owner", ""),
        ("Engineer", ""),
        ("Operations", "private"),
    ]
    reviewers.import_panel(after, define.write_panel(panel).encode())
    with pytest.raises(Refused, match="cannot use the model"):
        reviewers.edit(after, panel[0].but(model="private"))


def test_a_bad_edit_is_explained_and_changes_nothing(viewer):
    for change, message in [
        ({"name": " "}, "name is missing"),
        ({"name": "qa engineer"}, "already a reviewer called QA Engineer"),
        ({"color": "red;"}, "not a colour"),
        ({"color": "#EF4444"}, "QA Engineer already has the colour"),
        ({"tags": ("risk", "RISK")}, "RISK is listed twice"),
        ({"tags": ("リスク",)}, "letters from A to Z"),
        ({"tags": ("fixed",)}, "already means something"),
        ({"model": "priciest"}, "Choose from: claude"),
        ({"prompt": "", "description": ""}, "prompt is empty"),
        ({"prompt": "x" * 20_001}, "limit is 20,000"),
        ({"id": "gone"}, "no longer on your list"),
    ]:
        with pytest.raises(Refused, match=message):
            reviewers.edit(viewer, get_all_agents()[0].but(**change))
    assert reviewers.panel(viewer) == get_all_agents()


def test_a_bad_import_is_explained_and_changes_nothing(viewer):
    write(viewer)
    before, second = reviewers.roster(viewer), TABLE.replace("ops", "two").replace("Operations", "Two")
    for text, message in [
        ("[[agents]\n", "not valid TOML.*line 1"),
        (f"```toml\n{TABLE}```\n", "code fence"),
        (f"Here is your panel:\n\n```toml\n{TABLE}```", "code fence"),
        (TABLE.replace("role =", "role\xa0="), "line 4.*no-break space"),
        (TABLE.replace('"Operations"', "“Operations”"), "line 3.*curly quotation marks"),
        ("agents = [1]", "names no reviewers"),
        ("", "names no reviewers"),
        (TABLE + TABLE, "Reviewer 2.*already has the id"),
        (TABLE + 'color = "#fff"\n' + second + 'color = "#FFFFFF"', "Reviewer 2.*already has the colour"),
        (TABLE + 'colour = "#fff"', "“colour” is not known"),
        (TABLE + "color = 3", "must be text"),
        (TABLE + 'tags = "RISK"', "must be a list"),
        (TABLE + 'model = "priciest"', "cannot use the model"),
        (TABLE.replace('id = "ops"', 'id = "a b"'), "id “a b” cannot be used"),
        (TABLE.replace('id = "ops"', 'id = "PM"'), "only in its capitals"),
        ("#" * 400_000, "too large"),
    ]:
        with pytest.raises(Refused, match=message):
            reviewers.import_panel(viewer, text.encode())
    assert reviewers.roster(viewer) == before


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-16", "\r\n"), ("cp1250", "\r")])
def test_a_panel_is_read_in_the_encoding_that_it_was_saved_in(encoding, line_end, visit, tmp_path):
    prompt = "Sprawdź, czy użytkownik może zmienić ilość towarów i złożyć zamówienie."
    data = f'{TABLE}prompt = "{prompt}"\n'.replace("\n", line_end).encode(encoding)
    (tmp_path / "agents.toml").write_bytes(data)
    assert define.read_panel(data, {})[0].prompt == prompt
    assert reviewers.panel(visit(agents_file=tmp_path / "agents.toml"))[-1].prompt == prompt


def test_an_exported_panel_suits_a_colleague_and_the_host(viewer, visit, tmp_path):
    write(viewer)
    reviewers.move(viewer, "finance", -3)
    reviewers.switch(viewer, "pm", False)
    exported = define.write_panel(reviewers.panel(viewer))
    colleague = Viewer(viewer.app, "ben")
    write(colleague, "A translator")
    reviewers.import_panel(colleague, exported.encode("utf-8-sig"))
    assert reviewers.panel(colleague) == reviewers.panel(viewer)
    assert "translator" in [agent.id for agent in reviewers.roster(colleague).bench]
    (tmp_path / "agents.toml").write_text(exported, "utf-8")
    assert seated(visit("cy", agents_file=tmp_path / "agents.toml"))[-1] == "finance"


def test_an_import_replaces_only_her_reviewer_of_the_same_name_and_never_makes_two_of_one_name(viewer):
    hers = [write(viewer, sentence) for sentence in ("法务", "A finance controller", "A translator")]
    theirs = [
        Agent(id="own", name="安全", role="own"),
        Agent(id="money", name="finance controller", role="own"),
        Agent(id="sec", name="Security", role="own"),
        get_all_agents()[0].but(name="Translator"),
    ]
    data = define.write_panel([agent.but(color=f"#00000{at}") for at, agent in enumerate(theirs)]).encode()
    reviewers.import_panel(viewer, data)
    assert [(agent.id, agent.name) for agent in reviewers.panel(viewer)] == [
        *(("own2", "安全"), ("finance", "finance controller"), ("sec", "Security 2"), ("pm", "Translator 2"))
    ]
    assert reviewers.named(viewer, ["own", "translator"]) == hers[::2]
    once = reviewers.roster(viewer)
    reviewers.import_panel(viewer, data)
    assert reviewers.roster(viewer) == once


@pytest.mark.parametrize(
    ("sentence", "name"),
    [
        ("A head of engineering who hates surprises", "Head of engineering"),
        ("A head of engineering that reads every line", "Head of engineering"),
        ("A senior marketing manager with no patience", "Senior marketing manager"),
        ("Our wholesale buyer, who counts crates", "Wholesale buyer"),
        ("A director of machine learning at a bank", "Director of machine learning at a bank"),
        ("A senior, sceptical engineer who has seen it all", "Senior, sceptical engineer"),
        ("A buyer, who counts", "Buyer"),
        ("A German wholesale buyer", "German wholesale buyer"),
        ("A lawyer looking for promises that we cannot keep", "Lawyer"),
    ],
)
def test_a_reviewer_is_named_for_the_whole_of_its_role(sentence, name):
    assert define.from_sentence(sentence, []).name == name


@given(st.text(st.characters(codec="utf-8", exclude_characters="\r"), min_size=1))
def test_any_prompt_survives_export(prompt):
    agent = Agent(id="own", name="Own", role="own", prompt=prompt)
    assert agents_from_toml(define.write_panel([agent])) == [agent]


@given(st.text(min_size=1, max_size=300).filter(str.split))
def test_any_sentence_makes_a_reviewer_that_can_be_saved_twice(sentence):
    others = get_all_agents()
    for _ in range(2):
        draft = define.from_sentence(sentence, others)
        agent = define.checked(dict(draft.but(id=define.free_id(draft.name, others))))
        define.check_distinct(agent, others)
        assert agent.description in agent.prompt
        others.append(agent)
