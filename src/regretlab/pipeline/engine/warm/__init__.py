"""Warm starts for local jobs.

Importing numba, PyArrow and Matplotlib takes longer than most jobs do. So in a local run on Linux,
one server imports them once, and each job descends from it by forks. The process that Snakemake
starts only stands in for the job: it writes the log, and ending either one ends the
other. A cluster job starts cold, and gives the same numbers.
"""
