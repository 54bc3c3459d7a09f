# Private pricing under each of the talk's noise laws, and the reduction that it rests on.
# The format is described in docs/studies.md, the claims in docs/pricing.md.

topic: Private pricing
axis_labels: {T: horizon, k: grid steps}

experiments:
  # No mean valuation here reaches the corner from which the best price always sells.
  pricing.laws:
    trial: regretlab.pricing.trial
    sweep: {T: {from: 2^4, to: 2^16, points: 13}}
    let: {eps: 8, L: floor(log2(T)) + 1}
    instances:
      logistic: &market {use: regretlab.pricing.Uneven, horizon: $T, dimension: 4}
      normal: {<<: *market, law: {use: regretlab.pricing.Normal}}
      laplace:
        instance: {<<: *market, law: {use: regretlab.pricing.Laplace}}
        sweep: {T: {from: 2^4, to: 2^19, points: 16}}
      truncated-laplace: {<<: *market, law: {use: regretlab.pricing.TruncatedLaplace}}
      uniform: {<<: *market, law: {use: regretlab.pricing.Uniform}}
    algorithms:
      private: {use: regretlab.pricing.PrivateLeader, epsilon: $eps}
      idle: {use: regretlab.pricing.claims.controls.Idle}
    seeds: 40
    seconds: 3e-7 * T
    paper: {sweep: {T: {from: 2^4, to: 2^20, points: 17}}}

  # Here they pass it: it lies at 0.25 and at 0.3.
  pricing.corners:
    trial: regretlab.pricing.trial
    sweep: {T: {from: 2^6, to: 2^16, points: 11}}
    let: {eps: 8, L: floor(log2(T)) + 1}
    instances:
      exponential: &cornered
        use: regretlab.pricing.Uneven
        horizon: $T
        dimension: 4
        law: {use: regretlab.pricing.Exponential}
      narrow-uniform: {<<: *cornered, law: {use: regretlab.pricing.Uniform, half_width: 0.1}}
      two-goods: {<<: *cornered, use: regretlab.pricing.Sphere, dimension: 2}
    algorithms:
      private: {use: regretlab.pricing.PrivateLeader, epsilon: $eps}
    seeds: 10
    seconds: 2e-7 * T
    paper: {sweep: {T: {from: 2^6, to: 2^20, points: 15}}}

  pricing.reduction:
    trial: regretlab.pricing.claims.reduction.reduction_trial
    sweep: {k: {from: 8, to: 512, points: 7}}
    instances:
      logistic: &grid {use: regretlab.pricing.claims.reduction.EstimateGrid, points: $k + 1}
      normal: {<<: *grid, law: {use: regretlab.pricing.Normal}}
      laplace: {<<: *grid, law: {use: regretlab.pricing.Laplace}}
      truncated-laplace: {<<: *grid, law: {use: regretlab.pricing.TruncatedLaplace}}
      uniform: {<<: *grid, law: {use: regretlab.pricing.Uniform}}
    seconds: 1e-6 * k^2

claims:
  pricing.noise-laws:
    statement: Under four log-concave laws, private pricing has regret of order √T, up to logarithms.
    source: Tang, Ho and Liu 2020, main theorem and the list of laws
    origin: reconstructed
    note: Under these the best price never sells for certain. For the others see pricing.log-concave.
    experiment: pricing.laws
    instances: [logistic, normal, truncated-laplace, uniform]
    value: private.regret
    rate: O(sqrt(T) * L^1.5)
    idle: idle

  pricing.noise-laplace:
    extends: pricing.noise-laws
    statement: Under Laplace noise, private pricing has regret of order √T, up to logarithms.
    open: >-
      Regret over the rate falls ever more slowly, and these sizes cannot exclude a further
      logarithm. It was inconclusive on most root seeds tried, and violated on none.
    instances: [laplace]

  pricing.log-concave:
    statement: Under any log-concave noise, private pricing has regret of order √T, up to logarithms.
    source: Tang, Ho and Liu 2020, main theorem and the list of laws
    origin: reconstructed
    finding: >-
      Our reconstruction fails under exponential noise, and so does the reduction as the slides
      word it. Narrow uniform noise looks the same. The price for too low an estimate always sells, so it loses revenue and
      gives no gradient. The paper may assume more than the slides do.
    note: With exponential noise of mean 0.25, a mean valuation of 0.75 taken for 0.5 loses 0.25 a round.
    experiment: pricing.corners
    value: private.regret
    rate: O(sqrt(T) * L^1.5)

  pricing.reduction:
    statement: Under five laws, a round's lost revenue is at most a constant times its excess loss.
    source: Tang, Ho and Liu 2020, the reduction to online convex optimisation
    origin: reconstructed
    note: >-
      The largest ratio over true and estimated mean valuations on a grid of k steps in [−1, 1]. Under
      the laws of pricing.log-concave it is infinite.
    experiment: pricing.reduction
    value: ratio
    label: largest ratio
    rate: O(1)
    control: {statement: A benchmark that knows each valuation, value: clairvoyant_ratio}
