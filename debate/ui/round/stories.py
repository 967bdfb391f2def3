"""The test drive: each story, and how many of its situations the spec answers."""

from debate.core.situations import by_story
from debate.exports.hand_off import size_of
from debate.service import finish
from debate.service.app import Viewer
from debate.service.read import State
from debate.text.words import as_shown
from debate.ui.desk import view
from debate.ui.round.steps import is_pending, step_button


def show_stories(viewer: Viewer, now: State) -> None:
    round_, stories = now.round, by_story(now.round)
    running, tests = not now.under_way.isdisjoint(finish.NAMES), [one for _, own in stories for one in own]
    label = "Check the tests again" if round_.drive.whole else "Start the test drive"
    due = (
        not running and not is_pending(round_) and (not round_.drive.whole or round_.drive.text != round_.current_text)
    )
    frame = view.render(
        "ui/round/stories.html",
        round=round_,
        tests=tests,
        running=running,
        obstacle=finish.obstacle(round_),
        button=step_button(viewer, round_, "test drive", label, "" if stories else "sd-primary") if due else "",
    )
    parts = {
        story.id: view.render("ui/round/story.html", story=story, tests=own, size=size_of(story), as_shown=as_shown)
        for story, own in stories
    }
    key = f"stories {round_.id}"
    view.show_data(
        key, "parts", {"order": ["frame", *parts], "parts": view.changed_parts(key, {"frame": frame, **parts})}
    )
