"""The parts of the Privacy page."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from debate.documents.document import some_of
from debate.service import identity, read
from debate.service.app import Viewer
from debate.service.delete import delete_everything
from debate.text.words import counted
from debate.ui.kit import look
from debate.ui.kit.text import plain
from debate.ui.kit.widgets import act_button, refusals
from debate.ui.shell import recovery
from debate.ui.shell.own_key import show_key_form
from debate.ui.shell.visitor import ALL_DELETED, API_KEY, browser


def show_facts(viewer: Viewer) -> None:
    holdings = (read.history, identity.has_preferences, identity.has_recovery_code)
    if (deleted := st.query_params.get("deleted")) and not any(held(viewer) for held in holdings):
        st.success("Everything of yours is deleted.", icon=":material/check:")
    elif deleted and deleted != _tag_of(viewer):
        st.success("That history is deleted. This browser is back at the one it had before.", icon=":material/check:")
    settings = viewer.app.settings
    goes = "No AI model is set up, so your text stays on this server."
    if viewer.has_model:
        goes = f"When you start a round, your text goes to {settings.destination}, unless you choose the checklist."
    kept = "Rounds are kept on this server until you delete them."
    if settings.retention_days:
        kept = f"A round is deleted from this server {counted(settings.retention_days, 'day')} after its last change."
    private = (
        "Related documents that you tick are sent with your spec, and kept for reuse; delete one under Related "
        "documents on the first screen. What you ask about a spec is deleted with it. A link shows neither, only "
        "the passages that points quote."
    )
    seen = "Other visitors see a round only if you share it. Whoever runs this server can read its database."
    st.markdown("\n".join(f"- {plain(fact)}" for fact in (goes, kept, private, seen)))


def show_own_key(viewer: Viewer) -> None:
    with _section("key", "Your own key"):
        if viewer.api_key:
            st.success("In this tab, rounds, retries and replies run on your own key.", icon=":material/key:")
            st.button("Forget my key", on_click=st.session_state.pop, args=(API_KEY, None))
            return
        look.note(
            f"Optional. Rounds are then billed to you, and the key goes only to {viewer.app.settings.destination}. "
            "It is never stored: closing or reloading this tab forgets it."
        )
        show_key_form()


def show_account(viewer: Viewer) -> None:
    with _section("account", "Your account"):
        name = st.user.get("email") or st.user.get("name")
        look.note(f"You are signed in{f' as {name}' if name else ''}. Your history follows this account.")
        _offer_left_behind(viewer)
        st.button("Sign out", on_click=st.logout)


def show_recovery(viewer: Viewer) -> None:
    with _section("recovery", "Your history on another device"):
        look.note(
            "Your history belongs to this browser. A recovery code opens it elsewhere, or here after you clear the "
            "browser's data. Anyone who has the code can read your rounds."
        )
        has_code = identity.has_recovery_code(viewer)
        if has_code and (code := recovery.code_made_here(viewer)):
            st.code(code, language=None)
            look.note("Copy it somewhere safe now. It cannot be shown again after this visit.")
        act_button(
            "Replace my recovery code" if has_code else "Make a recovery code", lambda: recovery.make_code(viewer)
        )
        if has_code:
            look.note("Lost a device? Replacing the code closes your history on every device but this one.")
        _show_recovering(viewer)


def _show_recovering(viewer: Viewer) -> None:
    if identity.is_recovered(viewer, browser()):
        st.success("This browser shows the history that your recovery code opened.", icon=":material/devices:")
        _offer_left_behind(viewer)
        act_button("Close that history in this browser", lambda: identity.forget_device(viewer.app, browser()))
        return
    with st.form("recover", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        code = st.text_input("Recovery code from another device", autocomplete="off")
        sent = st.form_submit_button("Open that history")
    if sent:
        with refusals():
            identity.recover(viewer.app, browser(), code)
            if identity.browser_owner(viewer.app, browser()) != viewer.owner:
                st.rerun()
            st.info("That code is for the history that this browser already shows.")


def _offer_left_behind(viewer: Viewer) -> None:
    earlier = identity.left_behind(viewer, browser())
    count, has_more = sum(len(read.history(other)) for other in earlier), any(map(identity.has_preferences, earlier))
    if held := " and ".join([counted(count, "round")] * bool(count) + ["your reviewers or notes"] * has_more):
        ends = " Adding ends the recovery code that was made for them." * any(map(identity.has_recovery_code, earlier))
        look.note(f"This browser also holds {held} from before, not shown in this history.{ends}")
        act_button("Add to this history", lambda: identity.bring_along(viewer, browser()))


def show_delete(viewer: Viewer) -> None:
    ticked: list[Viewer] = []

    def delete() -> None:
        for history in (*ticked, viewer):
            delete_everything(history)
        st.session_state[ALL_DELETED] = st.query_params["deleted"] = _tag_of(viewer)

    with _section("delete", "Delete everything"):
        look.note(
            f"Removes your rounds (you have {len(read.history(viewer)) or 'none'}) with their specs, files, "
            "decisions and conversations, your related documents, your own reviewers, notes, links and recovery code, "
            "and whatever you have typed in this browser's tabs. To delete one round or one spec, use History."
        )
        if not st.session_state.get("deleting all"):
            st.button("Delete everything…", on_click=st.session_state.update, args=({"deleting all": True},))
            return
        for other in identity.left_behind(viewer, browser()):
            if (name := _name_of(other)) and st.checkbox(
                plain(f"Also delete the history that this browser had before: {name}"), key=f"also-{_tag_of(other)}"
            ):
                ticked.append(other)
        st.warning("This cannot be undone.", icon=":material/warning:")
        with st.container(horizontal=True):
            act_button("Yes, delete everything", delete, type="primary")
            st.button("Keep it", on_click=st.session_state.pop, args=("deleting all", None))


def _name_of(history: Viewer) -> str:
    """Empty if it holds nothing."""
    titles = list(dict.fromkeys(summary.title for summary in read.history(history)))
    return some_of(titles) or ("its reviewers and notes" if identity.has_preferences(history) else "")


def _tag_of(history: Viewer) -> str:
    return hashlib.sha256(history.owner.encode()).hexdigest()[:8]


@contextmanager
def _section(name: str, heading: str) -> Iterator[None]:
    with st.container(key=f"privacy-{name}", border=True):
        st.subheader(heading, anchor=False)
        yield
