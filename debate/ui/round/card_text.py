"""What a card says, as HTML."""

from debate.core import progress
from debate.core.observations import Observation
from debate.core.round import Round
from debate.text.words import as_shown
from debate.ui.kit.look import chip
from debate.ui.kit.text import html

_STANCES = {"holds": "holds the point", "changes": "changed the point", "withdraws": "withdrew the point"}


def card_html(round_: Round, point: Observation, threaded: bool, options_shown: bool) -> str:
    """`options_shown` where a control below lists the options."""
    folded = point.status in ("dismissed", "closed")
    parts = [f'<div class="sd-chips">{"".join(_chips(round_, point))}</div>', f"<h3>{html(point.title)}</h3>"]
    if point.status == "fixed":
        parts += [_line("Fixed:", point.check.reason), *_quotes(point)] if point.check else []
    else:
        parts += [f"<p>{html(point.text)}</p>"] if point.text != point.title else []
        parts += [] if folded else [*_quotes(point), *_history(round_, point), *_way_forward(point, options_shown)]
    if point.closed and point.closed != "withdrawn":
        parts.append(_line("Set aside:", point.closed_reason))
    parts += _exchanges(round_, point)
    classes = " ".join(["sd-card", "sd-dim" * folded, "sd-threaded" * threaded])
    return f'<div class="{classes}" data-point="{html(point.id)}" dir="auto">{"".join(parts)}</div>'


def _line(label: str, text: str, kind: str = "") -> str:
    return f'<p class="{kind}"><b>{html(label)}</b> {html(text)}</p>'


def _chips(round_: Round, point: Observation) -> list[str]:
    chips = [chip(point.severity.capitalize(), kind=f"sd-{point.severity}")]
    chips += [chip(name, color, "sd-who") for name, color in progress.raised_by(round_, point).items()]
    chips.append(chip(point.tag, kind="" if point.known_tag else "sd-grey"))
    labels = [f"Size {point.size}"] if point.size else []
    if point.ruling and not point.closed:
        labels.append(point.ruling)
    if round_.number > 1 and point.standing != "settled":
        labels.append(point.standing.capitalize())
    if point.status not in ("open", "fixed"):
        labels.append((point.closed or point.status).capitalize())
    chips += [chip(label, kind="sd-outline") for label in labels]
    return [*chips, f'<span class="sd-aside">{html(point.id)}</span>']


def _quotes(point: Observation) -> list[str]:
    parts = [f"<blockquote>“{html(as_shown(quote))}”</blockquote>" for quote in point.quotes]
    if point.quotes_not_found:
        parts.append(
            '<p class="sd-note">The reviewer quoted words that are not in your spec, so they are left out.</p>'
        )
    return parts


def _history(round_: Round, point: Observation) -> list[str]:
    parts = []
    for earlier in round_.observations:
        if earlier.id in point.builds_on:
            parts.append(
                f'<p class="sd-note">Builds on {html(f"{earlier.id}, {earlier.agent_name}: {earlier.title}")}</p>'
            )
        elif earlier.closed == "merged" and earlier.same_as == point.id and earlier.text != point.text:
            parts.append(_line(f"{earlier.agent_name} too:", earlier.text, "sd-said"))
    if point.check:
        parts.append(_line(f"{point.check_label}:", point.check.reason))
    elif point.standing == "still open" and round_.status != "running":
        parts.append('<p class="sd-note">From an earlier round. No reviewer has confirmed a fix.</p>')
    if point.decisions and point.decisions[-1].by_panel:
        tried = point.but(decisions=point.decisions[:-1]).resolution
        parts += [_line("You decided earlier:", tried, "sd-said")] if tried else []
    return parts


def _way_forward(point: Observation, options_shown: bool) -> list[str]:
    parts = [_line("Fix:", point.fix)] if point.fix else []
    if point.question:
        parts.append(_line(f"Question for {point.who_knows}:" if point.who_knows else "Question:", point.question))
    if not options_shown:
        for option in point.options:
            text = " — ".join(filter(None, [option.text, option.consequence]))
            parts.append(_line("Recommended:" if option.recommended else "Option:", text))
        if (decision := point.decision) and (said := decision.text or decision.who):
            parts.append(_line("Waiting on:" if decision.kind == "ask" else "Decided:", said, "sd-said"))
    return parts


def _exchanges(round_: Round, point: Observation) -> list[str]:
    parts = []
    for exchange in point.exchanges:
        parts.append(_line("You:", exchange.message, "sd-said"))
        turn = round_.turn(exchange.turn)
        if exchange.stance:
            parts.append(_line(f"{point.agent_name} {_STANCES[exchange.stance]}:", exchange.answer, "sd-said"))
        elif turn and turn.status in ("failed", "stopped"):
            parts.append(_line(f"{point.agent_name} could not answer:", turn.problem or "it was stopped.", "sd-said"))
        elif exchange.turn.rpartition("/")[2].startswith(f"{round_.number}-"):
            parts.append(f'<p class="sd-said sd-thinking">{html(point.agent_name)} is thinking…</p>')
    return parts
