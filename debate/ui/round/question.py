"""The question that a round waits on."""

from markupsafe import Markup

from debate.core.round import Round
from debate.ui.desk import view
from debate.ui.round import operations


def question_form(round_: Round) -> Markup:
    fields = view.render("ui/round/question.html", question=round_.question)
    form = view.form(fields, operations.answer_round, round_id=round_.id)
    return Markup('<div class="sd-panel sd-card">{}</div>').format(form)
