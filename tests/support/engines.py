"""Debian's WebKit and Firefox, which Playwright cannot drive. Each takes the same few WebDriver commands."""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

_PATIENCE = 90  # Seconds. Only a failure ever waits this long.


def eventually(attempt, what):
    """The first true result of `attempt`, which may fail to connect meanwhile."""
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        with suppress(OSError):
            if result := attempt():
                return result
        time.sleep(0.05)
    raise AssertionError(f"Gave up waiting for {what}.")


@contextmanager
def _running(command, home, **environment):
    """Ends the program and its children afterwards."""
    environment = os.environ | {"HOME": str(home)} | environment
    with (home / "browser.log").open("w") as log:
        process = subprocess.Popen(command, env=environment, stdout=log, stderr=log, start_new_session=True)
    try:
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


class _WebKit:
    def __init__(self, port):
        self._address = f"http://127.0.0.1:{port}"
        eventually(lambda: self._call("/status"), "WebKit's driver")
        browser = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
        options = {"webkitgtk:browserOptions": {"binary": str(browser), "args": ["--automation"]}}
        session = self._call("/session", {"capabilities": {"alwaysMatch": options}})
        self._address += f"/session/{session['sessionId']}"

    def _call(self, path, body=None):
        request = Request(self._address + path, None if body is None else json.dumps(body).encode())
        with build_opener(ProxyHandler({})).open(request, timeout=_PATIENCE) as response:
            return json.load(response)["value"]

    def visit(self, link):
        self._call("/url", {"url": link})

    def run(self, script, *arguments):
        return self._call("/execute/sync", {"script": script, "args": arguments})


class _Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._receive()  # Its greeting.
        self._call("NewSession")

    def _receive(self):
        length = b""
        while (byte := self._stream.read(1)) not in (b":", b""):
            length += byte
        return json.loads(self._stream.read(int(length)))

    def _call(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert not error, error
        return result

    def visit(self, link):
        self._call("Navigate", url=link)

    def run(self, script, *arguments):
        return self._call("ExecuteScript", script=script, args=arguments)["value"]


@contextmanager
def webkit(home):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    with _running(command, home, WEBKIT_DISABLE_COMPOSITING_MODE="1", NO_AT_BRIDGE="1", no_proxy="127.0.0.1"):
        yield _WebKit(port)


@contextmanager
def firefox(home):
    (home / "user.js").write_text('user_pref("marionette.port", 0);\nuser_pref("network.proxy.type", 0);\n')
    with _running(["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", home], home):
        port = int(eventually((home / "MarionetteActivePort").read_text, "Firefox to start"))
        with (
            socket.create_connection(("127.0.0.1", port), _PATIENCE) as connection,
            connection.makefile("rwb") as stream,
        ):
            yield _Firefox(stream)
