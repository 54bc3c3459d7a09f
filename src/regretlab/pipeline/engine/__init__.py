"""All that knows Snakemake: launching it, the adapter that its rules call, and warm starts."""
