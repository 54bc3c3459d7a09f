# Differentially private contextual pricing. The format is described in docs/studies.md.
# L is the depth of the noise tree. The talk hides it in O~; the claims spell it out.

experiments:
  pricing.horizon:
    trial: regretlab.pricing.trial
    sweep: {T: {from: 2^10, to: 2^18, points: 9}}
    let: {d: 4, eps: 8, L: floor(log2(T)) + 1}
    instance: &chaser {use: regretlab.pricing.Chaser, horizon: $T, dimension: $d}
    algorithms: &with-and-without-ridge
      private: {use: regretlab.pricing.PrivateLeader, epsilon: $eps}
      unregularised: {use: regretlab.pricing.PrivateLeader, epsilon: $eps, ridge: 0}
    seeds: 10
    seconds: &cost 2e-8 * T * (d + 7)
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
    seconds: *cost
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
    seconds: *cost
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
    instance: *chaser
    algorithms: *with-and-without-ridge
    seeds: 10
    seconds: *cost
    paper: {sweep: {step: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}}

claims:
  pricing.private-horizon:
    statement: Private pricing has regret of order √T, up to logarithms.
    source: &theorem "Tang, Ho and Liu 2020, main theorem: O~(√(dT)/ε)"
    origin: reconstructed
    tags: [headline]
    note: L is the depth of the noise tree, log₂T + 1. These sizes cannot confirm its power.
    experiment: pricing.horizon
    value: private.regret
    rate: O(sqrt(T) * L^1.5)
    attained: true
    control: &no-ridge
      statement: The same update without its ridge
      value: unregularised.regret

  pricing.private-dimension:
    statement: Private pricing has regret of order √d.
    source: *theorem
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
    source: *theorem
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
    source: *theorem
    origin: reconstructed
    tags: [headline]
    note: L is the depth of the noise tree, log₂T + 1. The contexts chase the seller's error.
    experiment: pricing.joint
    value: private.regret
    against: T*d/eps
    rate: O(sqrt(d*T) * L^1.5 / eps)
    attained: true
    control: *no-ridge
