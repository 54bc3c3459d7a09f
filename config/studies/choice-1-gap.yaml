# Discrete choice: the duality gap of dual averaging.
# k counts the steps made, so it is the talk's k + 1. A temperature of 1 is the talk's method.
# The format is described in docs/studies.md, the claims in docs/choice.md.

topic: Discrete-choice prox-functions
axis_labels: {k: steps, n: alternatives, N: draws, nest_scale: scale of the nests}

experiments:
  choice.ladder:
    trial: regretlab.choice.trial
    sweep: {k: {from: 2^10, to: 2^20, points: 11}}
    along: true
    instance: {use: regretlab.choice.Ladder, steps: $checkpoints, qualities: 8}
    algorithms:
      logit: &talk {use: regretlab.choice.DualAveraging, temperature: 1}
      nested:
        <<: *talk
        model: &eight {use: regretlab.choice.claims.nested_example, name: nested, alternatives: 8}
      ordered: {<<: *talk, model: {<<: *eight, name: ordered}}
      paired: {<<: *talk, model: {<<: *eight, name: paired}}
      differentiation: {<<: *talk, model: {<<: *eight, name: differentiation}}
      default: {use: regretlab.choice.DualAveraging}
      uphill: {use: regretlab.choice.claims.controls.uphill}
      averaged: {use: regretlab.choice.claims.controls.Averaged}
    seconds: 5e-7 * k
    smoke: &few-steps {sweep: {k: [16, 32, 64]}}
    paper: {sweep: {k: {from: 2^10, to: 2^26, points: 17}}}

  choice.other-models:
    trial: regretlab.choice.trial
    sweep: {k: {from: 2^8, to: 2^16, points: 9}}
    along: true
    instance: {use: regretlab.choice.Ladder, steps: $checkpoints, qualities: 4}
    algorithms:
      probit: {<<: *talk, model: {use: regretlab.choice.Probit}}
      moments:
        <<: *talk
        model:
          use: regretlab.choice.CrossMoment
          covariance: [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]
    seconds: 1.5e-5 * k
    smoke: *few-steps
    paper: {sweep: {k: {from: 2^8, to: 2^22, points: 15}}}

  choice.uniform:
    trial: regretlab.choice.trial
    sweep: {k: {from: 1, to: 2^14, points: 15}}
    along: true
    instance: {use: regretlab.choice.Uniform, steps: $checkpoints, qualities: 8, goods: 20}
    algorithms:
      ordered:
        use: regretlab.choice.DualAveraging
        temperature: 1
        model: {use: regretlab.choice.claims.nested_example, name: ordered, alternatives: 8}
    seeds: 30
    seconds: 0.01 + 4e-7 * k
    draw_seconds: 0.003
    paper: {sweep: {k: {from: 1, to: 2^20, points: 21}}}

  choice.pennies:
    trial: regretlab.choice.trial
    sweep: {k: {from: 2^12, to: 2^22, points: 11}}
    let: {M: 10}
    along: true
    instance: {use: regretlab.choice.claims.Pennies, steps: $checkpoints, stake: $M}
    algorithms:
      logit: {use: regretlab.choice.DualAveraging, temperature: 1}
      narrow:
        use: regretlab.choice.DualAveraging
        temperature: 1
        model: {use: regretlab.choice.nested_logit, nests: [0, 0], nest_scales: 0.2}
    seconds: 1e-7 * k
    smoke: {sweep: {k: [16, 32, 64]}}
    paper: {sweep: {k: {from: 2^12, to: 2^28, points: 17}}}

  choice.needle:
    trial: regretlab.choice.trial
    sweep: {n: [4, 16, 64, 256, 1024]}
    let: {k: 10000} # The peak comes after some thousands of steps, so smoke keeps this too.
    instance: {use: regretlab.choice.claims.Needle, steps: $k, qualities: $n}
    algorithms: {logit: {use: regretlab.choice.DualAveraging, temperature: 1}}
    seconds: 0.01 + 2e-8 * k * n
    paper: {sweep: {n: [4, 16, 64, 256, 1024, 4096]}}

  choice.vertex:
    trial: regretlab.choice.trial
    sweep: {k: {from: 2^10, to: 2^18, points: 9}}
    along: true
    instance: {use: regretlab.choice.claims.Needle, steps: $checkpoints, qualities: 64}
    algorithms: {logit: {use: regretlab.choice.DualAveraging, temperature: 1}}
    seconds: 1e-6 * k
    smoke: {sweep: {k: [16, 32, 64]}}
    paper: {sweep: {k: {from: 2^10, to: 2^24, points: 15}}}

  # The function is 0.2 |p_1 - p_2 + 0.001|.
  choice.kink:
    trial: regretlab.choice.claims.averaging_trial
    sweep: {k: {from: 1, to: 2^10, points: 11}}
    along: true
    instance:
      use: regretlab.choice.Goods
      steps: $checkpoints
      matrix: [[0.2002, -0.2002], [-0.1998, 0.1998]]
    algorithms: {logit: {use: regretlab.choice.DualAveraging, temperature: 1}}
    seconds: 2e-5 * k
    paper: {sweep: {k: {from: 1, to: 2^18, points: 19}}}

  choice.convex:
    trial: regretlab.choice.claims.averaging_trial
    sweep: {k: {from: 1, to: 2^10, points: 11}}
    along: true
    instance: {use: regretlab.choice.Uniform, steps: $checkpoints, qualities: 8, goods: 20}
    algorithms:
      ordered:
        use: regretlab.choice.DualAveraging
        temperature: 1
        model: {use: regretlab.choice.claims.nested_example, name: ordered, alternatives: 8}
      uphill: {use: regretlab.choice.claims.controls.uphill}
    seeds: 10
    seconds: 2e-5 * k
    draw_seconds: 0.003
    paper: {sweep: {k: {from: 1, to: 2^16, points: 17}}}

