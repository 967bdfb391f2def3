"""The top of a round's screen: where it stands, and what is wrong or wanted."""

from collections.abc import Mapping

import streamlit as st
from markupsafe import Markup

from debate.core import progress
from debate.core.round import Round
from debate.core.standing import standing
from debate.core.turns import Usage
from debate.engine.live import Speech
from debate.exports.csv import csv_bytes, observation_rows
from debate.exports.report import cautions, source_of
from debate.jobs import all_jobs, results
from debate.service.app import Viewer
from debate.service.read import State
from debate.text.templates import with_breaks as html
from debate.text.words import counted, estimate_tokens
from debate.ui.desk import view
from debate.ui.jobs import all_screens
from debate.ui.kit import look
from debate.ui.kit.text import dollars, file_name, visitor_zone
from debate.ui.round import chatbot, operations
from debate.ui.round.question import question_form
from debate.ui.round.steps import unfinished
from debate.ui.shell.own_key import BILLED_TO_HER, ask_for_key, show_key_form

_ENDINGS = {
    "stopped": "This round was stopped before it finished.",
    "interrupted": "This round was interrupted, most likely by a restart of the server.",
}
_CHECKLIST_LIMIT = "The checklist applies fixed rules, and <b>misses most of what an AI model finds</b>."
_RECORDING = "<b>This is a recording.</b> A model wrote these replies in advance. Your choices and edits are real."


def spending(round_: Round, speeches: Mapping[str, Speech]) -> str:
    """As the server reported it, with an estimate for what is still being said."""
    usage, usd = round_.usage, round_.cost_usd
    for turn in round_.speaking:
        if speech := speeches.get(turn.key):
            output = estimate_tokens("".join(speech.pieces))
            usage += speech.usage + Usage(output=output)
            usd += speech.input_usd + output * turn.estimate.usd_per_output_token
    if not (round_.source.calls_a_model and (usage.total or usd)):
        return ""
    estimated = bool(speeches) or any(turn.status == "stopped" for turn in round_.debate)
    return f"{counted(usage.total, 'token')}, {usage.cache_read:,} from cache · {'about ' * estimated}{dollars(usd)}"


def csv_file(round_: Round, separator: str = ",") -> view.File:
    data = csv_bytes(observation_rows([round_], visitor_zone()), separator)
    return view.File(file_name(round_.title, f"-round-{round_.number}.csv"), data)


def show_headline(now: State, read_only: bool) -> None:
    round_ = now.round
    when = f"{round_.created.astimezone(visitor_zone()):%d %b %Y}".lstrip("0")
    job = f"Round {round_.number}" if results.reviews(round_) else all_jobs()[round_.format].label
    facts = " · ".join([job, when, *([] if round_.source.calls_a_model else [source_of(round_)])])
    headline, stands = results.headline(round_), standing(round_) if results.reviews(round_) else None
    if round_.question and (read_only or not now.is_last):
        instead = "Waiting for its author" if now.is_last else "Left unanswered"
        headline = headline.replace(progress.STATUS_WORDS["waiting"], instead)
    name = None if read_only else view.saved(operations.rename_spec, "title", round_id=round_.id)
    shown = view.render(
        "ui/round/head.html", title=round_.title, name=name, facts=facts, headline=headline, stands=stands
    )
    view.show(f"headline {round_.id}", shown)


def show_buttons(viewer: Viewer, now: State) -> None:
    round_ = now.round
    stop = (
        view.button("Stop", operations.stop_round, round_id=round_.id)
        if now.under_way and not viewer.share
        else Markup()
    )
    csv = view.download("Download CSV", "csv") * bool(round_.observations)
    view.show(f"buttons {round_.id}", view.actions(stop, csv), {"csv": lambda: csv_file(round_)}, width="content")


def show_notices(viewer: Viewer, now: State) -> None:
    round_ = now.round
    delays = [round_.delays.get(key) for key in ("", *(turn.key for turn in round_.asides))]  # These have no lane.
    told = [*filter(None, [_ENDINGS.get(round_.status), *delays]), *cautions(round_)]
    if round_.status in ("partial", "stopped", "interrupted"):
        told.append("All that was said, and your decisions, are saved.")
    parts = [_better_ways(viewer, now)]
    parts += [f'<p class="sd-note sd-remark" dir="auto">{html(remark)}</p>' for remark in progress.remarks(round_)]
    if told:
        tone = "sd-error" if round_.status == "failed" else "sd-caution"
        parts.append(f'<p class="{tone}" role="alert">{"<br>".join(map(html, told))}</p>')
    view.show(
        f"notices {round_.id}",
        Markup("".join([*parts, _way_on(viewer, now), Markup() if viewer.share else unfinished(now)])),
        chatbot.offers(viewer, round_) if not viewer.share else {},
    )
    if not round_.source.judges and not viewer.has_model and st.session_state.get(operations.ADDING_KEY):
        look.note(BILLED_TO_HER)
        show_key_form()
    if not viewer.share:
        ask_for_key(viewer, round_)


def _better_ways(viewer: Viewer, now: State) -> str:
    round_ = now.round
    if round_.adopted and now.is_last and not viewer.share:
        undo = view.button("Go back to my own layout", operations.unadopt_copy, "sd-quiet", round_id=round_.id)
        return view.actions(Markup("<span>The clean copy is now your spec.</span>"), undo)
    if round_.source.is_recording:
        return f'<p class="sd-limit">{_RECORDING}</p>'
    if round_.source.judges:
        return ""
    if viewer.share or not now.is_last:
        ways = []
    elif viewer.has_model:
        ways = [view.button("Review it with AI", operations.new_round, round_id=round_.id, backend="claude")]
    else:
        pasting = view.button("Use my own chatbot", operations.new_round, round_id=round_.id, backend="chatbot")
        ways = [pasting, view.button("Add a key", operations.show_key_box)]
    return view.actions(Markup(f"<span>{_CHECKLIST_LIMIT}</span>"), *ways)


def _way_on(viewer: Viewer, now: State) -> str:
    round_ = now.round
    if viewer.share:
        return '<p class="sd-note">The round waits for its author to answer a question.</p>' * bool(round_.question)
    if not now.is_last:
        latest = view.button("Open the latest round", operations.open_round, "sd-primary", round_id=now.spec_rounds[-1])
        return view.actions(Markup("<span>This spec has a later round, so this one is only a record.</span>"), latest)
    if round_.source.needs_paste and round_.resumable:
        return chatbot.review_form(round_)
    if round_.question:
        return (all_screens()[round_.format].question or question_form)(round_)
    if not round_.resumable:
        return ""
    failed = [turn.agent.name for turn in round_.failed_turns]
    label = "Resume" if round_.status in _ENDINGS else f"Retry {failed[0]}" if len(failed) == 1 else "Retry"
    return view.actions(view.button(label, operations.resume_round, "sd-primary", round_id=round_.id))
