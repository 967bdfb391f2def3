"""The test drive, the clean copy and Finish it for me."""

from typing import Literal, get_args

from debate.backends.chatbot import paste
from debate.core.events import Confirmed, Pasted, RoundEnded, Setup
from debate.core.round import Round
from debate.core.spec import LONGEST_SPEC, checked, checked_note
from debate.editing import editor
from debate.engine.floor import Floor, Step, estimates
from debate.errors import Refused
from debate.exports.clean_copy import tagged_in, without_tags
from debate.finishing import flows
from debate.jobs import all_jobs
from debate.replies import next_round
from debate.service import delete, read, update
from debate.service.access import changing, changing_only, check
from debate.service.app import Viewer, backend_for
from debate.service.run import side_request
from debate.store import leases, log
from debate.text.diff import changed_lines
from debate.text.words import estimate_tokens

Name = Literal["test drive", "hand-off", "finish"]
NAMES: tuple[Name, ...] = get_args(Name)
_USUAL_TOKENS = 2500


def obstacle(round_: Round) -> str:
    """Return why these cannot run on this round, if they cannot."""
    if not all_jobs()[round_.format].reviews:
        return "Review the spec first."
    if not round_.source.judges:
        return "This needs an AI model or your own chatbot. Review the spec with one of those first."
    if round_.status in ("running", "waiting"):
        return "The review has to finish first."
    return ""


def start(viewer: Viewer, round_id: str, name: Name) -> None:
    """Run in the background, from wherever the round stands. No finished turn is paid for again."""
    check(viewer, round_id)
    viewer.app.runner.interrupt_lapsed()
    with changing(viewer, round_id) as opened:
        if reason := obstacle(opened.round):
            raise Refused(reason)
        running = {lease.aside for lease in leases.find(opened.connection, round_id=opened.round_id)}
        if name in running:
            return
        if any(update.writes(other) for other in running):
            raise Refused("Something else is still being written. Wait for it to finish, or stop it.")
        waiting = [
            state for state in opened.round.requests.values() if state.status == "waiting" and state.name in NAMES
        ]
        opened.append(*(state.but(status="stopped") for state in waiting))
        flow = flows.Flow(_write_decisions)
        side_request(
            viewer,
            opened,
            name,
            [],
            {"test drive": flow.test_drive, "hand-off": flow.hand_off, "finish": flow.finish}[name],
        )


async def _write_decisions(floor: Floor) -> None:
    key = f"{update.REVISE}{floor.round.sequence}"
    if floor.round.source.calls_a_model:
        await editor.revise(floor, key, floor.round.unwritten)
    else:
        await floor.record_from(lambda round_: update.written_by_code(round_, key))


