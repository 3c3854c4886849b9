"""A TCP relay on loopback, to cut one process off from PostgreSQL while others still reach it."""

import socket
import struct
import threading
from contextlib import suppress

from bot.db.location import read_url

_RESET_ON_CLOSE = struct.pack("ii", 1, 0)


class Relay:
    """Give a process `relay.url` in place of the database's own. It runs on threads."""

    def __init__(self, url):
        before, _, place = url.secret.rpartition("@")
        address, _, name = place.partition("/")
        self._server = ("127.0.0.1", int(address.rpartition(":")[2]))
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = read_url(f"{before}@127.0.0.1:{self._listener.getsockname()[1]}/{name}")
        self._sockets, self._rejecting = set(), False
        self._flowing = threading.Event()
        self._flowing.set()

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.reject()
        _drop(self._listener)

    def stall(self):
        """Connections, new ones too, stay open and carry nothing. Neither end sees an error."""
        self._flowing.clear()

    def reject(self):
        """Connections are reset, and so is each new one."""
        self._rejecting = True
        for each in tuple(self._sockets):
            _drop(each)
        self._flowing.set()

    def mend(self):
        """What a stall held back arrives now."""
        self._rejecting = False
        self._flowing.set()

    def _accept(self):
        with suppress(OSError):  # The listener has closed.
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._serve, args=(client,), daemon=True).start()

    def _serve(self, client):
        server = socket.socket()
        ends = {client, server}
        self._sockets |= ends
        with suppress(OSError):
            self._flowing.wait()
            if not self._rejecting:
                server.connect(self._server)
                for each in ends:
                    each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                back = threading.Thread(target=self._copy, args=(server, client), daemon=True)
                back.start()
                self._copy(client, server)
                back.join()
        self._sockets -= ends
        for each in ends:
            _drop(each)

    def _copy(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                self._flowing.wait()
                target.sendall(data)
        self._flowing.wait()
        with suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)


def _drop(end):
    with suppress(OSError):
        end.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _RESET_ON_CLOSE)
        end.shutdown(socket.SHUT_RDWR)  # It wakes the thread that is reading.
    end.close()
