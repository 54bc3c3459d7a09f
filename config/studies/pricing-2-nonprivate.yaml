# Pricing without privacy: the baselines, the noise laws and the reduction.
# The format is described in docs/studies.md, the claims in docs/pricing.md.

topic: Private pricing
axis_labels:
  T: horizon
  d: dimension
  k: grid steps
  1/eps: privacy level
  1/mu: privacy level
  T*d/eps: joint size

experiments:
  pricing.nonprivate:
    trial: regretlab.pricing.trial
    sweep: {T: {from: 2^7, to: 2^15, points: 9}}
    let: {d: 4}
    instance: &sphere {use: regretlab.pricing.Sphere, horizon: $T, dimension: $d}
    algorithms:
      descent: {use: regretlab.pricing.GradientDescent, epsilon: .inf}
      leader: {use: regretlab.pricing.PrivateLeader, epsilon: .inf}
      frozen: {use: regretlab.pricing.GradientDescent, epsilon: .inf, step: 0}
    seeds: 30
    seconds: 2e-8 * T * (d + 7)
    paper: {sweep: {T: {from: 2^7, to: 2^19, points: 13}}}

  pricing.second-order:
    trial: regretlab.pricing.trial
    sweep: {T: {from: 2^6, to: 2^14, points: 9}}
    let: {d: 4}
    instance: *sphere
    algorithms:
      newton: {use: regretlab.pricing.OnlineNewton}
      epochs: {use: regretlab.pricing.EpochLikelihood}
    seeds: 600
    seconds: 5e-4 + 4e-7 * T
    paper: {sweep: {T: {from: 2^6, to: 2^17, points: 12}}}

  pricing.logistic: &law
    trial: regretlab.pricing.trial
    sweep: {T: {from: 2^9, to: 2^15, points: 7}}
    instance: &two-contexts {use: regretlab.pricing.Sphere, horizon: $T, dimension: 2}
    algorithms:
      curved: {use: regretlab.pricing.CurvedLeader, epsilon: .inf, curvature: 0.5}
    seeds: 40
    seconds: 2e-7 * T
    paper: {sweep: {T: {from: 2^9, to: 2^19, points: 11}}}

  pricing.normal:
    <<: *law
    instance: {<<: *two-contexts, law: {use: regretlab.pricing.Normal}}

  pricing.laplace:
    <<: *law
    instance: {<<: *two-contexts, law: {use: regretlab.pricing.Laplace}}

  pricing.truncated-laplace:
    <<: *law
    instance: {<<: *two-contexts, law: {use: regretlab.pricing.TruncatedLaplace}}

  pricing.uniform:
    <<: *law
    instance: {<<: *two-contexts, law: {use: regretlab.pricing.Uniform}}

  pricing.exponential:
    trial: regretlab.pricing.trial
    sweep: {T: {from: 2^9, to: 2^15, points: 7}}
    algorithms: {curved: {use: regretlab.pricing.CurvedLeader, epsilon: .inf, curvature: 0.5}}
    seeds: 40
    seconds: 2e-7 * T
    paper: {sweep: {T: {from: 2^9, to: 2^19, points: 11}}}
    instance:
      use: regretlab.pricing.Sphere
      horizon: $T
      dimension: 2
      law: {use: regretlab.pricing.Exponential}
      intercept: 0.1
      slope: 0.05

  pricing.exponential-corner:
    trial: regretlab.pricing.trial
    sweep: {T: {from: 2^9, to: 2^15, points: 7}}
    algorithms: {curved: {use: regretlab.pricing.CurvedLeader, epsilon: .inf, curvature: 0.5}}
    seeds: 40
    seconds: 2e-7 * T
    paper: {sweep: {T: {from: 2^9, to: 2^19, points: 11}}}
    instance:
      use: regretlab.pricing.Sphere
      horizon: $T
      dimension: 2
      law: {use: regretlab.pricing.Exponential}

  pricing.clipping:
    trial: regretlab.pricing.trial
    sweep: {T: {from: 2^9, to: 2^15, points: 7}}
    seeds: 40
    seconds: 2e-7 * T
    paper: {sweep: {T: {from: 2^9, to: 2^19, points: 11}}}
    instance:
      use: regretlab.pricing.Sphere
      horizon: $T
      dimension: 2
      law: {use: regretlab.pricing.Normal, weight_cap: 3}
    algorithms:
      capped: {use: regretlab.pricing.CurvedLeader, epsilon: .inf, curvature: 0.5}
      clipped:
        use: regretlab.pricing.claims.controls.ClippedGradientLeader
        epsilon: .inf
        curvature: 0.5

  pricing.reduction:
    trial: regretlab.pricing.claims.reduction.reduction_trial
    sweep: {k: {from: 8, to: 1024, points: 8}}
    instance: {use: regretlab.pricing.claims.reduction.EstimateGrid, points: $k + 1}

