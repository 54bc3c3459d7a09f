"""Warm starts for local jobs.

Importing numba, PyArrow and Matplotlib takes longer than most jobs do. So in a local run on Linux,
one server imports them once, and each job is a fork of it. The process that Snakemake starts only
stands in for that fork: it lends its output, and ending either one ends the other. A cluster job
starts cold, and gives the same numbers.
"""

import socket

ADDRESS_VARIABLE = "REGRETLAB_WARM_SOCKET"


def run_warm(address: str, stage: str, name: str) -> int:
    """Have the server run a job, and return its exit status."""
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(address)
        socket.send_fds(connection, [f"{stage} {name}".encode()], [1, 2])
        status = connection.recv(1)
    return status[0] if status else 1
