"""Runs on SLURM: its commands, and the changes to Snakemake's plugin that a real cluster needs."""
