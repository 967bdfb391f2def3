"""Who can reach this server, and the headers that guard it."""

import re
from collections.abc import Mapping
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from debate.settings import in_community_cloud_folder

COOKIE = "spec_debate_visitor"
_COOKIE_SECONDS = 400 * 86_400  # The longest that browsers allow.
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_HEADERS = {
    # Streamlit and its components need inline code. What matters is that no request can go to another host.
    "Content-Security-Policy": (
        "default-src 'self' data: blob:; script-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; "
        "style-src 'self' 'unsafe-inline' data: blob:; object-src 'none'; base-uri 'self'; form-action 'self'"
    ),
    "Referrer-Policy": "same-origin",  # The address of a share link is its secret.
    "X-DNS-Prefetch-Control": "off",
}


def on_community_cloud() -> bool:
    return in_community_cloud_folder() or (urlsplit(st.context.url or "").hostname or "").endswith(".streamlit.app")


def local_address() -> str:
    host = st.get_option("server.address") or ""
    host = "localhost" if host in ("", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    return f"{scheme}://{host}:{st.get_option('server.port')}/{st.get_option('server.baseUrlPath').strip('/')}"


def _listens_on_loopback() -> bool:
    return st.get_option("server.address") in _LOOPBACK and not in_community_cloud_folder()


def others_can_reach(headers: Mapping[str, str]) -> bool:
    """A proxy or a tunnel can bring strangers to a server that listens on loopback."""
    proxied = st.get_option("server.allowedHosts") or any(name in headers for name in ("X-Forwarded-For", "Forwarded"))
    named_locally = urlsplit(f"//{headers.get('Host', '')}").hostname in _LOOPBACK
    return bool(proxied) or not (_listens_on_loopback() and named_locally)


class Guard:
    """Middleware. It refuses a foreign `Host` on loopback, and keeps the page from fetching from any other host."""

    def __init__(self, app: ASGIApp) -> None:
        # A web page can point its own name at 127.0.0.1, and would then count as this machine's user.
        names = ["localhost", "127.0.0.1", "[::1]", *st.get_option("server.allowedHosts")]
        self._app = TrustedHostMiddleware(app, names, www_redirect=False) if _listens_on_loopback() else app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in (_HEADERS | _visitors_cookie(scope)).items():
                    headers.append(name, value)
            await send(message)

        await self._app(scope, receive, with_headers)


def _visitors_cookie(scope: Scope) -> dict[str, str]:
    """Safari erases what scripts store after a week away, but not a cookie that the server sets."""
    asked = Headers(scope=scope)
    secret = asked.get("X-Spec-Debate-Visitor", "")
    if (
        not re.fullmatch(r"[\w-]{32,100}", secret, re.ASCII)
        or asked.get("Sec-Fetch-Site", "same-origin") != "same-origin"
    ):
        return {}
    secure = "; Secure" if scope["scheme"] == "https" else ""
    return {"Set-Cookie": f"{COOKIE}={secret}; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax{secure}"}
