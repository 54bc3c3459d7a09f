# Private pricing: the sellers and the counters side by side.
# The format is described in docs/studies.md, the claims in docs/pricing.md.

topic: Private pricing
axis_labels: {T: horizon, d: dimension}

experiments:
  pricing.rules:
    trial: regretlab.pricing.trial
    sweep: {d: [2, 4, 8, 16, 32]}
    let: {T: 2^15}
    instances:
      random: {use: regretlab.pricing.Uneven, horizon: $T, dimension: $d}
      chasing: {use: regretlab.pricing.Chaser, horizon: $T, dimension: $d, slope: 0.6}
    algorithms:
      leader: {use: regretlab.pricing.PrivateLeader, epsilon: 2}
      tuned: {use: regretlab.pricing.PrivateLeader, epsilon: 2, ridge: tuned}
      regularised: {use: regretlab.pricing.RegularisedLeader, epsilon: 2}
      local: {use: regretlab.pricing.RegularisedLeader, epsilon: 2, counter: {use: regretlab.pricing.PerGradient}}
      descent: {use: regretlab.pricing.GradientDescent, epsilon: 2}
      filter: {use: regretlab.pricing.PrivateFilter, epsilon: 2}
      idle: {use: regretlab.pricing.claims.controls.Idle}
    seeds: 10
    seconds: 2e-8 * T * (d + 7)
    smoke: {sweep: {d: [2, 4]}, let: {T: 2^10}, seeds: 10}
    paper: {sweep: {d: [2, 4, 8, 16, 32, 64]}, let: {T: 2^20}}

  pricing.counters:
    trial: regretlab.pricing.trial
    sweep: {T: [2^13, 2^15, 2^17]}
    let: {d: 4}
    instance: {use: regretlab.pricing.Chaser, horizon: $T, dimension: $d, slope: 0.6}
    algorithms:
      tree: &gaussian {use: regretlab.pricing.PrivateLeader, epsilon: 4, delta: 1e-6}
      honaker: &honaker {<<: *gaussian, counter: {use: regretlab.pricing.Honaker}}
      root: &root {<<: *gaussian, counter: {use: regretlab.pricing.SquareRoot}}
      streaming: {<<: *gaussian, counter: {use: regretlab.pricing.StreamingSquareRoot}}
      tuned_tree: {<<: *gaussian, ridge: tuned}
      tuned_honaker: {<<: *honaker, ridge: tuned}
      tuned_root: {<<: *root, ridge: tuned}
      idle: {use: regretlab.pricing.claims.controls.Idle}
    seeds: 10
    seconds: 2e-8 * T * (d + 7)
    smoke: {sweep: {T: [2^8, 2^9]}}
    paper: {sweep: {T: [2^14, 2^16, 2^18, 2^20]}}

claims:
  pricing.default-gain:
    statement: The Kalman filter loses less than the talk's seller, under either ridge.
    source: Our variant of Tang, Ho and Liu 2020
    note: >-
      All have pure ε = 2, and T = 2¹⁵. The gain narrows with larger d and smaller T. The chasing
      contexts were made to hurt the talk's seller, not this one.
    experiment: pricing.rules
    value: filter.regret / min(leader.regret, tuned.regret)
    label: regret ÷ the talk's
    at_most: 1
    idle: idle
    control:
      statement: DP-FTRL on the same tree
      value: regularised.regret / min(leader.regret, tuned.regret)

  pricing.counter-gain:
    statement: At equal ridge, both square-root counters lose less than Honaker's estimator.
    source: Our variant of Tang, Ho and Liu 2020
    note: Their noise has the smaller variance. With the ridge tuned to each, the gain is smaller.
    experiment: pricing.counters
    value: max(root.regret, streaming.regret) / honaker.regret
    label: regret ÷ Honaker's
    at_most: 1
    idle: idle
    control: {statement: The plain tree, value: tree.regret / honaker.regret}
    beside:
      - title: Each ridge tuned
        label: gain over the tree
        curves:
          square root: tuned_tree.regret / tuned_root.regret
          Honaker: tuned_tree.regret / tuned_honaker.regret

figures:
  pricing.update-rules:
    statement: The update rule matters more than the counter, and so does the adversary.
    source: The talk's argument against noisy gradient descent
    note: All have pure ε = 2. On random contexts the regret of the talk's algorithm falls with d.
    experiment: pricing.rules
    panels:
      - label: regret
        curves:
          the talk's leader: leader.regret
          DP-FTRL: regularised.regret
          DP-FTRL, noise per gradient: local.regret
          noisy descent: descent.regret
          filter: filter.regret
