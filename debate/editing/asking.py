"""The answer to whatever she writes in the box: a question, an instruction, or other people's feedback."""

import re
from collections.abc import Mapping
from typing import Literal

from pydantic import BaseModel, Field

from debate.core.agents import Agent
from debate.core.briefs import BACKGROUND, Brief, prompts_of
from debate.core.conversation import Message, Suggested
from debate.core.edits import Edit
from debate.core.events import Decided, Event, Messaged, PointsAdded
from debate.core.observations import AUTHOR, Observation, Option, Severity
from debate.core.related import found_in
from debate.core.round import Round
from debate.editing.place import Proposal, placed
from debate.engine.floor import Floor
from debate.errors import Refused
from debate.text.quotes import find_quote
from debate.text.words import as_shown, count_words, counted, shortened, without_markdown

ASK = "ask/"
"""What the keys of these turns start with."""
ASSISTANT = Agent(id="assistant", name="Assistant", role="assistant", color="#6461ee", prompt="You assist the author.")
_prompt = prompts_of(__package__)
_REMEMBERED = 12
_QUOTED = re.compile(r'["“]([^"“”\n]+)["”]')


class Change(BaseModel):
    passage: str = Field(description="Copied exactly from the spec, where it occurs only once")
    text: str
    action: Literal["replace", "continue", "add_below"]


class Ask(BaseModel):
    speaker: str
    their_quote: str = Field(description="Their own words, copied exactly from the feedback")
    title: str = Field(description="What they ask for, in at most twelve words")
    quotes: list[str] = Field([], description="The passages of the spec or of a related document that it bears on")
    against: str = Field("", description="The id of a decision of hers that it goes against")
    against_spec: bool = Field(False, description="It goes against what a quoted passage says on purpose")
    rules: list[str] = Field(description="Two or three complete rules, with the one that you recommend first")
    severity: Severity = "minor"


class Answer(BaseModel):
    kind: Literal["found", "not_in_the_spec", "opinion", "changes", "feedback"]
    answer: str
    quotes: list[str] = []
    points: list[str] = Field([], description="The ids of the points that the answer rests on")
    changes: list[Change] = []
    asks: list[Ask] = []
    settling_quote: str = Field("", description="Of a colleague's answer: the part that answers her question, exactly")
    reply: str = ""


def ask_brief(round_: Round, message: Message) -> Brief:
    earlier = [one for one in round_.conversation if one.answer and one.key != message.key][-_REMEMBERED:]
    material = {
        BACKGROUND: round_.background,
        "points and decisions": "\n".join(_listed(round_, point) for point in round_.observations if not point.closed),
        "conversation so far": "\n\n".join(map(_recalled, earlier)),
    }
    if message.about:
        asked = round_.observation(message.about)
        material |= {"her question": asked.question or asked.title, "feedback": f"{message.speaker}: {message.text}"}
    else:
        material["her message"] = message.text
    task = _prompt("ask") + (f"\n\n{_prompt('colleague')}" if message.about else "")
    return Brief(
        task,
        ASSISTANT,
        round_.current_text,
        material=material,
        related=round_.related,
        shape=Answer,
        cached=not message.about,  # One question of hers often leads to another.
        max_tokens=12_000,
    )


def _listed(round_: Round, point: Observation) -> str:
    said = round_.decisions_in_force.get(point.id) or (
        point.decision.text or point.decision.who if point.decision else ""
    )
    return f"{point.id} ({'assumed' if point.assumed else point.status}) {point.title}" + (f" → {said}" if said else "")


def _recalled(message: Message) -> str:
    changes = [
        f"You suggested ({one.fate or 'undecided'}): {shortened(one.text, 200)}" for one in message.suggestions[:10]
    ]
    return "\n".join([f"Author: {shortened(message.text, 2000)}", f"You: {message.answer}", *changes])


async def answer(floor: Floor, message: Message) -> None:
    try:
        turn = await floor.speak(message.key, ask_brief(floor.round, message))
    except Refused:  # A colleague's answer that cannot be split is still taken, whole.
        await floor.write(lambda log, _: log.append(*_events(log.round, message, None, {}, "")))
        raise
    documents, said = await floor.documents(), turn.parsed(Answer) if turn.done else None
    await floor.write(lambda log, _: log.append(*_events(log.round, message, said, documents, turn.model)))


