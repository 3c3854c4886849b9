"""A loopback port for a server that a test is about to start."""

import socket


def spare_port():
    """Left in TIME_WAIT, so that for a minute only a server that asks for it by number gets it."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        with socket.create_connection(spare.getsockname()):
            spare.accept()[0].close()
        return spare.getsockname()[1]
