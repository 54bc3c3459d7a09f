# Fisher markets: the scores and Algorithm 1's prices, worked out again with cvxpy.
# The bounds are the 1e-6 that our own solver certifies, here as a share of the money.
# The format is described in docs/studies.md, the claims in docs/fisher.md.

topic: Fisher markets and online LP
axis_labels: {n: buyers}

experiments:
  fisher.rescored:
    trial: regretlab.fisher.claims.rescoring_trial
    streams: fisher.revealed
    sweep: {n: [2^5, 2^6, 2^7]}
    instances:
      uniform: {use: regretlab.fisher.Uniform, horizon: $n}
      random: {use: regretlab.fisher.claims.RandomTypes, horizon: $n}
    algorithms:
      default: {use: regretlab.fisher.RevealedPreference}
    seeds: 5
    seconds: 0.03

  fisher.repriced:
    trial: regretlab.fisher.claims.repricing_trial
    sweep: {n: [2^4, 2^5, 2^6]}
    instance: {use: regretlab.fisher.claims.RandomTypes, horizon: $n}
    algorithms:
      adaptive: {use: regretlab.fisher.AdaptiveEquilibrium}
      wide: {use: regretlab.fisher.AdaptiveEquilibrium, band: 0.9}
    seeds: 3
    seconds: 3e-3 * n

claims:
  fisher.benchmark:
    statement: Regret and violation agree with the talk's formulas, solved by cvxpy.
    tags: [headline]
    note: >-
      Each run is scored again from its stored buyers and what they took. Regret counts as a share
      of all budgets, and violation of its capacity.
    experiment: fisher.rescored
    value: error
    label: relative error
    over: every
    at_most: 1e-6
    control:
      - statement: The optimum of the market that was expected
        instances: [random]
        value: expected_market_error
      - statement: Unsold goods count as violation
        value: two_sided_error

  fisher.adaptive-prices:
    statement: Every price that Algorithm 1 posts is a dual of the talk's program, solved by cvxpy.
    tags: [headline]
    note: >-
      The stock that is left and the band are worked out again from the purchases. This sees
      mistakes that keep the rates, such as a horizon that is off by one.
    experiment: fisher.repriced
    value: adaptive.gap
    label: duality gap per unit of money
    over: every
    at_most: 1e-6
    control: {statement: A band of 0.9 in place of 0.5, value: wide.gap}
