"""Writes docs/reference.md and the rule tables of docs/checklist.md from the code: python -m scripts.reference"""

from argparse import Action, ArgumentParser
from pathlib import Path

from debate.backends.claude.prices import PRICES
from debate.cli.arguments import parser
from debate.exports.csv import COLUMNS
from debate.settings import Settings
from debate.text.tables import pipe_table
from scripts import checklist

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"
TEMPLATE = """\
# Reference

Generated from the code by `make reference`. The HTTP API has [its own page](api.md).

## Commands

`make run` installs `spec-debate` into `.venv/bin`. Results go to standard output; progress and errors to standard
error. Rounds run from the terminal or Python share one history, apart from every visitor's.

{exit_codes} An incomplete round exits 3 even where `--fail-on` is met.

{commands}

## Settings

From the environment, or for the page and `check` also from Streamlit's secrets. Lists are separated by commas. With
neither a key nor a base URL, the checklist serves.

{settings}

### Known prices

Dollars per million tokens; `debate/backends/claude/prices.py` gives their date. See also
[other providers' ids](models.md#other-providers).

{prices}

## CSV columns

One row for each observation, in UTF-8 with a BOM. A cell that a spreadsheet would run as a formula starts with an
apostrophe.

{columns}

## A round as JSON

| Field | Holds |
|---|---|
| `id`, `title`, `created`, `format`, `spec` | What was run, and on what |
| `status` | `running`, `waiting`, `complete`, `partial`, `failed`, `stopped` or `interrupted` |
| `problem` | Why it ended early, where no turn says so |
| `backend` | `claude` (any server with its API) or `checklist` |
| `number`, `parent` | Its place among the rounds of its spec |
| `usage`, `cost_usd` | Tokens as the server reported them, and their price |
| `question` | `text` and `choices` while it waits for you, or null |
| `verdict` | The conclusion of the chair, a panel or another job, or null. A chair's two sentences are its \
`decision`, and `details.ready` says whether the spec is ready to build |
| `unranked` | True when the chair could not finish. The round is still complete, and `resume` tries again |
| `turns` | Each with `key`, `agent_id`, `status`, `text`, `problem`, `model` and `remarks`, which is what it \
said beside its points. The chair's turn is not among them |
| `observations` | Each with `id`, `agent_id`, `tag`, `severity`, `title`, `text`, `quotes`, `status`, its way forward \
and its `decision`. `assumed` is true until you confirm a decision that `finish` took for you |
| `current_spec` | The spec with your decisions written in, and assumed rules marked |
| `not_applied` | Edits that could not be placed, each with its `observations` and the `problem` |
| `ready`, `obstacles` | Whether it is ready to build, and what stands in the way, the most pressing first |
| `stories` | From the test drive. Each has `id`, `title`, `text`, `size`, `depends_on` and `tests`. A test has `id`, \
`given`, `when`, `then`, `quotes`, a `state` (`answered`, `open` or `outdated`) and the id of its \
`observation`, or null |
| `clean_copy` | Its `text`, whether it is `current`, and the `doubts` that its check left, or null |
| `conversation` | What you have asked. Each has your `text`, the `answer` (empty until it comes), its `quotes`, \
`cited`, `observations` and `suggestions`, and any `reply` to send to those who gave feedback |

The chair sets `severity`, `place` and `group` (`decide`, `choice`, `small` or `others`; null when not ranked), and
`raised_as` keeps the reviewer's own grade. `additions` holds what colleagues said on the point, and `clashes` its rules
that cannot be taken together with another point's. A conflict between decisions is an observation too, and its
`between` holds their ids.

`whose` says whose choice a point is: `hers` (the author's), `default` (a rule that she would probably just take) or
`others`. It is null when not ranked. A default's `group` is `choice` or `small`.

`topic` is what the spec missed, from the chair's [fixed list](history.md#how-trends-are-counted), or null.

A reviewer's `text` gives each point in this form. The first line alone, even as `[TAG]: text`, is also a point.

```text
[REQUIREMENT] major: The pickup window has two lengths
Why: Readers are promised one deadline and staff work to another.
Quote: "The reader has 3 days"
Quote: "Staff empty lockers after 5 days"
Recommended: Readers have 5 days to collect a book.
Effect: Matches the staff routine
Option: Staff empty lockers after 3 days.
Effect: Frees lockers sooner
```

In place of the rules, a point may end with `Fix: wording` or `Ask: Role — question`. `Ask: Author` names nobody else to
ask. Up to eight quotes are kept. `Effect:` is the `consequence` of the rule above it. Without that line, a dash after a
finished sentence starts the consequence, and any other dash is part of the rule.

`quotes` holds only exact substrings of `spec`. A `closed` observation says why in `closed` (`withdrawn`, `merged`,
`repeated` or `rejected`) and `closed_reason`. A later round lists the earlier rounds' observations too, under their
own ids.

## Python

```python
from debate import Agent, get_agent, get_all_agents, on_accept, register_agent, review

register_agent(
    Agent(id="ops", name="Operations", role="engineer", color="#f59e0b", tags=["RISK"], prompt="You run it at 3 a.m.")
)
on_accept(lambda text, role: print("Accepted:", role, text))

finished = review("# Export\\n\\nThe export should be fast. Its size limit is TBD.")
for observation in finished.observations:
    print(observation.id, observation.severity, observation.title)
```

| Name | Does |
|---|---|
| `review(text)` | Returns the finished round, with the attributes `id`, `status`, `backend`, `spec`, `cost_usd`, \
`verdict`, `turns` and `observations` as in the JSON. Raises `debate.Refused` if it cannot start |
| `Agent` | `id`, `name`, `role`, `color`, `description`, `tags`, `prompt`, `model`. `{{prior_context}}` in a prompt \
stands for what was said before; without it, that goes above the prompt |
| `get_agent(id)`, `get_all_agents()` | One agent or `None`; all, in speaking order |
| `register_agent(agent)` | Adds one at the end, or replaces the one with its id |
| `on_accept(callback)` | Calls `callback(text, role)` once for each observation accepted or answered in this process |
| `debate.documents.read_document(data)` | Reads a file's bytes, as [Documents](documents.md) describes |

Only these names, the commands, the settings, the CSV columns, the JSON and the HTTP API are kept from release to
release. Everything else below `debate` is internal.
"""


