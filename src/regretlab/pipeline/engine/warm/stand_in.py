"""The command of every rule: python -I -S stand_in.py STAGE NAME.

It has the job run, warm or cold, and passes on a bounded part of what the job prints. It starts
once for each job, so it imports only the standard library, and is run without `site`.
"""

import contextlib
import os
import select
import signal
import socket
import sys

ADDRESS_VARIABLE = "REGRETLAB_WARM_SOCKET"
KEPT_BYTES = 500_000
"""A log holds this much of the output's start, and as much of its end."""


def start_warm(address: str, stage: str, name: str, output: int) -> int:
    """Have the server run a job. The descriptor returned gives its exit status."""
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(address)
        socket.send_fds(connection, [f"{stage} {name}".encode()], [output])
        return connection.detach()


def start_cold(stage: str, name: str, output: int) -> int:
    """Run a job in a new Python. The descriptor returned gives its exit status."""
    ours, theirs = socket.socketpair()
    # -P keeps the output folder off the import path.
    command = [sys.executable, "-P", "-m", "regretlab.pipeline.engine.warm.cold", stage, name]
    places = [(theirs.fileno(), 0), (output, 1), (output, 2)]
    actions = [(os.POSIX_SPAWN_DUP2, *place) for place in places]
    with theirs:
        os.posix_spawn(sys.executable, command, os.environ, file_actions=actions)
    return ours.detach()


def relay(output: int, ending: int) -> int:
    """Copy the job's output until it ends, and return its exit status."""
    room, tail, dropped = KEPT_BYTES, bytearray(), 0
    # A child of the job may hold the pipe open, so its end is not waited for.
    while output in select.select([output, ending], [], [])[0] and (text := os.read(output, 65536)):
        os.write(1, text[:room])
        tail += text[room:]
        room = max(0, room - len(text))
        dropped += max(0, len(tail) - KEPT_BYTES)
        del tail[:-KEPT_BYTES]
    if dropped:
        tail[:0] = f"\n[{dropped:,} bytes of output are left out]\n".encode()
    os.write(1, tail)
    with contextlib.suppress(ConnectionResetError):
        if status := os.read(ending, 1):
            return status[0]
    return 1


def main(stage: str, name: str) -> int:
    reading, writing = os.pipe()
    ending = None
    if address := os.environ.get(ADDRESS_VARIABLE):
        with contextlib.suppress(ConnectionRefusedError):  # The server was killed, so start cold.
            ending = start_warm(address, stage, name, writing)
    ending = ending or start_cold(stage, name, writing)
    os.close(writing)
    return relay(reading, ending)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os._exit(main(*sys.argv[1:]))
