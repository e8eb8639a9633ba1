"""Real proxies on loopback: a school's filter, and a teacher's reverse proxy."""

import ssl
import subprocess
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

_FOR_ONE_HOP = ("transfer-encoding", "content-length", "connection", "host")


class _Relay(BaseHTTPRequestHandler):
    def do_GET(self):
        headers = {name: value for name, value in self.headers.items() if name.lower() not in _FOR_ONE_HOP}
        headers["X-Forwarded-For"] = ", ".join([*self.headers.get_all("X-Forwarded-For", []), self.client_address[0]])
        sent = self.rfile.read(int(self.headers["Content-Length"] or 0))
        with suppress(OSError, HTTPException), closing(HTTPConnection("127.0.0.1", self.server.target)) as referee:
            referee.request(self.command, self.path, sent, headers)
            reply = referee.getresponse()
            parts = [reply.read()] if self.server.holds else iter(reply.read1, b"")
            self.send_response_only(reply.status)
            for name, value in reply.getheaders():
                if name.lower() not in _FOR_ONE_HOP:
                    self.send_header(name, value)
            self.end_headers()
            for part in parts:
                self.wfile.write(part)

    do_POST = do_GET


@contextmanager
def proxy(target, holds=False, certificate=None):
    """Gives its own port. One that `holds` hands a response on only when it is complete."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Relay) as server:
        server.target, server.holds = target, holds
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            server.socket = context.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
            server.handle_error = lambda *_: None  # A browser drops connections that it made in case.
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


def self_signed(folder):
    """A file that holds a key and its certificate."""
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    request = ["openssl", "req", "-x509", "-nodes", "-newkey", "rsa:2048", "-subj", "/CN=localhost"]
    subprocess.run([*request, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    certificate.write_text(key.read_text() + certificate.read_text())
    return certificate
