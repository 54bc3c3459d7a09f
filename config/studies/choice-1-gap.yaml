# Discrete choice: the duality gap of dual averaging.
# k counts the steps made, so it is the talk's k + 1. A temperature of 1 is the talk's method.
# The format is described in docs/studies.md, the claims in docs/choice.md.

topic: Discrete-choice prox-functions
axis_labels: {k: steps, n: qualities}

experiments:
  choice.ladder:
    trial: regretlab.choice.trial
    sweep: {k: {from: 2^10, to: 2^20, points: 11}}
    along: true
    instances:
      ladder: {use: regretlab.choice.Ladder, steps: $checkpoints, qualities: 8}
      random:
        instance: {use: regretlab.choice.Uniform, steps: $checkpoints, qualities: 8, goods: 20}
        sweep: {k: {from: 2^8, to: 2^16, points: 9}}
        seeds: 12
        draw_seconds: 0.003
        smoke: &few-steps {sweep: {k: [16, 32, 64]}}
    algorithms:
      logit: &talk {use: regretlab.choice.DualAveraging, temperature: 1}
      nested:
        <<: *talk
        model: &nests {use: regretlab.choice.claims.nested_example, name: nested, alternatives: 8}
      ordered: {<<: *talk, model: {<<: *nests, name: ordered}}
      paired: {<<: *talk, model: {<<: *nests, name: paired}}
      differentiation: {<<: *talk, model: {<<: *nests, name: differentiation}}
      default: {use: regretlab.choice.DualAveraging}
      uphill: {use: regretlab.choice.claims.controls.uphill}
      averaged: {use: regretlab.choice.claims.controls.Averaged}
      idle: {use: regretlab.choice.claims.controls.idle}
    seconds: 5e-7 * k
    smoke: *few-steps
    paper: {sweep: {k: {from: 2^10, to: 2^26, points: 17}}}

  choice.matrices:
    trial: regretlab.choice.trial
    sweep: {k: {from: 2^10, to: 2^18, points: 9}}
    along: true
    instances:
      ladder: {use: regretlab.choice.Ladder, steps: $checkpoints, qualities: 8}
      random:
        instance: {use: regretlab.choice.Uniform, steps: $checkpoints, qualities: 8, goods: 20}
        sweep: {k: {from: 2^4, to: 2^14, points: 11}}
        seeds: 20
        smoke: *few-steps
      worst:
        search: {use: regretlab.choice.MatrixSpace, steps: $k}
        maximise: logit.gap
        sweep: {k: {from: 2^6, to: 2^13, points: 8}}
        candidates: 16
        smoke: *few-steps
    algorithms:
      logit: *talk
      idle: {use: regretlab.choice.claims.controls.idle}
    seconds: 2e-3 + 2e-7 * k
    draw_seconds: 0.003
    smoke: *few-steps
    paper: {sweep: {k: {from: 2^10, to: 2^24, points: 15}}}

  choice.other-models:
    trial: regretlab.choice.trial
    sweep: {k: {from: 2^7, to: 2^15, points: 9}}
    along: true
    instances:
      ladder: {use: regretlab.choice.Ladder, steps: $checkpoints, qualities: 4}
      random:
        instance: {use: regretlab.choice.Uniform, steps: $checkpoints, qualities: 4, goods: 10}
        sweep: {k: {from: 2^5, to: 2^14, points: 10}}
        seeds: 16
        smoke: *few-steps
    algorithms:
      probit: {<<: *talk, model: {use: regretlab.choice.Probit}}
      moments:
        <<: *talk
        model:
          use: regretlab.choice.CrossMoment
          covariance: [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]
      idle: {use: regretlab.choice.claims.controls.idle}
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
      idle: {use: regretlab.choice.claims.controls.idle}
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

