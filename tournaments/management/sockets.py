"""Readies the process and its listening socket for thousands of connections."""

import gc
import socket
import sys
from contextlib import suppress

_SILENT_CLIENT_MILLISECONDS = 60_000
_ENOUGH_FILES = 65_536
_OBJECTS_BETWEEN_COLLECTIONS = (
    100_000  # by default, building one board sets the collector off dozens of times
)


def ready_for_a_crowd(listener: socket.socket) -> None:
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # each connection inherits it
        # A stream writes every 20 seconds, so a client that vanished or stopped reading is soon dropped.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _SILENT_CLIENT_MILLISECONDS)
    # And one that vanished before it had asked for anything, to which nothing is written.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    if hasattr(socket, "TCP_KEEPIDLE"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, _SILENT_CLIENT_MILLISECONDS // 1000)
    allow_many_files()
    gc.freeze()  # the collector need never walk the imported modules again
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


if sys.platform == "win32":

    def allow_many_files() -> None:
        """Windows has no such limit to raise."""

else:
    import resource

    def allow_many_files() -> None:
        """The usual soft limit is 1,024, and every stream is a file."""
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = _ENOUGH_FILES if hard == resource.RLIM_INFINITY else min(hard, _ENOUGH_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
