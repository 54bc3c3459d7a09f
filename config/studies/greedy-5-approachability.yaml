# Approachability in a game with vector payoffs of d coordinates and diameter D.
# The format is described in docs/studies.md, the claims in docs/greedy.md.

topic: Greedy algorithms made online
axis_labels: {T: horizon, d: dimension}

experiments:
  greedy.approach-horizon:
    trial: regretlab.greedy.approachability.trial
    sweep: {T: {from: 2^6, to: 2^14, points: 9}}
    instances:
      coins:
        instance: {use: regretlab.greedy.approachability.experts, horizon: $T, dimension: 4}
        sweep: {T: {from: 2^5, to: 2^15, points: 11}}
        seeds: 120
      uneven: {use: regretlab.greedy.claims.uneven_experts, horizon: $T, dimension: 4}
    algorithms: &approacher-and-uniform
      approacher: {use: regretlab.greedy.approachability.Approacher}
      uniform: {use: regretlab.greedy.approachability.Approacher, step: 0}
    seeds: 20
    seconds: 3e-4 + 4e-7 * T
    paper: {sweep: {T: {from: 2^6, to: 2^18, points: 13}}}

  greedy.approach-dimension:
    trial: regretlab.greedy.approachability.trial
    sweep: {d: [2, 4, 8, 16, 32]}
    let: {T: 2^9}
    instances:
      coins: {use: regretlab.greedy.approachability.experts, horizon: $T, dimension: $d}
      uneven: {use: regretlab.greedy.claims.uneven_experts, horizon: $T, dimension: $d}
    algorithms: *approacher-and-uniform
    seeds: 10
    seconds: 1.2e-9 * T * d^3
    paper: {let: {T: 2^12}}

claims:
  greedy.approach-horizon:
    statement: The average payoff approaches a convex set at the rate 1/√T.
    source: "Niazadeh et al., approachability: g(T) = O(D √(log(d) / T))"
    origin: reconstructed
    experiment: greedy.approach-horizon
    value: approacher.distance
    rate: O(1/sqrt(T))
    attained: true
    idle: uniform

  greedy.approach-dimension:
    statement: In d dimensions the distance to the set is at most D √(2 log(2d) / T) in every run.
    source: "Niazadeh et al., approachability: g(T) = O(D √(log(d) / T))"
    origin: reconstructed
    experiment: greedy.approach-dimension
    value: approacher.distance
    over: every
    at_most: approacher.guarantee
    shown_as: D * sqrt(2 * log(2 * d) / T)
    idle: uniform
