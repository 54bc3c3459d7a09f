# Private pricing: the talk's rate in the horizon, the dimension and the privacy level.
# L is the depth of the noise tree. The talk hides it in O~; the claims spell it out.
# The format is described in docs/studies.md, the claims in docs/pricing.md.

topic: Private pricing
axis_labels:
  T: horizon
  d: dimension
  1/eps: privacy level
  T*d/eps: joint size

experiments:
  pricing.horizon:
    trial: regretlab.pricing.trial
    sweep: {T: {from: 2^6, to: 2^18, points: 13}}
    let: {d: 4, eps: 8, L: floor(log2(T)) + 1}
    instances:
      chasing:
        instance: {use: regretlab.pricing.Chaser, horizon: $T, dimension: $d, slope: 0.6}
        algorithms: {blind: {use: regretlab.pricing.claims.controls.Blind, epsilon: $eps}}
      random: {use: regretlab.pricing.Uneven, horizon: $T, dimension: $d}
      featureless: {use: regretlab.pricing.Chaser, horizon: $T, dimension: $d}
      worst:
        search: {use: regretlab.pricing.ContextSpace, horizon: $T}
        maximise: private.regret
        sweep: {T: {from: 2^5, to: 2^13, points: 9}}
        seeds: 40
        continuation: false
    algorithms:
      private: {use: regretlab.pricing.PrivateLeader, epsilon: $eps}
      unregularised: {use: regretlab.pricing.PrivateLeader, epsilon: $eps, ridge: 0}
      idle: {use: regretlab.pricing.claims.controls.Idle}
    seeds: 10
    seconds: 2e-8 * T * (d + 5)
    paper: {sweep: {T: {from: 2^6, to: 2^22, points: 17}}}

  # At eps = 1, 2^18 is the first power of two at which the seller beats the idle one everywhere.
  pricing.epsilon:
    trial: regretlab.pricing.trial
    sweep: {eps: [32, 16, 8, 4, 2, 1]}
    let: {T: 2^18, d: 4}
    instances:
      chasing:
        instance: {use: regretlab.pricing.Chaser, horizon: $T, dimension: $d, slope: 0.6}
        algorithms: {blind: {use: regretlab.pricing.claims.controls.Blind, epsilon: $eps}}
      random:
        instance: {use: regretlab.pricing.Uneven, horizon: $T, dimension: $d}
        algorithms: {blind: {use: regretlab.pricing.claims.controls.Blind, epsilon: $eps}}
      featureless: {use: regretlab.pricing.Chaser, horizon: $T, dimension: $d}
    algorithms:
      private: {use: regretlab.pricing.PrivateLeader, epsilon: $eps}
      squared: {use: regretlab.pricing.PrivateLeader, epsilon: $eps^2}
      idle: {use: regretlab.pricing.claims.controls.Idle}
    seeds: 10
    seconds: 2e-8 * T * (d + 5)
    smoke: {let: {T: 2^10}}
    paper: {sweep: {eps: {from: 32, to: 0.25, points: 8}}, let: {T: 2^23}, seeds: 20}

  pricing.dimension:
    trial: regretlab.pricing.trial
    sweep: {d: {from: 4, to: 512, points: 8}}
    let: {T: 2^16, eps: 16}
    instances:
      chasing:
        instance: {use: regretlab.pricing.Chaser, horizon: $T, dimension: $d, slope: 0.6}
        algorithms: {blind: {use: regretlab.pricing.claims.controls.Blind, epsilon: $eps}}
      featureless:
        instance: {use: regretlab.pricing.Chaser, horizon: $T, dimension: $d}
        # Beyond this its regret nears an idle seller's.
        sweep: {d: {from: 4, to: 128, points: 6}}
        smoke: {let: {T: 2^10}}
    algorithms:
      private: {use: regretlab.pricing.PrivateLeader, epsilon: $eps}
      frozen: {use: regretlab.pricing.PrivateLeader, epsilon: $eps, ridge: $4 * sqrt(64 / T)}
      idle: {use: regretlab.pricing.claims.controls.Idle}
    seeds: 10
    seconds: 1.5e-8 * T * (d + 7)
    smoke: {let: {T: 2^10}}
    paper: {sweep: {d: {from: 4, to: 1024, points: 9}}, let: {T: 2^18}, seeds: 20}

  pricing.dimension-random:
    trial: regretlab.pricing.trial
    sweep: {d: {from: 4, to: 128, points: 6}}
    let: {T: 2^16, eps: 16}
    instance: {use: regretlab.pricing.Uneven, horizon: $T, dimension: $d}
    algorithms:
      private: {use: regretlab.pricing.PrivateLeader, epsilon: $eps}
      idle: {use: regretlab.pricing.claims.controls.Idle}
    seeds: 10
    seconds: 2e-8 * T * (d + 5)
    smoke: {let: {T: 2^10}}
    paper: {sweep: {d: {from: 4, to: 512, points: 8}}, let: {T: 2^19}, seeds: 20}

  # The claim must grow clearly more slowly than T here, or linear regret would pass.
  # So eps moves only twofold, and its own sweep carries that evidence.
  pricing.joint:
    trial: regretlab.pricing.trial
    sweep: {step: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]}
    let:
      T: 2^(7 + step)
      d: round(2^(2 + step/5))
      eps: 2^(3 - step/10)
      L: floor(log2(T)) + 1
    instances:
      chasing:
        instance: {use: regretlab.pricing.Chaser, horizon: $T, dimension: $d, slope: 0.6}
        algorithms: {blind: {use: regretlab.pricing.claims.controls.Blind, epsilon: $eps}}
      random: {use: regretlab.pricing.Uneven, horizon: $T, dimension: $d}
      featureless: {use: regretlab.pricing.Chaser, horizon: $T, dimension: $d}
    algorithms:
      private: {use: regretlab.pricing.PrivateLeader, epsilon: $eps}
      unregularised: {use: regretlab.pricing.PrivateLeader, epsilon: $eps, ridge: 0}
      idle: {use: regretlab.pricing.claims.controls.Idle}
    seeds: 10
    seconds: 2e-8 * T * (d + 5)
    paper: {sweep: {step: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]}, seeds: 30}

  pricing.tuned:
    trial: regretlab.pricing.trial
    sweep: {eps: [32, 16, 8, 4, 2, 1]}
    let: {T: 2^17, d: 4}
    instances:
      chasing: {use: regretlab.pricing.Chaser, horizon: $T, dimension: $d, slope: 0.6}
      random: {use: regretlab.pricing.Uneven, horizon: $T, dimension: $d}
    algorithms:
      tuned: {use: regretlab.pricing.PrivateLeader, epsilon: $eps, ridge: tuned}
    seeds: 30
    seconds: 2e-8 * T * (d + 5)
    smoke: {let: {T: 2^10}}
    paper: {let: {T: 2^20}, seeds: 30}

