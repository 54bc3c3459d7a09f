# Private pricing: the seller to deploy.
# The format is described in docs/studies.md, the claims in docs/defaults.md.

topic: Policies to deploy
axis_labels: {T: horizon}

experiments:
  pricing.wary:
    trial: regretlab.pricing.trial
    sweep: {T: [2^13, 2^14]}
    instances:
      random:
        use: regretlab.pricing.Uneven
        horizon: $T
        dimension: 4
        law: &narrow {use: regretlab.pricing.Logistic, scale: 0.02}
      chasing: &chasing
        {use: regretlab.pricing.Chaser, horizon: $T, dimension: 4, slope: 0.6, law: *narrow}
      wide: {use: regretlab.pricing.Uneven, horizon: $T, dimension: 4}
      worst:
        search: {use: regretlab.pricing.ContextSpace, horizon: $T, noise_range: [0.02, 0.5]}
        maximise: wary.regret
        candidates: 16
        continuation: false
    algorithms:
      wary: {use: regretlab.pricing.WaryFilter, epsilon: 2}
      descent: {use: regretlab.pricing.GradientDescent, epsilon: 2}
      leader: {use: regretlab.pricing.PrivateLeader, epsilon: 2, ridge: tuned}
      idle: {use: regretlab.pricing.claims.controls.Idle}
    seeds: 120 # One run in a thousand stalls, and with few seeds it would blur the mean.
    seconds: 2e-7 * T
    smoke: {sweep: {T: [2^8, 2^9]}}

  pricing.wary-tails:
    trial: regretlab.pricing.claims.tail_trial
    seeds: 1
    sweep: {T: [2^13, 2^14]}
    instances:
      chasing:
        instance: *chasing
        algorithms: {trusting: {use: regretlab.pricing.PrivateFilter, epsilon: 2}}
      random: {use: regretlab.pricing.Uneven, horizon: $T, dimension: 2, law: *narrow}
    algorithms:
      wary: {use: regretlab.pricing.WaryFilter, epsilon: 2}
    seconds: 8e-5 * T
    smoke: {sweep: {T: [2^5, 2^6]}, seeds: 1}

  pricing.wary-audit:
    trial: regretlab.pricing.audit_trial
    seeds: 1
    sweep: {T: [2, 16]}
    let: {eps: 1}
    instance: {use: regretlab.pricing.Neighbours, horizon: $T, runs: 2000}
    algorithms:
      wary: {use: regretlab.pricing.WaryFilter, epsilon: $eps}
      leaky: {use: regretlab.pricing.WaryFilter, epsilon: $3 * eps}
    seconds: 0.5
    smoke: {sweep: {T: [2]}}

claims:
  pricing.wary-gain:
    statement: The default seller loses less than the better of noisy descent and the talk's seller.
    note: >-
      It is measured, not proved. All have pure ε = 2, and the talk's seller has its tuned ridge.
      The search looks for the default seller's largest regret.
    experiment: pricing.wary
    value: wary.regret / min(descent.regret, leader.regret)
    label: regret ÷ the better rival's
    at_most: 1
    idle: idle

  pricing.wary-tail:
    statement: Under narrow noise, 98% of the default seller's runs lose at most four times the median.
    note: >-
      Each point is of 400 runs, at ε = 2 with logistic noise of scale 0.02. About one run in a thousand
      still stalls at prices that are too low.
    experiment: pricing.wary-tails
    value: wary.high / wary.median
    label: 98th percentile ÷ median regret
    over: every
    at_most: 4
    control:
      statement: The filter that trusts every report in full
      instances: [chasing]
      value: trusting.high / trusting.median
    beside:
      - label: mean ÷ median regret
        instances: [chasing]
        curves: {default: wary.mean / wary.median, trusting: trusting.mean / trusting.median}

  pricing.wary-privacy:
    statement: An audit of the default seller finds no more than the ε that it claims.
    note: >-
      A 99.9% lower confidence bound, from prices alone. Privacy is proved, since the seller sees a
      decision only after a random flip.
    experiment: pricing.wary-audit
    value: wary.epsilon
    label: lower bound on ε
    over: every
    at_most: eps
    control: {statement: It spends 3ε, value: leaky.epsilon}
