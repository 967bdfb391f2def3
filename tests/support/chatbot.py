"""A chatbot's reply to the one prompt, on `samples.SPEC`."""

import json
import re
from itertools import count

from tests.support import samples

RANKING = samples.ranking(
    decide_now=[{"id": "PM-1", "severity": "blocker"}],
    small_fixes=[{"id": "PM-2", "severity": "minor"}],
    for_others=[{"id": name, "role": "", "severity": "major"} for name in ("ENGINEER-1", "QA-2", "QA-1")],
)


def _part(name, prefix, reply):
    numbers = count(1)
    return f"=== {name} ===\n" + re.sub(r"(?m)^\[", lambda _: f"{prefix}-{next(numbers)} [", reply)


REPLY = "\n".join(
    [
        _part("Product Manager", "PM", samples.PM_REPLY),
        _part("QA Engineer", "QA", samples.QA_REPLY),
        _part("Engineer", "ENGINEER", samples.ENGINEER_REPLY),
        f"=== Chair ===\n{json.dumps(RANKING, indent=1)}\n=== End ===",
    ]
)