def _events(
    round_: Round, message: Message, said: Answer | None, documents: Mapping[str, str], source: str
) -> list[Event]:
    events: list[Event] = []
    cards: list[Observation] = []
    for ask in said.asks if said else ():
        if their_words := find_quote(message.text, ask.their_quote):
            cards.append(_card(round_, len(cards), ask, their_words, message, documents).but(source=source))
    if message.about and round_.observation(message.about).status == "waiting":
        # With no other card to hold the rest, all of the answer is hers to use, so that none of it is lost.
        part = (
            find_quote(message.text, said.settling_quote) if said and cards and len(cards) == len(said.asks) else None
        )
        events.append(Decided(observation=message.about, kind="answer", text=part or message.text, who=message.speaker))
    if cards:
        events.append(PointsAdded(points=tuple(cards)))
    return [*events, Messaged(message=_answered(round_, message, said, cards, documents))] if said else events


def _answered(
    round_: Round, message: Message, said: Answer, cards: list[Observation], documents: Mapping[str, str]
) -> Message:
    text, known = round_.current_text, {point.id for point in round_.observations}
    quotes, cited, _ = found_in(text, documents, said.quotes)
    points = [name for name in (name.strip().upper() for name in said.points) if name in known]
    wanted = [Suggested(id=f"{message.key}-{at}", **change.model_dump()) for at, change in enumerate(said.changes, 1)]
    suggestions = [one for one in wanted if not edit_for(text, one).problem]
    sources = "\n".join(
        [
            text,
            message.text,
            *documents.values(),
            *(_listed(round_, point) for point in round_.observations),
            *(one.text for one in wanted),
        ]
    )
    lines = [_QUOTED.sub(lambda quoted: _if_found(quoted, sources), without_markdown(said.answer)).strip() or "Done."]
    if said.kind == "found" and not (quotes or cited or points):
        lines = ["I could not find a passage that answers this, so take it that your spec does not say."]
    if unplaced := len(wanted) - len(suggestions):
        lines.append(
            f"{counted(unplaced, 'suggestion')} could not be placed in the text. Ask again for what is missing."
        )
    if lost := [ask.title for ask in said.asks if not find_quote(message.text, ask.their_quote)]:
        lines.append(f"No card was made for what I could not find in the feedback itself: {'; '.join(lost)}")
    return message.but(
        answer="\n\n".join(lines),
        quotes=quotes,
        cited=cited,
        points=tuple(dict.fromkeys([*points, *(card.id for card in cards)])),
        suggestions=tuple(suggestions),
        reply=without_markdown(said.reply).strip() if cards else "",
    )


def _if_found(quoted: re.Match[str], sources: str) -> str:
    return (
        quoted[0]
        if count_words(quoted[1]) < 5 or find_quote(sources, quoted[1])
        else "(a quote that is not in your spec)"
    )


def edit_for(text: str, suggestion: Suggested) -> Edit:
    """Return the suggestion as an edit of this text, which has a `problem` if it no longer fits."""
    return placed(text, Proposal(observations=[], **suggestion.model_dump(include=set(Change.model_fields)))).but(
        id=suggestion.id
    )


def _card(
    round_: Round, earlier: int, ask: Ask, their_words: str, message: Message, documents: Mapping[str, str]
) -> Observation:
    text, number = round_.current_text, earlier + 1 + sum(point.id.startswith("ASK-") for point in round_.observations)
    quotes, cited, _ = found_in(text, documents, ask.quotes)
    speaker = message.speaker or (ask.speaker if find_quote(message.text, ask.speaker) else "A colleague")
    against = next(
        (point for point in round_.observations if point.id == ask.against.strip().upper() and point.decision), None
    )
    lines = [f"{speaker} wrote: “{as_shown(their_words)}”"]
    if against:
        decided = round_.decisions_in_force.get(against.id) or f"you dismissed “{against.title}”."
        lines.append(f"This goes against your decision: {decided}")
    elif ask.against_spec and (quotes or cited):
        lines.append(f"This goes against what {'your spec' if quotes else cited[0].document} says.")
    rules = dict.fromkeys(filter(None, (without_markdown(rule).strip() for rule in ask.rules)))
    return Observation(
        id=f"ASK-{number}",
        tag="GOES_AGAINST" if len(lines) > 1 else "FEEDBACK",
        severity=ask.severity,
        title=shortened(without_markdown(ask.title) or their_words, 110),
        text="\n".join(lines),
        quotes=quotes,
        cited=cited,
        options=tuple(Option(text=rule, recommended=not at) for at, rule in enumerate(rules)),
        agent_id=AUTHOR,
        agent_name=shortened(speaker, 80),
        role=AUTHOR,
        color="#64748b",
        turn=AUTHOR,
        raised_in=round_.number,
    )
