"""Parquet files, their provenance, and what is stale."""
