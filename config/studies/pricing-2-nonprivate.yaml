# Pricing without privacy: the baselines, and the benchmark that regret is measured against.
# The format is described in docs/studies.md, the claims in docs/pricing.md.

topic: Private pricing
axis_labels: {T: horizon}

experiments:
  pricing.nonprivate:
    trial: regretlab.pricing.trial
    sweep: {T: {from: 2^5, to: 2^18, points: 14}}
    let: {d: 4}
    instances:
      sphere: {use: regretlab.pricing.Sphere, horizon: $T, dimension: $d}
      chasing: {use: regretlab.pricing.Chaser, horizon: $T, dimension: $d, slope: 0.6}
    algorithms:
      descent: {use: regretlab.pricing.GradientDescent, epsilon: .inf}
      leader: {use: regretlab.pricing.PrivateLeader, epsilon: .inf}
      frozen: {use: regretlab.pricing.claims.controls.Idle}
    seeds: 30
    seconds: 2e-8 * T * (d + 3)
    paper: {sweep: {T: {from: 2^5, to: 2^20, points: 16}}}

  # The ridge's bias costs a logarithm, which outweighs the rate until about 2^15 rounds.
  pricing.nonprivate-long:
    trial: regretlab.pricing.trial
    sweep: {T: {from: 2^10, to: 2^20, points: 11}}
    instances:
      random: {use: regretlab.pricing.Uneven, horizon: $T, dimension: 4}
      chasing: {use: regretlab.pricing.Chaser, horizon: $T, dimension: 4, slope: 0.6}
    algorithms:
      leader: {use: regretlab.pricing.PrivateLeader, epsilon: .inf}
      idle: {use: regretlab.pricing.claims.controls.Idle}
    seeds: 10
    seconds: 1.2e-7 * T
    paper: {sweep: {T: {from: 2^10, to: 2^23, points: 14}}, seeds: 30}

  pricing.second-order:
    trial: regretlab.pricing.trial
    sweep: {T: {from: 2^6, to: 2^14, points: 9}}
    let: {d: 4}
    instance: {use: regretlab.pricing.Sphere, horizon: $T, dimension: $d}
    algorithms:
      newton: {use: regretlab.pricing.OnlineNewton}
      epochs: {use: regretlab.pricing.EpochLikelihood}
      idle: {use: regretlab.pricing.claims.controls.Idle}
    seeds: 300
    seconds: 3e-4 + 4e-7 * T
    paper: {sweep: {T: {from: 2^6, to: 2^17, points: 12}}}

  pricing.benchmark:
    trial: regretlab.pricing.claims.benchmark.benchmark_trial
    sweep: {T: [2^6, 2^7, 2^8]}
    instances:
      chasing: {use: regretlab.pricing.Chaser, horizon: $T, dimension: 4, slope: 0.6}
      random: {use: regretlab.pricing.Uneven, horizon: $T, dimension: 4}
    seeds: 5
    seconds: 1.5e-4 * T
    smoke: {sweep: {T: [8, 16]}}

claims:
  pricing.nonprivate-horizon:
    statement: Without privacy, gradient descent has regret of order √T.
    source: "Javanmard 2017, the talk's baseline, with our constants"
    origin: cited
    note: The step 1/√t sets the exponent.
    experiment: pricing.nonprivate
    value: descent.regret
    rate: O(sqrt(T))
    idle: frozen

  pricing.nonprivate-leader:
    statement: Without noise, the talk's algorithm has regret of order √T, up to a logarithm.
    source: "Tang, Ho and Liu 2020, main theorem: Õ(√(dT)/ε)"
    origin: reconstructed
    note: The logarithm comes from the steps 1/(H t), and shows only from about 10,000 rounds on.
    experiment: pricing.nonprivate-long
    value: leader.regret
    rate: O(sqrt(T) * log(T))
    idle: idle

  pricing.nonprivate-log:
    statement: Without privacy, the online Newton step has regret of order log T.
    source: Xu and Wang 2021, with our constants
    origin: cited
    experiment: pricing.second-order
    value: newton.regret
    rate: O(log(T))
    idle: idle
    control:
      statement: Gradient descent
      experiment: pricing.nonprivate
      instances: [sphere]
      value: descent.regret

  pricing.nonprivate-log-epochs:
    extends: pricing.nonprivate-log
    statement: Without privacy, maximum likelihood in doubling epochs has regret of order log T.
    value: epochs.regret

  pricing.benchmark:
    statement: Regret is the same when cvxpy finds the benchmark's prices.
    source: Our check of the closed form of the best price
    note: The seller posts random prices. The allowance is a millionth a round, for the solver.
    experiment: pricing.benchmark
    value: abs(regret - solved_regret) / T
    label: difference a round
    over: every
    at_most: 1e-6
    control:
      statement: A benchmark with one price for all goods
      value: abs(one_price_regret - solved_regret) / T
