# Private pricing: regret in the horizon, the dimension and the privacy level.
# L is the depth of the noise tree. The talk hides it in O~; the claims spell it out.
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
  pricing.horizon:
    trial: regretlab.pricing.trial
    sweep: {T: {from: 2^10, to: 2^18, points: 9}}
    let: {d: 4, eps: 8, L: floor(log2(T)) + 1}
    instance: &chaser {use: regretlab.pricing.Chaser, horizon: $T, dimension: $d}
    algorithms:
      private: {use: regretlab.pricing.PrivateLeader, epsilon: $eps}
      unregularised: {use: regretlab.pricing.PrivateLeader, epsilon: $eps, ridge: 0}
    seeds: 10
    seconds: 2e-8 * T * (d + 7)
    paper: {sweep: {T: {from: 2^10, to: 2^22, points: 13}}}

  pricing.epsilon:
    trial: regretlab.pricing.trial
    sweep: {eps: [64, 32, 16, 8, 4, 2]}
    let: {T: 2^18, d: 4}
    instance: *chaser
    algorithms:
      private: {use: regretlab.pricing.PrivateLeader, epsilon: $eps}
      squared: {use: regretlab.pricing.PrivateLeader, epsilon: $eps^2}
    seeds: 10
    seconds: 2e-8 * T * (d + 7)
    smoke: {let: {T: 2^10}}
    paper: {sweep: {eps: {from: 64, to: 0.5, points: 8}}, let: {T: 2^22}}

  pricing.dimension:
    trial: regretlab.pricing.trial
    sweep: {d: {from: 4, to: 128, points: 6}}
    let: {T: 2^16, eps: 16}
    instance: *chaser
    algorithms:
      private: {use: regretlab.pricing.PrivateLeader, epsilon: $eps}
      frozen: {use: regretlab.pricing.PrivateLeader, epsilon: $eps, ridge: $4 * sqrt(64 / T)}
    seeds: 10
    seconds: 2e-8 * T * (d + 7)
    smoke: {let: {T: 2^10}}
    paper: {sweep: {d: {from: 4, to: 256, points: 7}}, let: {T: 2^19}}

  # The claim must grow clearly more slowly than T here, or linear regret would pass.
  # So eps moves only twofold, and its own sweep carries that evidence.
  pricing.joint:
    trial: regretlab.pricing.trial
    sweep: {step: [0, 1, 2, 3, 4, 5, 6, 7, 8]}
    let:
      T: 2^(10 + step)
      d: round(2^(2 + step/4))
      eps: 2^(4 - step/8)
      L: floor(log2(T)) + 1
    instance: {use: regretlab.pricing.Chaser, horizon: $T, dimension: $d}
    algorithms:
      private: {use: regretlab.pricing.PrivateLeader, epsilon: $eps}
      unregularised: {use: regretlab.pricing.PrivateLeader, epsilon: $eps, ridge: 0}
    seeds: 10
    seconds: 2e-8 * T * (d + 7)
    paper: {sweep: {step: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}}

  pricing.gaussian-dimension:
    trial: regretlab.pricing.trial
    sweep: {d: {from: 4, to: 128, points: 6}}
    let: {T: 2^16, H: 4 * sqrt(64 / T)}
    instance: {use: regretlab.pricing.Chaser, horizon: $T, dimension: $d}
    algorithms:
      gaussian: {use: regretlab.pricing.PrivateLeader, epsilon: 4, delta: 1e-6, ridge: $H}
    seeds: 10
    seconds: 2e-8 * T * (d + 7)
    smoke: {let: {T: 2^10}}
    paper: {sweep: {d: {from: 4, to: 512, points: 8}}, let: {T: 2^19}}

  pricing.gaussian-epsilon:
    trial: regretlab.pricing.trial
    sweep: {mu: {from: 6.4, to: 0.2, points: 6}}
    let: {T: 2^17, d: 4}
    instance: {use: regretlab.pricing.Chaser, horizon: $T, dimension: $d}
    algorithms:
      gaussian:
        use: regretlab.pricing.PrivateLeader
        epsilon: {use: regretlab.pricing.gaussian_epsilon, mu: $mu, delta: 1e-6}
        delta: 1e-6
      noiseless: {use: regretlab.pricing.PrivateLeader, epsilon: .inf}
    seeds: 10
    seconds: 2e-8 * T * (d + 7)
    smoke: {let: {T: 2^10}}
    paper: {sweep: {mu: {from: 6.4, to: 0.05, points: 8}}, let: {T: 2^21}}

  pricing.tuned:
    trial: regretlab.pricing.trial
    sweep: {eps: [32, 16, 8, 4, 2, 1]}
    let: {T: 2^17, d: 4}
    instance: {use: regretlab.pricing.Chaser, horizon: $T, dimension: $d}
    algorithms:
      tuned: {use: regretlab.pricing.PrivateLeader, epsilon: $eps, ridge: tuned}
    seeds: 10
    seconds: 2e-8 * T * (d + 7)
    smoke: {let: {T: 2^10}}
    paper: {sweep: {eps: {from: 32, to: 0.25, points: 8}}, let: {T: 2^21}}

  pricing.counters:
    trial: regretlab.pricing.trial
    sweep: {T: [2^13, 2^15, 2^17]}
    let: {d: 4}
    instance: {use: regretlab.pricing.Chaser, horizon: $T, dimension: $d}
    algorithms:
      tree: &gaussian {use: regretlab.pricing.PrivateLeader, epsilon: 4, delta: 1e-6}
      honaker: &honaker {<<: *gaussian, counter: {use: regretlab.pricing.Honaker}}
      root: &root {<<: *gaussian, counter: {use: regretlab.pricing.SquareRoot}}
      streaming: {<<: *gaussian, counter: {use: regretlab.pricing.StreamingSquareRoot}}
      tuned_tree: {<<: *gaussian, ridge: tuned}
      tuned_honaker: {<<: *honaker, ridge: tuned}
      tuned_root: {<<: *root, ridge: tuned}
    seeds: 10
    seconds: 2e-8 * T * (d + 7)
    smoke: {sweep: {T: [2^8, 2^9]}}
    paper: {sweep: {T: [2^14, 2^16, 2^18, 2^20]}}

  pricing.joint-normal:
    extends: pricing.joint
    instance:
      use: regretlab.pricing.Chaser
      horizon: $T
      dimension: $d
      law: {use: regretlab.pricing.Normal}