def argument(action: Action) -> tuple[str, str]:
    value = "|".join(action.choices) if action.choices else action.metavar
    default = f"default `{action.default}`" if action.choices and action.default else ""
    words = [*action.option_strings, str(value)] if value else action.option_strings
    return f"`{' '.join(words)}`", action.help or default


def command(name: str, argument_parser: ArgumentParser) -> str:
    rows = [argument(action) for action in argument_parser._actions if action.dest != "help"]
    return f"### `{name}`\n\n{argument_parser.description}." + (
        f"\n\n{pipe_table([('Argument', 'Meaning'), *rows])}" if rows else ""
    )


def reference() -> str:
    root = parser()
    commands = next(action.choices for action in root._actions if isinstance(action.choices, dict))
    settings = [
        (f"`{field.alias}`", "" if field.default in ("", (), None) else f"`{field.default}`", field.description)
        for field in Settings.model_fields.values()
    ]
    prices = [(f"`{model}`", *price) for model, price in PRICES.items()]
    columns = [(f"`{name}`", meaning) for name, meaning in COLUMNS.items()]
    return TEMPLATE.format(
        exit_codes=root.epilog,
        commands="\n\n".join(command(name, subparser) for name, subparser in commands.items()),
        settings=pipe_table([("Name", "Default", "Meaning"), *settings]),
        prices=pipe_table([("Model", "Input", "Output", "Cache write", "Cache read"), *prices]),
        columns=pipe_table([("Column", "Holds"), *columns]),
    )


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
    checklist.PAGE.write_text(checklist.manual(), "utf-8")