claims:
  pricing.nonprivate-horizon:
    statement: Without privacy, gradient descent has regret of order √T.
    source: "Javanmard 2017, the talk's baseline"
    origin: reconstructed
    experiment: pricing.nonprivate
    value: descent.regret
    rate: O(sqrt(T))
    control: &frozen {statement: The estimate never moves, value: frozen.regret}

  pricing.nonprivate-leader:
    statement: Without noise, the talk's algorithm has regret of order √T, up to a logarithm.
    source: "Tang, Ho and Liu 2020, main theorem: Õ(√(dT)/ε)"
    origin: reconstructed
    note: The logarithm comes from the steps 1/(H t), and shows only from about 10,000 rounds on.
    experiment: pricing.nonprivate
    value: leader.regret
    rate: O(sqrt(T) * log(T))
    control: *frozen

  pricing.nonprivate-log: &logarithmic
    statement: Without privacy, the online Newton step has regret of order log T.
    source: Xu and Wang 2021, with our constants
    experiment: pricing.second-order
    value: newton.regret
    rate: O(log(T))
    control: {statement: Gradient descent, experiment: pricing.nonprivate, value: descent.regret}

  pricing.nonprivate-log-epochs:
    <<: *logarithmic
    statement: Without privacy, maximum likelihood in doubling epochs has regret of order log T.
    value: epochs.regret

  pricing.noise-laws: &learns
    statement: The seller learns under logistic noise, with regret below T^0.3.
    source: The talk's list of log-concave laws, with our curvature-aware seller and no privacy
    note: Log-concavity alone is not enough. Under exponential noise a low price can always sell.
    experiment: pricing.logistic
    value: curved.regret
    rate: O(T^0.3)
    control:
      statement: Exponential noise, with valuations past its corner
      experiment: pricing.exponential-corner

  pricing.noise-laws-normal:
    <<: *learns
    statement: The seller learns under normal noise, with regret below T^0.3.
    experiment: pricing.normal

  pricing.noise-laws-laplace:
    <<: *learns
    statement: The seller learns under Laplace noise, with regret below T^0.3.
    experiment: pricing.laplace

  pricing.noise-laws-truncated-laplace:
    <<: *learns
    statement: The seller learns under truncated Laplace noise, with regret below T^0.3.
    experiment: pricing.truncated-laplace

  pricing.noise-laws-uniform:
    source: The talk's list of log-concave laws, with our curvature-aware seller and no privacy
    note: Log-concavity alone is not enough. Under exponential noise a low price can always sell.
    value: curved.regret
    rate: O(T^0.3)
    control:
      statement: Exponential noise, with valuations past its corner
      experiment: pricing.exponential-corner
    statement: The seller learns under uniform noise, with regret below T^0.3.
    experiment: pricing.uniform

  pricing.noise-laws-exponential:
    source: The talk's list of log-concave laws, with our curvature-aware seller and no privacy
    value: curved.regret
    rate: O(T^0.3)
    control:
      statement: Exponential noise, with valuations past its corner
      experiment: pricing.exponential-corner
    statement: The seller learns under exponential noise, with regret below T^0.3.
    note: Valuations lie below the corner, where one price is best for all, so there is little to learn.
    experiment: pricing.exponential

  pricing.clipping:
    statement: Capping the gradient's weight keeps regret below T^0.3.
    source: Our variant of Tang, Ho and Liu 2020
    note: Privacy needs bounded gradients, and under normal noise they are unbounded.
    experiment: pricing.clipping
    value: capped.regret
    rate: O(T^0.3)
    control: {statement: Clipping the gradient itself, value: clipped.regret}

  pricing.reduction:
    statement: A round's lost revenue is at most a constant times its excess loss.
    source: Tang, Ho and Liu 2020, the reduction to online convex optimisation
    origin: reconstructed
    note: The largest ratio over true and estimated mean valuations on a grid of k steps in [−1, 1].
    experiment: pricing.reduction
    value: ratio
    label: largest ratio
    rate: O(1)
    control: {statement: A benchmark that knows each valuation, value: clairvoyant_ratio}
