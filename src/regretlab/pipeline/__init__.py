"""From a study to verdicts: the schema, the job plan, the Parquet store and the stages."""
