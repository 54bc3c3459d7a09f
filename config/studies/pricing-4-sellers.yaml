# Private pricing: the sellers side by side.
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
  pricing.rules-sphere: &rules
    trial: regretlab.pricing.trial
    sweep: {d: [2, 4, 8, 16, 32]}
    let: {T: 2^15}
    instance: {use: regretlab.pricing.Sphere, horizon: $T, dimension: $d}
    algorithms:
      leader: {use: regretlab.pricing.PrivateLeader, epsilon: 2}
      regularised: {use: regretlab.pricing.RegularisedLeader, epsilon: 2}
      local: {use: regretlab.pricing.RegularisedLeader, epsilon: 2, counter: {use: regretlab.pricing.PerGradient}}
      descent: {use: regretlab.pricing.GradientDescent, epsilon: 2}
      filter: {use: regretlab.pricing.PrivateFilter, epsilon: 2}
    seeds: 10
    seconds: 2e-8 * T * (d + 7)
    smoke: {let: {T: 2^9}}
    paper: {sweep: {d: [2, 4, 8, 16, 32, 64]}, let: {T: 2^20}}

  pricing.rules-chaser:
    <<: *rules
    instance: {use: regretlab.pricing.Chaser, horizon: $T, dimension: $d}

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
    instance: {use: regretlab.pricing.Chaser, horizon: $T, dimension: $d}

claims:
  pricing.default-gain: &gain
    statement: On random contexts, the default seller has at most a tenth of the talk's regret.
    source: Our variant of Tang, Ho and Liu 2020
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