claims:
  choice.duality-gap:
    statement: The consumption cycle's duality gap is at most (D + M²/β)/√k.
    source: Müller, Nesterov and Shikhman, convergence result
    origin: talk
    experiment: choice.ladder
    value: >-
      sqrt(k) * max(logit.gap / (logit.diameter + 1 / logit.talk_convexity),
      nested.gap / (nested.diameter + 1 / nested.talk_convexity),
      ordered.gap / (ordered.diameter + 1 / ordered.talk_convexity),
      paired.gap / (paired.diameter + 1 / paired.talk_convexity),
      differentiation.gap / (differentiation.diameter + 1 / differentiation.talk_convexity))
    label: worst gap ÷ bound
    over: every
    at_most: 1
    note: Here M = 1. The worst of five models is shown.
    control:
      statement: The prox-function never fades
      value: sqrt(k) * averaged.gap / (averaged.diameter + 1 / averaged.talk_convexity)

  choice.duality-gap-sharp:
    statement: The duality gap is at most (D + R²/β)/√k, with our β and R half a column's range.
    experiment: choice.uniform
    value: gap
    label: duality gap
    over: every
    at_most: (diameter + radius^2 / convexity) / sqrt(k)
    shown_as: (D + R^2 / beta) / sqrt(k)
    control:
      statement: The same constant over k, not √k
      at_most: (diameter + radius^2 / convexity) / k
      shown_as: (D + R^2 / beta) / k
    beside:
      - label: gap and bounds
        curves:
          gap: gap
          our bound: (diameter + radius^2 / convexity) / sqrt(k)
          the talk's bound: (diameter + largest_entry^2 / talk_convexity) / sqrt(k)

  choice.gap-rate:
    statement: With the multinomial logit, the duality gap closes at the rate 1/√k.
    source: Müller, Nesterov and Shikhman, convergence result
    origin: talk
    experiment: choice.ladder
    value: logit.gap
    label: duality gap
    rate: Theta(1/sqrt(k))
    note: The rate is a worst case. With the optimum at a vertex, the gap closes like 1/k.
    control:
      - {statement: The sign is flipped, value: uphill.gap}
      - {statement: The last step in place of the mean, value: logit.last_gap}
      - {statement: The optimum is a vertex, experiment: choice.vertex}

  choice.gap-rate-nested:
    statement: With the four nested models, the duality gap closes at the rate 1/√k.
    source: Müller, Nesterov and Shikhman, convergence result
    origin: talk
    experiment: choice.ladder
    value: max(nested.gap, ordered.gap, paired.gap, differentiation.gap)
    label: largest duality gap
    rate: Theta(1/sqrt(k))
    control: {statement: The last step in place of the mean, value: nested.last_gap}
    beside:
      - label: gap × √k
        curves:
          logit: logit.gap * sqrt(k)
          nested logit: nested.gap * sqrt(k)
          ordered GEV: ordered.gap * sqrt(k)
          paired logit: paired.gap * sqrt(k)
          differentiation GEV: differentiation.gap * sqrt(k)
          logit scaled to the data: default.gap * sqrt(k)

  choice.gap-rate-other:
    statement: With probit and the cross moment model, the duality gap closes at the rate 1/√k.
    source: Müller, Nesterov and Shikhman, convergence result
    origin: talk
    experiment: choice.other-models
    value: max(probit.gap, moments.gap)
    label: larger duality gap
    rate: Theta(1/sqrt(k))
    control: {statement: The last step in place of the mean, value: probit.last_gap}
    beside:
      - label: gap × √k
        curves: {probit: probit.gap * sqrt(k), cross moment: moments.gap * sqrt(k)}

  choice.gap-constant:
    statement: On matching pennies, the gap attains the term M²/β of its bound.
    experiment: choice.pennies
    value: logit.gap * sqrt(k) / (logit.diameter + M^2 / logit.talk_convexity)
    label: gap ÷ bound
    limit: M^2 / (M^2 + log(2))
    tolerance: 0.01
    control:
      statement: A nest of scale 0.2, with β taken as 1
      value: narrow.gap * sqrt(k) / (narrow.diameter + M^2)

  choice.gap-diameter:
    statement: With one good, the gap peaks at 0.6 to 1 times its bound, so the term D = ln n is needed.
    axis_labels: {n: qualities}
    experiment: choice.needle
    value: abs(peak / (diameter + largest_entry^2 / talk_convexity) - 0.8)
    label: "|peak ÷ bound − 0.8|"
    over: every
    at_most: 0.2
    control:
      statement: The bound without D
      value: abs(peak / (largest_entry^2 / talk_convexity) - 0.8)
    beside:
      - label: peak of the gap ÷ bound
        curves: {logit: peak / (diameter + largest_entry^2 / talk_convexity)}

  choice.primal-limit:
    statement: The utility's shortfall times √k tends to max u* − p*·u*, with u* the inverse demand at the optimum.
    experiment: choice.ladder
    value: >-
      max(abs(sqrt(k) * logit.shortfall / logit.shortfall_limit - 1),
      abs(sqrt(k) * nested.shortfall / nested.shortfall_limit - 1),
      abs(sqrt(k) * ordered.shortfall / ordered.shortfall_limit - 1),
      abs(sqrt(k) * paired.shortfall / paired.shortfall_limit - 1),
      abs(sqrt(k) * differentiation.shortfall / differentiation.shortfall_limit - 1))
    label: relative error
    note: The worst of five models is shown, and two more models beside it.
    limit: 0
    tolerance: 0.01
    control:
      statement: The logit's limit for the nested logit
      value: abs(sqrt(k) * nested.shortfall / logit.shortfall_limit - 1)
    beside:
      - label: shortfall × √k ÷ limit
        experiment: choice.other-models
        curves:
          probit: sqrt(k) * probit.shortfall / probit.shortfall_limit
          cross moment: sqrt(k) * moments.shortfall / moments.shortfall_limit

  choice.da-bound:
    statement: Dual averaging meets its general bound, once the index in the sum is moved by one.
    source: Müller, Nesterov and Shikhman, dual averaging (Nesterov 2013)
    origin: ours
    experiment: choice.kink
    value: error
    over: every
    at_most: bound
    shown_as: corrected_bound
    note: The printed bound divides by √(l + 1) where √(max(l, 1)) is needed. The rate stands.
    control: {statement: The bound as printed, at_most: printed_bound}

  choice.da-bound-random:
    statement: With overlapping nests, dual averaging meets its bound on random convex functions.
    source: Müller, Nesterov and Shikhman, dual averaging (Nesterov 2013)
    origin: ours
    experiment: choice.convex
    value: ordered.error / ordered.bound
    label: error ÷ bound
    over: every
    at_most: 1
    control: {statement: The sign is flipped, value: uphill.error / uphill.bound}
