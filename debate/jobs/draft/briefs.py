"""Who takes part in a draft, and what each is given."""

from collections.abc import Mapping, Sequence
from string import ascii_uppercase

from debate.core.agents import Agent
from debate.core.briefs import Brief, prompts_of
from debate.core.events import Setup
from debate.core.turns import Turn
from debate.jobs.draft import pictures, shapes
from debate.jobs.draft.shapes import Assembly, PageSection, Part, Section, SpecSection, Theme
from debate.text.words import shortened

_prompt = prompts_of(__package__)
ASSEMBLY, JUDGING, REVISION = "assembly/lead", "judging/judge", "revision/editor"
_WORKER_COLORS = ("#3b82f6", "#14b8a6", "#f97316", "#ec4899", "#84cc16", "#06b6d4")
# Thinking counts against these. A part takes under 1,000 tokens, so a worker has three times that to think in.
_WORKER_TOKENS, _SHORT_TOKENS, _LONG_TOKENS = 4000, 6000, 12_000


def _agent(role: str, name: str, color: str, description: str) -> Agent:
    return Agent(id=role, role=role, name=name, color=color, description=description)


_LEAD = _agent("lead", "Lead", "#6366f1", "Plans the draft, then puts its parts together.")
_JUDGE = _agent("judge", "Judge", "#8b5cf6", "Picks the one fix that is worth most.")
_EDITOR = _agent("editor", "Editor", "#0ea5e9", "Makes the approved fix, and nothing else.")
_CRITICS = {
    "spec": (
        _agent("user", "User's critic", "#ef4444", "Asks whether it solves the problem of those who will use it."),
        _agent("builder", "Builder's critic", "#22c55e", "Asks whether it can be built and tested as written."),
    ),
    "page": (
        _agent("visitor", "Sceptical visitor", "#ef4444", "Asks what this is, why to trust it and what to do next."),
        _agent("designer", "Design critic", "#22c55e", "Asks whether the order and layout serve the author's intent."),
    ),
}


class Briefs:
    def __init__(self, setup: Setup, files: Mapping[str, bytes] | None = None) -> None:
        """Without `files` the images are blanks, which is enough to price a turn."""
        self._idea, self._kind = setup.spec, str(setup.inputs["kind"])
        self._page = self._kind == "page"
        names = [name for name in pictures.NAMES if setup.inputs.get(name)]
        self._images = tuple(pictures.as_image(name, files[name] if files else b"") for name in names)
        self._attached = "\n".join(
            f"Image {at}: the author's {pictures.NAMES[name]}" for at, name in enumerate(names, 1)
        )
        self.section: type[Section] = PageSection if self._page else SpecSection

    def lead(self) -> Brief:
        return Brief(
            _prompt(f"plan_{self._kind}"),
            _LEAD,
            self._idea,
            material={"attached images": self._attached},
            images=self._images,
            shape=shapes.PagePlan if self._page else shapes.Plan,
            max_tokens=_LONG_TOKENS,
        )

    def workers(self, lead: Turn, parts: Sequence[Part]) -> dict[str, Brief]:
        briefs = {}
        for part, keys, color in zip(parts, shapes.worker_keys(parts), _WORKER_COLORS, strict=False):
            for key, angle, letter in zip(keys, part.angles, ascii_uppercase, strict=False):
                worker = Agent(
                    id=key.partition("/")[2],
                    role="worker",
                    name=f"{shortened(part.name, 30)} writer{f' {letter}' * bool(angle)}".strip(),
                    color=color,
                    description=shortened(angle or part.assignment, 140),
                    prompt="You are one of several writers who work at the same time.",
                )
                material = {"your part": f"{part.name}: {part.assignment}", "your angle": angle}
                briefs[key] = Brief(
                    _prompt(f"write_{self._kind}"),
                    worker,
                    self._idea,
                    (lead,),
                    material,
                    shape=self.section,
                    fast=True,
                    max_tokens=_WORKER_TOKENS,
                )
        return briefs

    def assembly(self, heard: Sequence[Turn] = (), drafts: Sequence[Sequence[Turn]] = ()) -> Brief:
        numbers = (
            f"Part {part}, alternative {number}: {turn.agent.name}"
            for part, turns in enumerate(drafts, 1)
            for number, turn in enumerate(turns, 1)
        )
        material = {"who wrote what": "\n".join(numbers)}
        shape = Assembly[PageSection] if self._page else Assembly[SpecSection]
        return Brief(
            _prompt("assemble"), _LEAD, self._idea, tuple(heard), material, shape=shape, max_tokens=_LONG_TOKENS
        )

    def critics(self, heard: Sequence[Turn] = (), version: str = "") -> dict[str, Brief]:
        material = {"attached images": self._attached, "version 1": version}
        return {
            f"critique/{critic.id}": Brief(
                _prompt("critique"),
                critic,
                self._idea,
                tuple(heard),
                material,
                images=self._images,
                shape=shapes.Critique,
                max_tokens=_SHORT_TOKENS,
            )
            for critic in _CRITICS[self._kind]
        }

    def judge(self, heard: Sequence[Turn] = (), version: str = "") -> Brief:
        material = {"version 1": version}
        return Brief(
            _prompt("judge"), _JUDGE, self._idea, tuple(heard), material, shape=shapes.Ruling, max_tokens=_SHORT_TOKENS
        )

    def editor(self, judge: Turn, sections: Sequence[Section], theme: Theme | None, fix: str) -> Brief:
        material = {
            "version 1": "\n".join(
                f"Part {at}: {spec_section.model_dump_json()}" for at, spec_section in enumerate(sections, 1)
            ),
            "theme": theme.model_dump_json() if theme else "",
            "the approved fix": fix,
        }
        shape = shapes.PageRework if self._page else shapes.Rework[SpecSection]
        return Brief(_prompt("revise"), _EDITOR, self._idea, (judge,), material, shape=shape, max_tokens=_LONG_TOKENS)


def roster(kind: str) -> tuple[Agent, ...]:
    """Those who are known before the lead has chosen its workers."""
    return (_LEAD, *_CRITICS[kind], _JUDGE)
