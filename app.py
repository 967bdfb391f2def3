from pathlib import Path

import streamlit as st

from debate.ui.site import show_site


def main() -> None:
    show_site(Path(__file__).parent / "pages")


app = st.App(main)
