"""An OpenID Connect provider on loopback, which signs in whoever `subject` names."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import ECKey


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url, self.subject = f"http://127.0.0.1:{self.server_port}", "ana"
        self.key = ECKey.generate_key("P-256", auto_kid=True)
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        url, address = self.server.url, urlsplit(self.path)
        if address.path == "/authorize":
            asked = dict(parse_qsl(address.query))
            back = f"{asked['redirect_uri']}?{urlencode({'code': asked['nonce'], 'state': asked['state']})}"
            self.answer({}, 302, Location=back)
        elif address.path == "/keys":
            self.answer({"keys": [self.server.key.as_dict(private=False)]})
        else:
            ends = {"authorization_endpoint": "/authorize", "token_endpoint": "/token", "jwks_uri": "/keys"}
            about = {"issuer": url, "id_token_signing_alg_values_supported": ["ES256"]}
            self.answer(about | {name: url + path for name, path in ends.items()})

    def do_POST(self):
        nonce = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))["code"]
        server, now = self.server, int(time.time())
        claims = {"iss": server.url, "sub": server.subject, "email": f"{server.subject}@example.com", "aud": "debate"}
        claims |= {"nonce": nonce, "iat": now, "exp": now + 600}
        token = jwt.encode({"alg": "ES256", "kid": server.key.kid}, claims, server.key)
        self.answer({"access_token": "unused", "token_type": "Bearer", "id_token": token})

    def answer(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())
