# Online linear programming: the benchmarks, worked out again with cvxpy.
# Its solver stops at a relative gap of 1e-8, and the bounds allow a hundred times that.
# The format is described in docs/studies.md, the claims in docs/olp.md.

topic: Fisher markets and online LP
axis_labels: {n: orders or rounds}

experiments:
  olp.recomputed:
    trial: regretlab.olp.claims.optimum_trial
    streams: olp.long-packing
    sweep: {n: [2^6, 2^7, 2^8]}
    instances:
      packing: {use: regretlab.olp.Packing, horizon: $n}
      couriers: {use: regretlab.olp.Couriers, horizon: $n}
      arms:
        instance: {use: regretlab.olp.bandits.Bernoulli, horizon: $n}
        trial: regretlab.olp.claims.mix_trial
    seeds: 10
    seconds: 0.02

claims:
  olp.benchmark:
    statement: The stored optimum of each linear program agrees with cvxpy's.
    note: The orders have one option or three, and the arms' best mix is the benchmark of a bandit.
    experiment: olp.recomputed
    value: abs(stored / recomputed - 1)
    label: relative error
    over: every
    at_most: 1e-6
    control:
      statement: The optimum without what it takes in part
      value: abs(whole_shares / recomputed - 1)
