"""What a card says, as HTML."""

from debate.core import progress
from debate.core.observations import Observation
from debate.core.round import Round
from debate.text.words import as_shown
from debate.ui.kit.look import chip
from debate.ui.kit.text import html

_STANCES = {"holds": "holds the point", "changes": "changed the point", "withdraws": "withdrew the point"}


def card_html(round_: Round, each: Observation, threaded: bool, options_shown: bool) -> str:
    """`options_shown` where a control below lists the options."""
    folded = each.status in ("dismissed", "closed")
    parts = [f'<div class="sd-chips">{"".join(_chips(round_, each))}</div>', f"<h3>{html(each.title)}</h3>"]
    if each.status == "fixed":
        parts += [_line("Fixed:", each.check.reason), *_quotes(each)] if each.check else []
    else:
        parts += [f"<p>{html(each.text)}</p>"] if each.text != each.title else []
        parts += [] if folded else [*_quotes(each), *_history(round_, each), *_way_forward(each, options_shown)]
    if each.closed and each.closed != "withdrawn":
        parts.append(_line("Set aside:", each.closed_reason))
    parts += _exchanges(round_, each)
    classes = " ".join(["sd-card", "sd-dim" * folded, "sd-threaded" * threaded])
    return f'<div class="{classes}" data-point="{html(each.id)}" dir="auto">{"".join(parts)}</div>'


def _line(label: str, text: str, kind: str = "") -> str:
    return f'<p class="{kind}"><b>{html(label)}</b> {html(text)}</p>'


def _chips(round_: Round, each: Observation) -> list[str]:
    chips = [chip(each.severity.capitalize(), kind=f"sd-{each.severity}")]
    chips += [chip(name, color, "sd-who") for name, color in progress.raised_by(round_, each).items()]
    chips.append(chip(each.tag, kind="" if each.known_tag else "sd-grey"))
    labels = [f"Size {each.size}"] if each.size else []
    if each.ruling and not each.closed:
        labels.append(each.ruling)
    if round_.number > 1 and each.standing != "settled":
        labels.append(each.standing.capitalize())
    if each.status not in ("open", "fixed"):
        labels.append((each.closed or each.status).capitalize())
    chips += [chip(label, kind="sd-outline") for label in labels]
    return [*chips, f'<span class="sd-aside">{html(each.id)}</span>']


def _quotes(each: Observation) -> list[str]:
    parts = [f"<blockquote>“{html(as_shown(quote))}”</blockquote>" for quote in each.quotes]
    if each.quotes_not_found:
        parts.append(
            '<p class="sd-note">The reviewer quoted words that are not in your spec, so they are left out.</p>'
        )
    return parts


def _history(round_: Round, each: Observation) -> list[str]:
    parts = []
    for earlier in round_.observations:
        if earlier.id in each.builds_on:
            parts.append(
                f'<p class="sd-note">Builds on {html(f"{earlier.id}, {earlier.agent_name}: {earlier.title}")}</p>'
            )
        elif earlier.closed == "merged" and earlier.same_as == each.id and earlier.text != each.text:
            parts.append(_line(f"{earlier.agent_name} too:", earlier.text, "sd-said"))
    if each.check:
        parts.append(_line(f"{each.check_label}:", each.check.reason))
    elif each.standing == "still open" and round_.status != "running":
        parts.append('<p class="sd-note">From an earlier round. No reviewer has confirmed a fix.</p>')
    if each.decisions and each.decisions[-1].by_panel:
        tried = each.but(decisions=each.decisions[:-1]).resolution
        parts += [_line("You decided earlier:", tried, "sd-said")] if tried else []
    return parts


def _way_forward(each: Observation, options_shown: bool) -> list[str]:
    parts = [_line("Fix:", each.fix)] if each.fix else []
    if each.question:
        parts.append(_line(f"Question for {each.who_knows}:" if each.who_knows else "Question:", each.question))
    if not options_shown:
        for option in each.options:
            text = " — ".join(filter(None, [option.text, option.consequence]))
            parts.append(_line("Recommended:" if option.recommended else "Option:", text))
        if (decision := each.decision) and (said := decision.text or decision.who):
            parts.append(_line("Waiting on:" if decision.kind == "ask" else "Decided:", said, "sd-said"))
    return parts


def _exchanges(round_: Round, each: Observation) -> list[str]:
    parts = []
    for exchange in each.exchanges:
        parts.append(_line("You:", exchange.message, "sd-said"))
        turn = round_.turn(exchange.turn)
        if exchange.stance:
            parts.append(_line(f"{each.agent_name} {_STANCES[exchange.stance]}:", exchange.answer, "sd-said"))
        elif turn and turn.status in ("failed", "stopped"):
            parts.append(_line(f"{each.agent_name} could not answer:", turn.problem or "it was stopped.", "sd-said"))
        elif exchange.turn.rpartition("/")[2].startswith(f"{round_.number}-"):
            parts.append(f'<p class="sd-said sd-thinking">{html(each.agent_name)} is thinking…</p>')
    return parts
