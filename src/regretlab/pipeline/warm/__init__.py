"""Warm starts for local jobs.

Importing numba, PyArrow and Matplotlib takes longer than most jobs do. So in a local run on Linux,
one server imports them and the built-in families once, and each job is a fork of it. The process
that Snakemake starts only stands in for that fork: it lends its output, and ending either one ends
the other. A cluster job starts cold, and gives the same numbers.
"""