def forecast(viewer: Viewer, round_: Round, name: Name) -> float:
    """Return what it is likely to cost, in dollars, with nothing cached."""
    if not round_.source.calls_a_model or obstacle(round_):
        return 0
    steps, writing = flows.steps(round_, name), Step("revise", editor.editor_brief(round_, round_.unwritten))
    edits = 2 if name == "finish" else bool(round_.unwritten)
    steps += [writing._replace(key=f"revise/{number}") for number in range(edits)]
    costs, length = estimates(backend_for(viewer, round_), steps), estimate_tokens(round_.current_text)
    output = {
        step.key: _USUAL_TOKENS
        + (2 * length // max(sum(one.brief.prose for one in steps), 1) if step.brief.prose else 0)
        for step in steps
    }
    return sum(cost.but(max_tokens=output[key]).most_usd for key, cost in costs.items())


def take_paste(viewer: Viewer, round_id: str, key: str, text: str) -> None:
    """Take her chatbot's reply to the prompt that a side request waits on. `go_on` then uses it."""
    with changing_only(viewer, round_id) as opened:
        wanted, text = opened.round.paste_wanted, checked_note(text, LONGEST_SPEC)
        if not wanted or wanted.key != key:
            raise Refused("This answers a prompt that is no longer needed. Copy the prompt again.")
        paste.refuse_the_prompt(text)
        opened.append(Pasted(key=key, text=paste.straightened(paste.without_citations(text))))


def go_on(viewer: Viewer, round_id: str) -> None:
    """Resume the request that waits for a paste, if one does."""
    check(viewer, round_id)
    requests = read.state(viewer, round_id).round.requests
    for name in NAMES:
        if name in requests and requests[name].status == "waiting":
            start(viewer, round_id, name)


def confirm(viewer: Viewer, round_id: str, point_ids: list[str]) -> None:
    with changing(viewer, round_id) as opened:
        points = map(opened.round.observation, point_ids)
        opened.append(*(Confirmed(observation=point.id) for point in points if point.assumed))


def adopt(viewer: Viewer, round_id: str, new_id: str) -> str:
    """Make the clean copy her spec, in a round of its own. Returns that round's id."""
    with changing_only(viewer, round_id) as opened:
        before = opened.round
        if not (copy := before.clean_copy) or not before.copy_is_current or before.unwritten:
            raise Refused("Bring the clean copy up to date first, or your latest changes would be lost.")
        viewer.app.runner.stop(opened)
        text = checked(without_tags(before, copy.text, mark="").strip() + "\n")
        lines = {
            name: without_tags(before, line, mark="").strip()
            for line in copy.text.split("\n")
            for name in tagged_in(line)
        }
        setup = _following(before, new_id, text)
        carried = [
            point.but(standing="fixed", written=(lines[point.id],) if point.id in lines else ())
            if point.id in copy.decisions
            else point
            for point in setup.carried
        ]
        setup = setup.but(carried=tuple(carried), clean_copy=copy.but(source=text), adopted=True)
        log.create(opened.connection, setup).append(RoundEnded(status="complete"))
    return new_id


def unadopt(viewer: Viewer, round_id: str, new_id: str) -> str:
    """Go back to her own layout. What she has decided since is kept, and is written into it again."""
    check(viewer, round_id)
    now = read.state(viewer, round_id)
    if not (now.is_last and now.round.adopted and now.round.parent in now.spec_rounds[:-1]):
        raise Refused("There is no earlier layout to go back to from here.")
    if any(edit.is_hers for edit in now.round.applied_edits):
        raise Refused("What you have typed into this copy would be lost. Copy it, and undo those changes first.")
    parent = read.state(viewer, now.spec_rounds[-2]).round
    if now.round.sequence <= 2:  # It has only started and ended.
        delete.delete_round(viewer, round_id)
        return parent.id
    with changing_only(viewer, round_id) as opened:
        viewer.app.runner.stop(opened)
        decisions = {point.id: point.decisions for point in opened.round.observations}
        unchanged = {point.id for point in parent.observations if point.decisions == decisions.get(point.id)}
        # With today's decisions, the edits for those that she has changed since drop out of the text.
        points = (point.but(decisions=decisions.get(point.id, point.decisions)) for point in parent.observations)
        parent = parent.but(observations=tuple(points))
        setup = _following(opened.round, new_id, parent.current_text)
        same = {point.id: point for point in next_round.carry(parent, parent.current_text) if point.id in unchanged}
        carried = [
            same.get(point.id) or point.but(written=(), edited=None, standing="still open") for point in setup.carried
        ]
        log.create(opened.connection, setup.but(carried=tuple(carried))).append(RoundEnded(status="complete"))
    return new_id


def _following(before: Round, new_id: str, text: str) -> Setup:
    kept = Setup(**{name: getattr(before, name) for name in Setup.model_fields})
    return kept.but(
        id=new_id,
        spec=text,
        parent=before.id,
        number=before.number + 1,
        changes=changed_lines(before.spec, text),
        # No chair will sort them again.
        carried=tuple(
            point.but(group=was.group, by_default=was.by_default, place=was.place)
            for point, was in zip(next_round.carry(before, text), before.observations, strict=True)
        ),
        adopted=False,
    )
