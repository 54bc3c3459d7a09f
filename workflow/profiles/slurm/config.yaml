# regretlab reproduce --profile slurm [--account NAME] [--partition NAME]
# Memory and time come from each job's estimate (docs/clusters.md).
executor: slurm
jobs: 200

# A job that is pre-empted or runs out of memory or time is tried again with twice of both.
retries: 2

# Files from another node can take this many seconds to appear on a shared file system.
latency-wait: 120

# Judging and plotting take about a second each, and run where the command was given.
local-cores: 2

# Most jobs are short, so look at the queue sooner than the plugin would.
slurm-init-seconds-before-status-checks: 10
