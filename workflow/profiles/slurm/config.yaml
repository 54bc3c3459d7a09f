# regretlab reproduce --profile slurm [--account NAME] [--partition NAME]
# Memory and time come from each job's estimate (docs/clusters.md).
executor: slurm
jobs: 200

# A job that fails, or runs out of memory or time, is tried again with twice of both.
retries: 2

# The run itself submits an interrupted job again. SLURM would hold it back for minutes first.
slurm-no-requeue: true

# A group of jobs runs them one after another, and so asks for one core and one job's memory.
cores: 1

# Files from another node can take this many seconds to appear on a shared file system.
latency-wait: 120

# Judging and plotting take about a second each, and run where the command was given.
local-cores: 2

# One call of squeue asks about all jobs.
seconds-between-status-checks: 10
