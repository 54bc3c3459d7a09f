# Approachability in a game with vector payoffs of d coordinates and diameter D.
# The format is described in docs/studies.md, the claims in docs/greedy.md.

topic: Greedy algorithms made online
axis_labels: {T: horizon, n: problem size, d: dimension, D: diameter}

experiments:
  greedy.approach-horizon:
    trial: regretlab.greedy.approachability.trial
    sweep: {T: {from: 2^6, to: 2^14, points: 9}}
    instance: {use: regretlab.greedy.approachability.experts, horizon: $T, dimension: 4}
    algorithms: &approacher-and-uniform
      approacher: &approacher {use: regretlab.greedy.approachability.Approacher}
      uniform: {use: regretlab.greedy.approachability.Approacher, step: 0}
    seeds: 100
    seconds: 3e-4 + 4e-7 * T
    paper: {sweep: {T: {from: 2^6, to: 2^18, points: 13}}}

  greedy.approach-dimension:
    trial: regretlab.greedy.approachability.trial
    sweep: {d: [2, 4, 8, 16, 32, 64]}
    let: {T: 2^9}
    instance: {use: regretlab.greedy.approachability.experts, horizon: $T, dimension: $d}
    algorithms: *approacher-and-uniform
    seeds: 10
    seconds: 1.2e-9 * T * d^3
    paper: {let: {T: 2^12}}

  greedy.approach-diameter:
    trial: regretlab.greedy.approachability.trial
    sweep: {D: {from: 1, to: 256, points: 9}}
    instance: {use: regretlab.greedy.approachability.experts, horizon: 1024, dimension: 4, scale: $D}
    algorithms: {approacher: *approacher}
    seeds: 100
    seconds: 7e-4

  greedy.unapproachable:
    trial: regretlab.greedy.approachability.trial
    sweep: {T: {from: 2^6, to: 2^14, points: 9}}
    instance:
      {use: regretlab.greedy.approachability.experts, horizon: $T, dimension: 4, margin: 0.1}
    algorithms: {approacher: {use: regretlab.greedy.approachability.Approacher}}
    seeds: 20
    seconds: 3e-4 + 4e-7 * T

claims:
  greedy.approach-horizon:
    statement: The average payoff approaches a convex set at the rate 1/√T.
    source: "Niazadeh et al., approachability: g(T) = O(D √(log(d) / T))"
    origin: reconstructed
    experiment: greedy.approach-horizon
    value: approacher.distance
    rate: O(1/sqrt(T))
    attained: true
    control: &no-steering {statement: Uniform play, value: uniform.distance}

  greedy.approach-dimension:
    statement: In d dimensions the distance to the set is at most D √(2 log(2d) / T) in every run.
    source: "Niazadeh et al., approachability: g(T) = O(D √(log(d) / T))"
    origin: reconstructed
    experiment: greedy.approach-dimension
    value: approacher.distance
    over: every
    at_most: approacher.guarantee
    shown_as: D * sqrt(2 * log(2 * d) / T)
    control: *no-steering

  greedy.approach-diameter:
    statement: The distance to the set grows in proportion to the payoffs' diameter.
    source: "Niazadeh et al., approachability: g(T) = O(D √(log(d) / T))"
    origin: reconstructed
    note: The step scales with 1/D, so the play is the same at every diameter.
    experiment: greedy.approach-diameter
    value: distance
    rate: Theta(D)
    control: {statement: The square root of the diameter, rate: Theta(sqrt(D))}

  greedy.unapproachable:
    statement: A set that asks for a lead of 0.1 over every expert cannot be approached.
    source: Niazadeh et al., not every target set is approachable
    origin: reconstructed
    note: The separation is a distance that the opponent can force on every player.
    experiment: greedy.unapproachable
    value: separation
    over: every
    at_least: 0.1
    control:
      statement: The set that asks for no lead
      experiment: greedy.approach-horizon
      value: approacher.separation
    beside:
      - {label: distance, curves: {reached: distance, forced: separation}}
