from datetime import UTC, datetime, timedelta

from debate import get_agent
from debate.core import events as ev
from debate.core.turns import Seat
from debate.ui.round.playback import Playback


def test_a_replay_keeps_the_pace_of_speech_and_drops_the_time_that_a_person_took():
    timed = [
        (0, ev.TurnStarted(seat=Seat(key="a", agent=get_agent("pm")))),
        (3, ev.TextAdded(key="a", text="One ")),
        (3.5, ev.TextAdded(key="a", text="two")),
        (90, ev.TurnEnded(key="a", status="done")),
        (90, ev.RoundEnded(status="waiting")),
        (4000, ev.RoundResumed()),
        (4000, ev.RoundEnded(status="complete")),
        (9000, ev.Decided(observation="PM-1", kind="accept")),
    ]
    start = datetime(2026, 1, 1, tzinfo=UTC)
    log = [ev.Entry(at, start + timedelta(seconds=second), event) for at, (second, event) in enumerate(timed, 1)]
    playback = Playback(log)
    assert [len(playback.until(moment)) for moment in (0, 2.9, 3, 3.5, 8.4, 8.5, 9.5)] == [1, 1, 2, 3, 3, 5, 8]
    assert playback.until(3.5, after=2) == [log[2]]
    assert (playback.next_change(0), playback.seconds) == (8.5, 9.5)
