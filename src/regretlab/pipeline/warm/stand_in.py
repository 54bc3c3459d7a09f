"""The command of every rule: python -I -S stand_in.py STAGE NAME.

It starts once for each job, so it imports only the standard library, and is run without `site`.
"""

import contextlib
import os
import signal
import socket
import sys

ADDRESS_VARIABLE = "REGRETLAB_WARM_SOCKET"


def run_warm(address: str, stage: str, name: str) -> int:
    """Have the server run a job, and return its exit status."""
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(address)
        socket.send_fds(connection, [f"{stage} {name}".encode()], [1, 2])
        status = connection.recv(1)
    return status[0] if status else 1


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if address := os.environ.get(ADDRESS_VARIABLE):
        with contextlib.suppress(ConnectionRefusedError):  # The server was killed, so start cold.
            os._exit(run_warm(address, *sys.argv[1:]))
    # -P keeps the output folder off the import path.
    cold = [sys.executable, "-P", "-m", "regretlab.pipeline.stages", *sys.argv[1:]]
    os.execv(sys.executable, cold)