claims:
  choice.duality-gap:
    statement: With the logit, the consumption cycle's duality gap is at most (D + M²/β)/√k.
    source: Müller, Nesterov and Shikhman, convergence result
    origin: talk
    experiment: choice.matrices
    value: sqrt(k) * logit.gap / (logit.diameter + logit.largest_entry^2 / logit.talk_convexity)
    label: gap ÷ bound
    over: every
    at_most: 1
    idle: idle
    control: &never-fades
      statement: The prox-function never fades
      experiment: choice.ladder
      value: >-
        sqrt(k) * averaged.gap
        / (averaged.diameter + averaged.largest_entry^2 / averaged.talk_convexity)

  choice.duality-gap-nested:
    statement: With the four nested models, the duality gap is at most (D + M²/β)/√k.
    source: Müller, Nesterov and Shikhman, convergence result
    origin: talk
    experiment: choice.ladder
    value: >-
      sqrt(k) * max(nested.gap / (nested.diameter + nested.largest_entry^2 / nested.talk_convexity),
      ordered.gap / (ordered.diameter + ordered.largest_entry^2 / ordered.talk_convexity),
      paired.gap / (paired.diameter + paired.largest_entry^2 / paired.talk_convexity),
      differentiation.gap / (differentiation.diameter
      + differentiation.largest_entry^2 / differentiation.talk_convexity))
    label: worst gap ÷ bound
    over: every
    at_most: 1
    idle: idle
    control: *never-fades

  choice.duality-gap-sharp:
    statement: The duality gap is at most (D + R²/β)/√k, with our β and R half a column's range.
    experiment: choice.uniform
    value: ordered.gap
    label: duality gap
    over: every
    at_most: &sharp (ordered.diameter + ordered.radius^2 / ordered.convexity) / sqrt(k)
    shown_as: (D + R^2 / beta) / sqrt(k)
    idle: idle
    control:
      statement: The same constant over k, not √k
      at_most: (ordered.diameter + ordered.radius^2 / ordered.convexity) / k
      shown_as: (D + R^2 / beta) / k
    beside:
      - label: gap and bounds
        curves:
          gap: ordered.gap
          our bound: *sharp
          the talk's bound:
            (ordered.diameter + ordered.largest_entry^2 / ordered.talk_convexity) / sqrt(k)

  choice.gap-rate:
    statement: With the multinomial logit, the duality gap closes at the rate 1/√k.
    source: Müller, Nesterov and Shikhman, convergence result
    origin: talk
    experiment: choice.matrices
    instances: [ladder, worst]
    value: logit.gap
    label: duality gap
    rate: O(1/sqrt(k))
    attained: true
    note: The rate is a worst case. With the optimum at a vertex, the gap closes like 1/k.
    idle: idle
    control:
      - {statement: The sign is flipped, experiment: choice.ladder, value: uphill.gap}
      - statement: The last step in place of the mean
        instances: [ladder]
        value: logit.last_gap

  choice.gap-rate-nested:
    statement: With the four nested models, the duality gap closes at the rate 1/√k.
    source: Müller, Nesterov and Shikhman, convergence result
    origin: talk
    experiment: choice.ladder
    instances: [ladder]
    value: max(nested.gap, ordered.gap, paired.gap, differentiation.gap)
    label: largest duality gap
    rate: O(1/sqrt(k))
    attained: true
    idle: idle
    control: {statement: The last step in place of the mean, value: nested.last_gap}
    beside:
      - label: gap × √k
        instances: [ladder]
        curves:
          logit: logit.gap * sqrt(k)
          nested logit: nested.gap * sqrt(k)
          ordered GEV: ordered.gap * sqrt(k)
          paired logit: paired.gap * sqrt(k)
          differentiation GEV: differentiation.gap * sqrt(k)
          logit scaled to the data: default.gap * sqrt(k)

  choice.gap-rate-random:
    statement: On random matrices, the logit and the nested models close the gap at the rate 1/√k.
    source: Müller, Nesterov and Shikhman, convergence result
    origin: talk
    open: >-
      The gap times √k still sags at the sizes that we run, by about a sixth, and the fit often cannot
      fix the order. The bound with its constant holds on every such run.
    experiment: choice.ladder
    instances: [random]
    value: max(logit.gap, nested.gap, ordered.gap, paired.gap, differentiation.gap)
    label: largest duality gap
    rate: O(1/sqrt(k))
    idle: idle

  choice.gap-rate-other:
    statement: With probit and the cross moment model, the duality gap closes at the rate 1/√k.
    source: Müller, Nesterov and Shikhman, convergence result
    origin: talk
    experiment: choice.other-models
    value: max(probit.gap, moments.gap)
    label: larger duality gap
    rate: O(1/sqrt(k))
    attained: true
    idle: idle
    control: {statement: The last step in place of the mean, value: probit.last_gap}
    beside:
      - label: gap × √k
        instances: [ladder]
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
    statement: With one good, the gap times √k peaks above ln(n − 1)/2, so the term D = ln n is needed.
    note: >-
      The good has a of each quality but the first. Until a√k = ln(n − 1), these keep half of the
      weight, so the gap is at least a/2.
    experiment: choice.needle
    value: peak
    label: peak of gap × √k
    over: every
    at_least: log(n - 1) / 2
    control:
      statement: The talk's bound without D
      at_most: largest_entry^2 / talk_convexity
      shown_as: M^2 / beta
    beside:
      - label: peak of the gap ÷ bound
        curves: {logit: peak / (diameter + largest_entry^2 / talk_convexity)}

  choice.primal-limit:
    statement: The utility's shortfall times √k tends to max u* − p*·u*, with u* the inverse demand at the optimum.
    experiment: choice.ladder
    instances: [ladder]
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
        instances: [ladder]
        curves:
          probit: sqrt(k) * probit.shortfall / probit.shortfall_limit
          cross moment: sqrt(k) * moments.shortfall / moments.shortfall_limit
