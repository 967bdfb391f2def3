"""Copying a prompt for her own chatbot, and pasting its reply."""

from dataclasses import replace

from markupsafe import Markup

from debate.core.round import Round
from debate.service import chatbot, finish
from debate.service.app import Viewer
from debate.text.words import counted
from debate.ui.desk import view
from debate.ui.desk.courier import operation
from debate.ui.round import operations

WHERE_IT_GOES = "It holds your whole spec, which goes wherever you paste it. Use a chatbot that your company allows."
_GO_ON = "Your reply was cut off or incomplete. Write it again from the heading “=== {} ===” to the End line."


@operation
def paste_review(viewer: Viewer, round_id: str, text: str) -> None:
    chatbot.take_review(viewer, round_id, text)


@operation
def paste_edits(viewer: Viewer, round_id: str, text: str) -> None:
    chatbot.take_edits(viewer, round_id, text)
    finish.go_on(replace(viewer, receipt=""), round_id)


def offers(viewer: Viewer, round_: Round) -> view.Offers:
    missing = next((turn.agent.name for turn in round_.debate if not turn.done), "Chair")
    return {
        "review prompt": lambda: view.Clip(chatbot.review_prompt(viewer, round_)),
        "prompt file": lambda: view.File("prompt.txt", chatbot.review_prompt(viewer, round_)),
        "request prompt": lambda: view.Clip(round_.paste_wanted.prompt if round_.paste_wanted else ""),
        "go on": lambda: view.Clip(_GO_ON.format(missing)),
        "edit prompt": lambda: view.Clip(chatbot.edit_prompt(viewer, round_.id)),
    }


def review_form(round_: Round) -> Markup:
    if round_.answers:
        buttons = [view.copy("Copy “go on”", "go on", "sd-primary"), view.copy("Copy prompt", "review prompt")]
        return _steps("Ask your chatbot for the rest", "Give this to the same chat.", buttons, paste_review, round_)
    buttons = [view.copy("Copy prompt", "review prompt", "sd-primary"), view.download("As a file", "prompt file")]
    told = f"Paste the prompt into a new chat. {WHERE_IT_GOES}"
    return _steps("Review it with your own chatbot", told, buttons, paste_review, round_)


def edit_form(round_: Round) -> Markup:
    title = f"Have your chatbot write {counted(len(round_.unwritten), 'decision')} into the spec"
    own = view.button("Use only my own wording", operations.update_spec, round_id=round_.id, own_words_only=True)
    buttons = [view.copy("Copy prompt", "edit prompt", "sd-primary"), own]
    return _steps(title, f"Paste the prompt into a new chat. {WHERE_IT_GOES}", buttons, paste_edits, round_)


def request_form(round_: Round, task: str, do: view.Operation, key: str, cancel: Markup) -> Markup:
    turn = round_.turn(key)
    again = "That reply could not be used, so here is the prompt again. " if turn and turn.status == "failed" else ""
    told, buttons = (
        f"{again}Paste the prompt into a new chat. {WHERE_IT_GOES}",
        [view.copy("Copy prompt", "request prompt", "sd-primary"), cancel],
    )
    return _steps(f"Have your chatbot {task}", told, buttons, do, round_, key=key)


def _steps(title: str, told: str, buttons: list[Markup], do: view.Operation, round_: Round, **args: str) -> Markup:
    args = {"round_id": round_.id, **args}
    return view.render("ui/round/chatbot.html", title=title, told=told, buttons=buttons, do=do, args=args)
