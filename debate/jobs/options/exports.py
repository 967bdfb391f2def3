"""A choice between options as Markdown, and as a zip of its papers."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from debate.core.round import Round
from debate.core.turns import Turn
from debate.exports import result
from debate.exports.report import cautions, escaped, verdict_parts
from debate.jobs.options.scores import CRITERIA, Case, Rebuttal, Table, choice_of, final_decision, table_of
from debate.text.quotes import find_quote
from debate.text.words import without_markdown

HEADINGS = {"feasibility": "Feasibility", "risk": "Risk (10 is safest)", "speed": "Speed", "quality": "Quality"}
ORDERS = ("In your order", "In reverse")


def said(turn: Turn) -> Case | Rebuttal:
    return turn.parsed(Case) if turn.phase == "opening" else turn.parsed(Rebuttal)


def speeches(round_: Round, agent_id: str) -> list[Turn]:
    """An advocate's opening, then its rebuttals."""
    return [turn for turn in round_.turns if turn.agent_id == agent_id and turn.done]


def speech(round_: Round, turn: Turn) -> str:
    """Words are shown as a quote only if the question or background has them."""
    words = said(turn)
    stance = f"**{words.stance.capitalize()}.** " if isinstance(words, Rebuttal) else ""
    parts = [stance + escaped(words.position)]
    for argument in words.arguments:
        if quote := find_quote(round_.spec, argument.quote):
            evidence = f"\n  > “{escaped(without_markdown(quote))}”"
        elif argument.quote.strip():
            evidence = " *(Left out: a quote that is not in your text.)*"
        else:
            evidence = " *(No quote from your text.)*"
        parts.append(f"- {escaped(argument.claim)}{evidence}")
    if isinstance(words, Case) and words.weakness:
        parts.append(f"**Admits:** {escaped(words.weakness)}")
    return "\n\n".join(parts)


def reasons(table: Table, heading: str = "###") -> str:
    parts = []
    for row in table.ranked:
        lines = []
        for name in CRITERIA:
            lines.append(f"- **{HEADINGS[name]}**")
            for order, scores in zip(ORDERS, row.passes, strict=True):
                lines.append(f"  - {order}, {scores.of(name).score}: {escaped(scores.of(name).reason)}")
        parts += [f"{heading} {escaped(row.option)}", "\n".join(lines)]
    return "\n\n".join(parts)


def scores_section(table: Table) -> result.Section:
    rows = []
    for row in table.ranked:
        totals = [*(scores.total(table.weights) for scores in row.passes), row.total(table.weights)]
        rows.append(
            {"Option": row.option, "Result": table.standing(row)}
            | {heading: f"{row.mean(name):g}" for name, heading in HEADINGS.items()}
            | {heading: f"{total:.2f}" for heading, total in zip((*ORDERS, "Total"), totals, strict=True)}
        )
    shared = {heading: heading for heading in ("Option", *HEADINGS.values())}
    on_page = shared | {f"Total {order.lower()}": order for order in ORDERS}
    in_report = shared | {heading: heading for heading in (*ORDERS, "Total", "Result")}
    note = f"Each score is the mean of two scorings, from 1 to 10. {weights_in_words(table)}"
    return result.Section("Scores", result.Table(rows, on_page, in_report), paragraphs=[note], look="figures")


def weights_in_words(table: Table) -> str:
    return f"Weights: {', '.join(f'{name} {table.weights[name]}' for name in CRITERIA)}."


def result_of(round_: Round) -> result.Result:
    sections = [scores_section(table)] if (table := table_of(round_)) else []
    if decision := final_decision(round_):
        sections.append(result.Section("Your decision", paragraphs=[decision.choice, decision.reason]))
    return sections


def _decision(round_: Round) -> str:
    decision = final_decision(round_)
    lines = [decision.choice, decision.reason] if decision else ["Not decided yet."]
    return "\n\n".join(map(escaped, filter(None, lines)))


def _synthesis(round_: Round) -> str:
    if not round_.verdict or not (table := table_of(round_)):
        return "\n\n".join(["There is no verdict, because the round did not finish.", *map(escaped, cautions(round_))])
    verdict = (result.Section(name, paragraphs=lines) for name, lines in verdict_parts(round_.verdict).items())
    return result.as_markdown([*verdict, scores_section(table), result.Section("Reasons", markdown=reasons(table))])


def papers(round_: Round) -> dict[str, str]:
    """N is the number of the option."""
    listed = choice_of(round_).options
    numbered = "\n".join(f"{number}. {escaped(option)}" for number, option in enumerate(listed, 1))
    files = {"question.md": f"{round_.spec.rstrip()}\n\n## Options\n\n{numbered}"}
    for number, (agent, option) in enumerate(zip(round_.agents, listed, strict=True), 1):
        opening, *rebuttals = [speech(round_, turn) for turn in speeches(round_, agent.id)] or ["It was not heard."]
        files[f"agent-{number}.md"] = f"# The case for: {escaped(option)}\n\n{opening}"
        if rebuttals:
            sections = (f"## Rebuttal {count}\n\n{text}" for count, text in enumerate(rebuttals, 1))
            files[f"rebuttal-{number}.md"] = "\n\n".join([f"# In defence of: {escaped(option)}", *sections])
    files["synthesis.md"] = f"# The verdict\n\n{_synthesis(round_)}"
    files["decision.md"] = f"# The author's decision\n\n{_decision(round_)}"
    return {name: f"{text}\n" for name, text in files.items()}


def as_zip(round_: Round) -> bytes:
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, text in papers(round_).items():
            archive.writestr(name, text)
    return buffer.getvalue()
