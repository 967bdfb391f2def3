"""The demo's back end: a recorded review, and later rounds that say only what follows from her choices."""

import asyncio
import json

from debate.backends import Hear
from debate.backends.demo_finish import Edits, Finishing, clean_copy, drive_reply, repairs
from debate.core.briefs import Brief, Reply
from debate.core.events import Setup
from debate.core.observations import Observation
from debate.core.round import Round
from debate.core.sources import SOURCES
from debate.core.turns import Estimate
from debate.replies import grammar
from debate.text.quotes import locate

CHARACTERS_A_SECOND = 1500
_PIECE = 60
_FINISHING_SPEEDUP = 2
_LATER_VERDICT = (
    "A recording can only confirm the edits that you chose, and it ranks what is left as before. "
    "A live panel would also judge your own words, and look for new problems."
)


class Demo:
    def __init__(self, setup: Setup, recording: Round, edits: Edits, finishing: Finishing) -> None:
        self._setup, self._recording, self._edits, self._finishing = setup, recording, edits, finishing

    def estimate(self, brief: Brief, unseen_tokens: int = 0) -> Estimate:
        return Estimate()

    async def answer(self, brief: Brief, hear: Hear) -> Reply:
        if isinstance(self._setup, Round) and brief.key.startswith(("drive/", "copy/")):
            text, pace = self._finish(brief.key, self._setup), CHARACTERS_A_SECOND * _FINISHING_SPEEDUP
        else:
            text, pace = self._review(brief), CHARACTERS_A_SECOND
        for at in range(0, len(text), _PIECE):
            hear.said(text[at : at + _PIECE])
            await asyncio.sleep(_PIECE / pace)
        return Reply(text=text, model=SOURCES["demo"].label)

    def _review(self, brief: Brief) -> str:
        turn = next(turn for turn in self._recording.debate if turn.agent_id == brief.agent.id)
        if not self._setup.parent:
            return turn.text
        if isinstance(turn.data, dict):
            return json.dumps(turn.data | {"verdict": _LATER_VERDICT, "ready": False})
        checks = (self._check(point) for point in brief.earlier if point.id in brief.to_check)
        return "\n\n".join(filter(None, checks)) or f"[{grammar.NOTHING_FOUND}]"

    def _finish(self, key: str, round_: Round) -> str:
        if key.startswith("drive/"):
            return json.dumps(drive_reply(key, round_, self._finishing))
        copy = clean_copy(round_, self._recording.spec, self._edits, self._finishing)
        return json.dumps(repairs(round_, copy)) if key.startswith("copy/check") else copy

    def _check(self, point: Observation) -> str:
        """Words of her own get no answer, since a recording cannot judge them."""
        spec, edits = self._setup.spec, self._edits.get((point.id, point.resolution), ())
        if point.status == "accepted" and edits and point.edited is None:
            new = [locate(spec, edit["text"]) for edit in edits if edit["text"]]
            if point.written and all(new) and (span := locate(spec, max(point.written, key=len))):
                quote = " ".join(spec[slice(*span)].split())
                return f'[{grammar.FIXED}] {point.id}: The spec now has the rule that you chose.\nQuote: "{quote}"'
        if point.status != "accepted" and point.quotes and not point.former_quotes:
            return f"[{grammar.STILL_OPEN}] {point.id}: You have not settled this, and its passage still stands."
        return ""
