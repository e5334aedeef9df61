"""A push service on loopback. It checks a sender's signature, and decrypts as RFC 8291 tells a browser to."""

import base64
import hmac
import json
import os
import queue
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from mexican_train.server import push


def _text(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def _point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


def _hkdf(salt, secret, info, length):
    return hmac.digest(hmac.digest(salt, secret, "sha256"), info + b"\x01", "sha256")[:length]


class PushService:
    """It becomes the only service that a server in this process posts to, and answers with `status`."""

    def __init__(self, monkeypatch):
        self.status, self.requests = 201, queue.Queue()
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._public = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                service.requests.put((self.headers, self.rfile.read(int(self.headers["content-length"]))))
                self.send_response(service.status)
                self.send_header("location", "/elsewhere")
                self.end_headers()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        origin = f"http://127.0.0.1:{self._server.server_port}"
        self.subscription = {
            "endpoint": f"{origin}/1",
            "p256dh": _text(self._public),
            "auth": _text(self._auth),
        }
        monkeypatch.setattr(push, "PUSH_SERVICES", (re.escape(origin),))
        monkeypatch.setenv("no_proxy", "127.0.0.1")

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *failure):
        self._server.shutdown()
        self._server.server_close()

    def next_message(self, sender_key):
        headers, body = self.requests.get(timeout=60)
        token, key = re.fullmatch(r"vapid t=(\S+), k=(\S+)", headers["authorization"]).groups()
        assert (key, headers["content-encoding"]) == (sender_key, "aes128gcm")
        assert int(headers["ttl"]) > 0
        jwt.decode(token, _point(base64.urlsafe_b64decode(key + "=")), ["ES256"], audience="http://127.0.0.1")

        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), _point(sender))
        secret = _hkdf(self._auth, shared, b"WebPush: info\0" + self._public + sender, 32)
        cipher = AESGCM(_hkdf(salt, secret, b"Content-Encoding: aes128gcm\0", 16))
        plain = cipher.decrypt(_hkdf(salt, secret, b"Content-Encoding: nonce\0", 12), sealed, None)
        return json.loads(plain.rstrip(b"\0").removesuffix(b"\x02"))
