# Snakemake finds this profile beside the Snakefile, and applies it to every run.

# Results record their own provenance (see workflow/rules/common.smk).
rerun-triggers: [mtime]

# Files appear whole or not at all, and regretlab holds a lock that dies with its process.
# So a killed run resumes with the same command.
ignore-incomplete: true
nolock: true

keep-going: true
scheduler: greedy
