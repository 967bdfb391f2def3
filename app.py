from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from debate import api
from debate.ui.shell import network, server
from debate.ui.shell.site import show_fault, show_site


def main() -> None:
    show_site(Path(__file__).parent / "pages")


app = st.App(
    main,
    routes=api.routes(server.hosted_settings),
    middleware=[Middleware(network.Guard)],
    lifespan=server.lifespan,
    on_script_error=show_fault,
)
