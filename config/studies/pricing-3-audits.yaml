# Private pricing: audits of the privacy that the sellers claim.
# The format is described in docs/studies.md, the claims in docs/pricing.md.

topic: Private pricing
axis_labels: {T: horizon}

experiments:
  # A tree that is one level too shallow shows only at T = 2.
  pricing.audit:
    trial: regretlab.pricing.audit_trial
    seeds: 1
    sweep: {T: [2, 16]}
    let: {eps: 2}
    instance: {use: regretlab.pricing.Neighbours, horizon: $T, runs: $2000 + 64 * T}
    algorithms:
      # A stiff ridge keeps the estimate off the ball's edge, where prices would reveal less.
      leader: &audited {use: regretlab.pricing.PrivateLeader, epsilon: $eps, ridge: 1e7}
      shallow: {<<: *audited, counter: {use: regretlab.pricing.claims.controls.tree_without_depth}}
      halved:
        {<<: *audited, counter: {use: regretlab.pricing.claims.controls.tree_with_half_sensitivity}}
      noiseless: {<<: *audited, epsilon: .inf}
    seconds: (2000 + 64 * T) * 2.5 * (1e-4 + 2e-7 * T)
    smoke: {sweep: {T: [2]}}
    paper: {sweep: {T: [2, 4, 16, 64]}}

  pricing.audit-long:
    trial: regretlab.pricing.audit_trial
    seeds: 1
    sweep: {T: [16, 256]}
    let: {eps: 2}
    instance: {use: regretlab.pricing.Neighbours, horizon: $T, runs: $2000 + 64 * T}
    algorithms:
      leader: &audited-long {use: regretlab.pricing.PrivateLeader, epsilon: $eps, ridge: 1e7}
      redrawn: {<<: *audited-long, counter: {use: regretlab.pricing.claims.controls.RedrawnTree}}
    seconds: (2000 + 64 * T) * 2.5 * (1e-4 + 2e-7 * T)
    megabytes: 5e-5 * T * (2000 + 64 * T)
    smoke: {sweep: {T: [2]}}
    paper: {sweep: {T: [16, 64, 256, 512]}}

  pricing.audit-gaussian:
    trial: regretlab.pricing.audit_trial
    seeds: 1
    sweep: {T: [2, 64]}
    let: {eps: 4}
    instance: {use: regretlab.pricing.Neighbours, horizon: $T, runs: $1200 + 20 * T, delta: 1e-6}
    algorithms:
      tree: &audited-gaussian
        use: regretlab.pricing.PrivateLeader
        epsilon: $eps
        ridge: 1e7
        delta: 1e-6
      honaker: {<<: *audited-gaussian, counter: {use: regretlab.pricing.Honaker}}
      root: {<<: *audited-gaussian, counter: {use: regretlab.pricing.SquareRoot}}
      streaming: {<<: *audited-gaussian, counter: {use: regretlab.pricing.StreamingSquareRoot}}
      redrawn:
        use: regretlab.pricing.PrivateLeader
        epsilon: $eps
        ridge: 1e7
        counter: {use: regretlab.pricing.claims.controls.RedrawnTree}
        delta: 1e-6
      shallow:
        use: regretlab.pricing.PrivateLeader
        epsilon: $eps
        ridge: 1e7
        counter: {use: regretlab.pricing.claims.controls.tree_without_depth}
        delta: 1e-6
      halved:
        use: regretlab.pricing.PrivateLeader
        epsilon: $eps
        ridge: 1e7
        counter: {use: regretlab.pricing.claims.controls.tree_with_half_sensitivity}
        delta: 1e-6
      noiseless: {use: regretlab.pricing.PrivateLeader, epsilon: .inf, ridge: 1e7, delta: 1e-6}
    seconds: 0.4 + 0.005 * T
    smoke: {sweep: {T: [2]}}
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
    smoke: {sweep: {T: [2]}}
    paper: {sweep: {T: [2, 16, 64]}}

claims:
  pricing.privacy:
    statement: An audit of the talk's algorithm finds no more than the ε that it claims.
    source: "Tang, Ho and Liu 2020, main theorem: Õ(√(dT)/ε)"
    origin: reconstructed
    tags: [headline]
    note: A 99.9% lower confidence bound, from prices alone. An audit can refute privacy, never prove it.
    experiment: pricing.audit
    value: leader.epsilon
    label: lower bound on ε
    over: every
    at_most: eps
    control:
      - {statement: The tree's depth left out, value: shallow.epsilon}
      - {statement: Sensitivity halved, value: halved.epsilon}
      - {statement: No noise, value: noiseless.epsilon}

  pricing.privacy-long:
    extends: pricing.privacy
    statement: Over 256 rounds too, the audit finds no more than the ε that the talk's algorithm claims.
    experiment: pricing.audit-long
    control: {statement: Noise redrawn for each sum, value: redrawn.epsilon}

  pricing.privacy-gaussian:
    statement: An audit of the four Gaussian counters finds no more than the μ that they claim.
    source: Our variant of Tang, Ho and Liu 2020
    note: >-
      A 99.9% lower confidence bound, from prices alone. An audit can refute privacy, never prove
      it.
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
    source: Our variant of Tang, Ho and Liu 2020
    note: >-
      A 99.9% lower confidence bound, from prices alone. An audit can refute privacy, never prove
      it.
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
          filter: filter.epsilon
          noisy descent: descent.epsilon
          curved leader: curved.epsilon
          DP-FTRL: regularised.epsilon
          DP-FTRL, noise per gradient: local.epsilon
