# Differentially private contextual pricing. The format is described in docs/studies.md.
# L is the depth of the noise tree. The talk hides it in O~; the claims spell it out.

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

  pricing.gaussian-dimension:
    trial: regretlab.pricing.trial
    sweep: {d: {from: 4, to: 128, points: 6}}
    let: {T: 2^16, H: 4 * sqrt(64 / T)}
    instance: *chaser
    algorithms:
      gaussian: {use: regretlab.pricing.PrivateLeader, epsilon: 4, delta: 1e-6, ridge: $H}
    seeds: 10
    seconds: *cost
    smoke: {let: {T: 2^10}}
    paper: {sweep: {d: {from: 4, to: 512, points: 8}}, let: {T: 2^19}}

  pricing.gaussian-epsilon:
    trial: regretlab.pricing.trial
    sweep: {mu: {from: 6.4, to: 0.2, points: 6}}
    let: {T: 2^17, d: 4}
    instance: *chaser
    algorithms:
      gaussian:
        use: regretlab.pricing.PrivateLeader
        epsilon: {use: regretlab.pricing.gaussian_epsilon, mu: $mu, delta: 1e-6}
        delta: 1e-6
      noiseless: {use: regretlab.pricing.PrivateLeader, epsilon: .inf}
    seeds: 10
    seconds: *cost
    smoke: {let: {T: 2^10}}
    paper: {sweep: {mu: {from: 6.4, to: 0.05, points: 8}}, let: {T: 2^21}}

  pricing.tuned:
    trial: regretlab.pricing.trial
    sweep: {eps: [32, 16, 8, 4, 2, 1]}
    let: {T: 2^17, d: 4}
    instance: *chaser
    algorithms:
      tuned: {use: regretlab.pricing.PrivateLeader, epsilon: $eps, ridge: tuned}
    seeds: 10
    seconds: *cost
    smoke: {let: {T: 2^10}}
    paper: {sweep: {eps: {from: 32, to: 0.25, points: 8}}, let: {T: 2^21}}

  pricing.counters:
    trial: regretlab.pricing.trial
    sweep: {T: [2^13, 2^15, 2^17]}
    let: {d: 4}
    instance: *chaser
    algorithms:
      tree: &gaussian {use: regretlab.pricing.PrivateLeader, epsilon: 4, delta: 1e-6}
      honaker: &honaker {<<: *gaussian, counter: {use: regretlab.pricing.Honaker}}
      root: &root {<<: *gaussian, counter: {use: regretlab.pricing.SquareRoot}}
      streaming: &streaming {<<: *gaussian, counter: {use: regretlab.pricing.StreamingSquareRoot}}
      tuned_tree: {<<: *gaussian, ridge: tuned}
      tuned_honaker: {<<: *honaker, ridge: tuned}
      tuned_root: {<<: *root, ridge: tuned}
    seeds: 10
    seconds: *cost
    smoke: {sweep: {T: [2^8, 2^9]}}
    paper: {sweep: {T: [2^14, 2^16, 2^18, 2^20]}}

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
    seconds: *cost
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
      curved: &curved {use: regretlab.pricing.CurvedLeader, epsilon: .inf, curvature: 0.5}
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
    <<: *law
    instance:
      {<<: *two-contexts, law: {use: regretlab.pricing.Exponential}, intercept: 0.1, slope: 0.05}
  pricing.exponential-corner:
    <<: *law
    instance: {<<: *two-contexts, law: {use: regretlab.pricing.Exponential}}
  pricing.clipping:
    <<: *law
    instance: {<<: *two-contexts, law: {use: regretlab.pricing.Normal, weight_cap: 3}}
    algorithms:
      capped: *curved
      clipped: {<<: *curved, use: regretlab.pricing.claims.controls.ClippedGradientLeader}

  pricing.reduction:
    trial: regretlab.pricing.claims.reduction.reduction_trial
    sweep: {k: {from: 8, to: 1024, points: 8}}
    instance: {use: regretlab.pricing.claims.reduction.EstimateGrid, points: $k + 1}

  pricing.rules-sphere: &rules
    trial: regretlab.pricing.trial
    sweep: {d: [2, 4, 8, 16, 32]}
    let: {T: 2^15}
    instance: *sphere
    algorithms:
      leader: {use: regretlab.pricing.PrivateLeader, epsilon: 2}
      regularised: {use: regretlab.pricing.RegularisedLeader, epsilon: 2}
      local: {use: regretlab.pricing.RegularisedLeader, epsilon: 2, counter: {use: regretlab.pricing.PerGradient}}
      descent: {use: regretlab.pricing.GradientDescent, epsilon: 2}
      filter: {use: regretlab.pricing.PrivateFilter, epsilon: 2}
    seeds: 10
    seconds: *cost
    smoke: {let: {T: 2^9}}
    paper: {sweep: {d: [2, 4, 8, 16, 32, 64]}, let: {T: 2^20}}
  pricing.rules-chaser:
    <<: *rules
    instance: *chaser

  pricing.gain-sphere: &rivals
    <<: *rules
    sweep: {d: [2, 8, 32]}
    let: {T: 2^18}
    algorithms:
      leader: {use: regretlab.pricing.PrivateLeader, epsilon: 2}
      tuned: {use: regretlab.pricing.PrivateLeader, epsilon: 2, ridge: tuned}
      filter: {use: regretlab.pricing.PrivateFilter, epsilon: 2}
  pricing.gain-chaser:
    <<: *rivals
    instance: *chaser

  pricing.audit:
    trial: regretlab.pricing.audit_trial
    seeds: 1
    sweep: {T: [2, 16, 256]}
    let: {eps: 2}
    instance: {use: regretlab.pricing.Neighbours, horizon: $T, runs: $2000 + 64 * T}
    algorithms:
      # A stiff ridge keeps the estimate off the ball's edge, where prices would reveal less.
      leader: &audited {use: regretlab.pricing.PrivateLeader, epsilon: $eps, ridge: 1e7}
      redrawn: &redrawn {<<: *audited, counter: {use: regretlab.pricing.claims.controls.RedrawnTree}}
      shallow: &shallow {<<: *audited, counter: {use: regretlab.pricing.claims.controls.tree_without_depth}}
      halved: &halved
        {<<: *audited, counter: {use: regretlab.pricing.claims.controls.tree_with_half_sensitivity}}
      noiseless: {<<: *audited, epsilon: .inf}
    seconds: (2000 + 64 * T) * 2.5 * (1e-4 + 2e-7 * T)
    megabytes: 5e-5 * T * (2000 + 64 * T)
    smoke: &tiny-audit {sweep: {T: [2]}}
    paper: {sweep: {T: [2, 16, 64, 256, 512]}}

  pricing.audit-gaussian:
    trial: regretlab.pricing.audit_trial
    seeds: 1
    sweep: {T: [2, 64]}
    let: {eps: 4}
    instance: {use: regretlab.pricing.Neighbours, horizon: $T, runs: $1200 + 20 * T, delta: 1e-6}
    algorithms:
      tree: &audited-gaussian {<<: *audited, delta: 1e-6}
      honaker: {<<: *audited-gaussian, counter: {use: regretlab.pricing.Honaker}}
      root: {<<: *audited-gaussian, counter: {use: regretlab.pricing.SquareRoot}}
      streaming: {<<: *audited-gaussian, counter: {use: regretlab.pricing.StreamingSquareRoot}}
      redrawn: {<<: *redrawn, delta: 1e-6}
      shallow: {<<: *shallow, delta: 1e-6}
      halved: {<<: *halved, delta: 1e-6}
      noiseless: {<<: *audited-gaussian, epsilon: .inf}
    seconds: 0.4 + 0.005 * T
    smoke: *tiny-audit
    paper: {sweep: {T: [2, 16, 64, 256]}}

  pricing.audit-policies:
    trial: regretlab.pricing.audit_trial
    seeds: 1
    sweep: {T: [2, 16]}
    let: {eps: 1}
    instance: {use: regretlab.pricing.Neighbours, horizon: $T, runs: 2000}
    algorithms:
      filter: {use: regretlab.pricing.PrivateFilter, epsilon: $eps}
      descent: &audited-descent {use: regretlab.pricing.GradientDescent, epsilon: $eps, step: 0.1}
      curved: &audited-curved {use: regretlab.pricing.CurvedLeader, epsilon: $eps, curvature: 1e7}
      regularised: {use: regretlab.pricing.RegularisedLeader, epsilon: $eps}
      local: &local
        {use: regretlab.pricing.RegularisedLeader, epsilon: $eps, counter: {use: regretlab.pricing.PerGradient}}
      leaky_filter: {use: regretlab.pricing.PrivateFilter, epsilon: $3 * eps}
      leaky_descent: {<<: *audited-descent, epsilon: $3 * eps}
      leaky_curved: {<<: *audited-curved, epsilon: $3 * eps}
      leaky_regularised: {use: regretlab.pricing.RegularisedLeader, epsilon: $3 * eps}
      leaky_local: {<<: *local, epsilon: $3 * eps}
    seconds: 0.5
    smoke: *tiny-audit
    paper: {sweep: {T: [2, 16, 64]}}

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
    source: &theorem "Tang, Ho and Liu 2020, main theorem: Õ(√(dT)/ε)"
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

  pricing.gaussian-dimension:
    statement: With Gaussian noise, regret is of order √d even with the ridge frozen.
    source: &derived Our variant of Tang, Ho and Liu 2020
    note: Gaussian noise has norm √d, where pure ε-privacy needs d. The contexts chase the error.
    experiment: pricing.gaussian-dimension
    value: gaussian.regret
    rate: O(sqrt(d))
    control: {statement: Pure ε noise with the same ridge, experiment: pricing.dimension, value: frozen.regret}

  pricing.gaussian-epsilon:
    statement: With Gaussian noise, regret is of order 1/μ, the Gaussian privacy parameter.
    source: *derived
    note: The margins are doubled, as for pricing.private-epsilon.
    experiment: pricing.gaussian-epsilon
    value: gaussian.regret
    against: 1/mu
    rate: Theta(1/mu)
    doubled_margins: true
    control: {statement: No noise, value: noiseless.regret}

  pricing.tuned-epsilon:
    statement: With the ridge tuned to the noise, regret is of order 1/√ε.
    source: *derived
    experiment: pricing.tuned
    value: tuned.regret
    against: 1/eps
    rate: O(1/sqrt(eps))
    control: {statement: The default ridge, experiment: pricing.epsilon, value: private.regret}

  pricing.counter-gain:
    statement: At equal ridge, both square-root counters cut the tree's regret at least 2.3-fold.
    source: *derived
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
    source: *theorem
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
    <<: *learns
    statement: The seller learns under uniform noise, with regret below T^0.3.
    experiment: pricing.uniform

  pricing.noise-laws-exponential:
    <<: *learns
    statement: The seller learns under exponential noise, with regret below T^0.3.
    note: Valuations lie below the corner, where one price is best for all, so there is little to learn.
    experiment: pricing.exponential

  pricing.clipping:
    statement: Capping the gradient's weight keeps regret below T^0.3.
    source: *derived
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

  pricing.privacy:
    statement: An audit of the talk's algorithm finds no more than the ε that it claims.
    source: *theorem
    origin: reconstructed
    note: &refutes A 99.9% lower confidence bound, from prices alone. An audit can refute privacy, never prove it.
    experiment: pricing.audit
    value: leader.epsilon
    label: lower bound on ε
    over: every
    at_most: eps
    control:
      - {statement: Noise redrawn for each sum, value: redrawn.epsilon}
      - {statement: The tree's depth left out, value: shallow.epsilon}
      - {statement: Sensitivity halved, value: halved.epsilon}
      - {statement: No noise, value: noiseless.epsilon}

  pricing.privacy-gaussian:
    statement: An audit of the four Gaussian counters finds no more than the μ that they claim.
    source: *derived
    note: *refutes
    experiment: pricing.audit-gaussian
    value: max(tree.mu, honaker.mu, root.mu, streaming.mu)
    label: largest lower bound on μ
    over: every
    # This mu is what epsilon = 4 and delta = 1e-6 allow.
    at_most: 0.8378587571
    shown_as: mu
    control:
      - {statement: Noise redrawn for each sum, value: redrawn.mu}
      - {statement: The tree's depth left out, value: shallow.mu}
      - {statement: Sensitivity halved, value: halved.mu}
      - {statement: No noise, value: noiseless.mu}
    beside:
      - label: lower bound on μ
        curves: {tree: tree.mu, Honaker: honaker.mu, square root: root.mu, streaming: streaming.mu}

  pricing.privacy-policies:
    statement: An audit of the other private sellers finds no more than the ε that they claim.
    source: *derived
    note: *refutes
    experiment: pricing.audit-policies
    value: max(filter.epsilon, descent.epsilon, curved.epsilon, regularised.epsilon, local.epsilon)
    label: largest lower bound on ε
    over: every
    at_most: eps
    control:
      statement: Each spends 3ε; the one that leaks least
      value: >-
        min(leaky_filter.epsilon, leaky_descent.epsilon, leaky_curved.epsilon,
        leaky_regularised.epsilon, leaky_local.epsilon)
    beside:
      - label: lower bound on ε
        curves:
          default filter: filter.epsilon
          noisy descent: descent.epsilon
          curved leader: curved.epsilon
          DP-FTRL: regularised.epsilon
          DP-FTRL, noise per gradient: local.epsilon

  pricing.default-gain: &gain
    statement: On random contexts, the default seller has at most a tenth of the talk's regret.
    source: *derived
    note: >-
      Both have pure ε = 2, and T = 2¹⁸. The gain narrows with larger d and smaller T: at d = 32 and
      T = 2¹⁶ it is only about tenfold.
    experiment: pricing.gain-sphere
    value: filter.regret / leader.regret
    label: regret ÷ the talk's
    at_most: 0.1
    control: {statement: The talk's algorithm with a tuned ridge, value: tuned.regret / leader.regret}

  pricing.default-gain-adaptive:
    <<: *gain
    statement: On chasing contexts, the default seller has at most a tenth of the talk's regret.
    note: >-
      Both have pure ε = 2, and T = 2¹⁸. This adversary never leaves the plane of the filter's error,
      so d costs the filter nothing here.
    experiment: pricing.gain-chaser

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

figures:
  pricing.update-rules:
    statement: The update rule matters more than the counter, and so does the adversary.
    source: The talk's argument against noisy gradient descent
    note: All have pure ε = 2. On random contexts the regret of the talk's algorithm falls with d.
    experiment: pricing.rules-sphere
    panels:
      - title: Random contexts
        label: regret
        curves: &rule-curves
          the talk's leader: leader.regret
          DP-FTRL: regularised.regret
          DP-FTRL, noise per gradient: local.regret
          noisy descent: descent.regret
          default filter: filter.regret
      - title: Chasing contexts
        label: regret
        experiment: pricing.rules-chaser
        curves: *rule-curves
