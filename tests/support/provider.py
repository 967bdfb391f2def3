"""An OpenID Connect provider on loopback. It holds a client to its secret, its address to return to, and PKCE."""

import json
import secrets
import threading
import time
from base64 import b64encode, urlsafe_b64encode
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import ECKey

_CLIENT, _SECRET = "debate", "secret"


class Provider(ThreadingHTTPServer):
    """Signs in whoever `subject` names. With None, the person declines."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url, self.subject, self.codes = f"http://127.0.0.1:{self.server_port}", "ana", {}
        self.key = ECKey.generate_key("P-256", auto_kid=True)
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()


def secrets_for(provider_url, redirect_uri):
    values = {
        "redirect_uri": redirect_uri,
        "cookie_secret": "s" * 40,
        "client_id": _CLIENT,
        "client_secret": _SECRET,
        "server_metadata_url": f"{provider_url}/.well-known/openid-configuration",
    }
    return "[auth]\n" + "".join(f'{name} = "{value}"\n' for name, value in values.items())


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        server, address = self.server, urlsplit(self.path)
        if address.path == "/authorize":
            asked, code = dict(parse_qsl(address.query)), secrets.token_hex()
            server.codes[code] = asked
            outcome = {"code": code} if server.subject else {"error": "access_denied"}
            self.answer({}, 302, Location=f"{asked['redirect_uri']}?{urlencode(outcome | {'state': asked['state']})}")
        elif address.path == "/keys":
            self.answer({"keys": [server.key.as_dict(private=False)]})
        else:
            ends = {"authorization_endpoint": "/authorize", "token_endpoint": "/token", "jwks_uri": "/keys"}
            about = {"issuer": server.url, "id_token_signing_alg_values_supported": ["ES256"]}
            about |= {"code_challenge_methods_supported": ["S256"]}
            self.answer(about | {name: server.url + path for name, path in ends.items()})

    def do_POST(self):
        server, now = self.server, int(time.time())
        sent = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        asked = server.codes.pop(sent["code"], {})
        proof = urlsafe_b64encode(sha256(sent.get("code_verifier", "").encode()).digest()).decode().rstrip("=")
        if (
            self.headers["Authorization"] != f"Basic {b64encode(f'{_CLIENT}:{_SECRET}'.encode()).decode()}"
            or asked.get("redirect_uri") != sent["redirect_uri"]
            or asked.get("code_challenge", proof) != proof
        ):
            return self.answer({"error": "invalid_grant"}, 400)
        claims = {"iss": server.url, "sub": server.subject, "email": f"{server.subject}@example.com", "aud": _CLIENT}
        claims |= {"nonce": asked["nonce"], "iat": now, "exp": now + 600}
        token = jwt.encode({"alg": "ES256", "kid": server.key.kid}, claims, server.key)
        return self.answer({"access_token": "unused", "token_type": "Bearer", "id_token": token})

    def answer(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())
