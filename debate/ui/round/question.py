"""The question that a round waits on."""

from debate.core.round import Round
from debate.ui.desk import view
from debate.ui.kit.text import html
from debate.ui.round import operations


def question_form(round_: Round) -> str:
    assert round_.question
    choices = round_.question.choices
    inner = (
        f'<p class="sd-note">Your decision</p><h3 dir="auto">{html(round_.question.text)}</h3>'
        + "".join(view.tick(choice, False, 'name="choice"', "radio", choice) for choice in choices)
        + view.box("Or in your own words" if choices else "Your answer", "", 'name="text"')
        + view.actions(view.submit("Go on"))
    )
    return f'<div class="sd-panel sd-card">{view.form(inner, operations.answer_round, round_id=round_.id)}</div>'