claims:
  pricing.private-horizon:
    statement: Private pricing has regret of order √T, up to logarithms.
    source: "Tang, Ho and Liu 2020, main theorem: Õ(√(dT)/ε)"
    origin: reconstructed
    tags: [headline]
    note: >-
      Our ridge, of order √(d/T), sets the exponents. The evidence is that no instance grows faster.
      L is the depth of the noise tree, log₂T + 1. These sizes cannot confirm its power.
    experiment: pricing.horizon
    value: private.regret
    rate: O(sqrt(T) * L^1.5)
    attained: true
    idle: idle
    control:
      - {statement: A seller blind to features, instances: [chasing], value: blind.regret}
      - statement: The same update without its ridge
        instances: [chasing]
        value: unregularised.regret

  pricing.private-dimension:
    statement: Against contexts that chase its error, private pricing has regret of order √d.
    source: "Tang, Ho and Liu 2020, main theorem: Õ(√(dT)/ε)"
    origin: reconstructed
    tags: [headline]
    note: >-
      The ridge sets the exponent: it is noise of norm d over a ridge of √d. The slope starts near
      0.6, since the seller corrects part of a small noise. Random contexts are an open claim.
    experiment: pricing.dimension
    value: private.regret
    rate: O(sqrt(d))
    attained: true
    idle: idle
    control:
      - statement: A seller blind to features, which loses more at every d
        instances: [chasing]
        value: blind.regret
        rate: Theta(sqrt(d))
      - statement: The ridge frozen at d = 64, which loses less below that but grows faster
        value: frozen.regret

  pricing.private-dimension-random:
    statement: On random contexts too, private pricing has regret of order at most √d.
    source: "Tang, Ho and Liu 2020, main theorem: Õ(√(dT)/ε)"
    origin: reconstructed
    open: >-
      Regret falls with d while the noise dominates, then climbs with the ridge's bias, as about
      d^0.6 up to d = 512. At paper scale the rate is violated, as it was over d = 8 to 256, so we
      find that our reconstruction outgrows it there. But regret stays far below that of chasing
      contexts, which is all that the talk's worst-case bound asks.
    experiment: pricing.dimension-random
    value: private.regret
    rate: O(sqrt(d))
    attained: true
    idle: idle

  pricing.private-epsilon:
    statement: Private pricing has regret of order 1/ε, down to ε = 1.
    source: "Tang, Ho and Liu 2020, main theorem: Õ(√(dT)/ε)"
    origin: reconstructed
    tags: [headline]
    note: >-
      The ridge sets the exponent: it ignores ε, while the noise grows as 1/ε. The range lies between
      a non-private floor and saturation, so the margins are doubled.
    experiment: pricing.epsilon
    value: private.regret
    against: 1/eps
    rate: O(1/eps)
    attained: true
    doubled_margins: true
    idle: idle
    control:
      - statement: A seller blind to features, which loses more at every ε
        instances: [chasing]
        value: blind.regret
        rate: Theta(1/eps)
      - statement: Noise of 1/ε², which loses less but is not private above ε = 1
        value: squared.regret

  pricing.private-learns:
    statement: Down to ε = 1, the private seller loses less than one that is blind to features.
    source: Our check that the sweep of ε is not saturated
    tags: [headline]
    note: T is 2¹⁸. The blind seller is private too, and loses less than one that never learns.
    experiment: pricing.epsilon
    instances: [chasing, random]
    value: private.regret / blind.regret
    label: regret ÷ the blind seller's
    against: 1/eps
    at_most: 1
    idle: idle
    beside:
      - title: Against a seller that never learns
        label: regret ÷ the idle seller's
        instances: [featureless]
        curves: {private leader: private.regret / idle.regret}

  pricing.private-joint:
    statement: Private pricing has regret of order √(dT)/ε, up to logarithms, as all three grow.
    source: "Tang, Ho and Liu 2020, main theorem: Õ(√(dT)/ε)"
    origin: reconstructed
    tags: [headline]
    note: >-
      The ridge sets the exponents, and only chasing contexts attain them. L is the depth of the
      noise tree, log₂T + 1.
    experiment: pricing.joint
    value: private.regret
    against: T*d/eps
    rate: O(sqrt(d*T) * L^1.5 / eps)
    attained: true
    idle: idle
    control:
      - {statement: A seller blind to features, instances: [chasing], value: blind.regret}
      - {statement: The same update without its ridge, value: unregularised.regret}

  pricing.tuned-epsilon:
    statement: With the ridge tuned to the noise, regret is of order 1/√ε.
    source: Our variant of Tang, Ho and Liu 2020
    finding: >-
      Our own rate fails without a logarithm, and the talk's is not touched. On random contexts
      regret grows as about ε^(-0.58) from ε = 4 to 1, since the seller corrects less of a larger noise.
    note: It is still far below 1/ε, which shows that the ridge sets the exponent.
    experiment: pricing.tuned
    value: tuned.regret
    against: 1/eps
    rate: O(1/sqrt(eps))
