import streamlit as st

from debate.ui.shell import gate, privacy, recovery
from debate.ui.shell.visitor import current_viewer

viewer = current_viewer()
with st.container(key="narrow"):
    st.header("Privacy", anchor=False)
    recovery.offer_to_recover(viewer)
    privacy.show_facts(viewer)
    if gate.is_signed_in():
        privacy.show_account(viewer)
    else:
        privacy.show_recovery(viewer)
    privacy.show_own_key(viewer)
    privacy.show_delete(viewer)