claims:
  pricing.private-horizon:
    statement: Private pricing has regret of order √T, up to logarithms.
    source: "Tang, Ho and Liu 2020, main theorem: Õ(√(dT)/ε)"
    origin: reconstructed
    tags: [headline]
    note: L is the depth of the noise tree, log₂T + 1. These sizes cannot confirm its power.
    experiment: pricing.horizon
    value: private.regret
    rate: O(sqrt(T) * L^1.5)
    attained: true
    control:
      statement: The same update without its ridge
      value: unregularised.regret

  pricing.private-dimension:
    statement: Private pricing has regret of order √d.
    source: "Tang, Ho and Liu 2020, main theorem: Õ(√(dT)/ε)"
    origin: reconstructed
    tags: [headline]
    note: √d shows only against contexts that chase the seller's error, not against random ones.
    experiment: pricing.dimension
    value: private.regret
    rate: O(sqrt(d))
    attained: true
    control:
      statement: The ridge frozen at its value for d = 64
      value: frozen.regret

  pricing.private-epsilon:
    statement: Private pricing has regret of order 1/ε.
    source: "Tang, Ho and Liu 2020, main theorem: Õ(√(dT)/ε)"
    origin: reconstructed
    tags: [headline]
    note: >-
      The range lies between a non-private floor and saturation, so the margins are doubled.
      They still separate 1/ε from ε^(-2/3).
    experiment: pricing.epsilon
    value: private.regret
    against: 1/eps
    rate: O(1/eps)
    attained: true
    doubled_margins: true
    control:
      statement: Noise scaled by 1/ε² instead of 1/ε
      value: squared.regret

  pricing.private-joint:
    statement: Private pricing has regret of order √(dT)/ε, up to logarithms, as all three grow.
    source: "Tang, Ho and Liu 2020, main theorem: Õ(√(dT)/ε)"
    origin: reconstructed
    tags: [headline]
    note: L is the depth of the noise tree, log₂T + 1. The contexts chase the seller's error.
    experiment: pricing.joint
    value: private.regret
    against: T*d/eps
    rate: O(sqrt(d*T) * L^1.5 / eps)
    attained: true
    control: {statement: The same update without its ridge, value: unregularised.regret}

  pricing.gaussian-dimension:
    statement: With Gaussian noise, regret is of order √d even with the ridge frozen.
    source: Our variant of Tang, Ho and Liu 2020
    note: Gaussian noise has norm √d, where pure ε-privacy needs d. The contexts chase the error.
    experiment: pricing.gaussian-dimension
    value: gaussian.regret
    rate: O(sqrt(d))
    control: {statement: Pure ε noise with the same ridge, experiment: pricing.dimension, value: frozen.regret}

  pricing.gaussian-epsilon:
    statement: With Gaussian noise, regret is of order 1/μ, the Gaussian privacy parameter.
    source: Our variant of Tang, Ho and Liu 2020
    note: The margins are doubled, as for pricing.private-epsilon.
    experiment: pricing.gaussian-epsilon
    value: gaussian.regret
    against: 1/mu
    rate: Theta(1/mu)
    doubled_margins: true
    control: {statement: No noise, value: noiseless.regret}

  pricing.tuned-epsilon:
    statement: With the ridge tuned to the noise, regret is of order 1/√ε.
    source: Our variant of Tang, Ho and Liu 2020
    experiment: pricing.tuned
    value: tuned.regret
    against: 1/eps
    rate: O(1/sqrt(eps))
    control: {statement: The default ridge, experiment: pricing.epsilon, value: private.regret}

  pricing.counter-gain:
    statement: At equal ridge, both square-root counters cut the tree's regret at least 2.3-fold.
    source: Our variant of Tang, Ho and Liu 2020
    note: With the ridge tuned to each counter the gain is smaller, as the last panel shows.
    experiment: pricing.counters
    value: tree.regret / max(root.regret, streaming.regret)
    label: gain over the tree
    at_least: 2.3
    control: {statement: "Honaker's estimator", value: tree.regret / honaker.regret}
    beside:
      - title: Each ridge tuned
        label: gain over the tree
        curves:
          square root: tuned_tree.regret / tuned_root.regret
          Honaker: tuned_tree.regret / tuned_honaker.regret

  pricing.private-normal:
    statement: Under normal noise too, private pricing has regret of order √(dT)/ε, up to logarithms.
    source: "Tang, Ho and Liu 2020, main theorem: O~(√(dT)/ε)"
    origin: reconstructed
    note: T, d and 1/ε grow together, as in pricing.private-joint. The gradient's weight is capped.
    experiment: pricing.joint-normal
    value: private.regret
    against: T*d/eps
    rate: O(sqrt(d*T) * L^1.5 / eps)
    control: {statement: The same update without its ridge, value: unregularised.regret}
