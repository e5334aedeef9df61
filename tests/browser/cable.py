"""A relay between a browser and the server, on loopback, that can be cut."""

import socket
import threading
from contextlib import suppress


class Cable:
    def __init__(self, server_port):
        self._server_port = server_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._sockets = []
        self._silent = set()
        self.plugged_in = True
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self.plugged_in = False
        while self._sockets:
            _hang_up(self._sockets.pop())

    def go_silent(self):
        """As a phone that slept: the open connections carry nothing more, and nobody is told."""
        self._silent.update(self._sockets)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.cut()
        _hang_up(self._listener)

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if not self.plugged_in:
                    _hang_up(near)
                    continue
                far = socket.create_connection(("127.0.0.1", self._server_port))
                self._sockets += [near, far]
                for pair in ((near, far), (far, near)):
                    threading.Thread(target=self._relay, args=pair, daemon=True).start()

    def _relay(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if source not in self._silent:
                    sink.sendall(data)
        _hang_up(sink)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
