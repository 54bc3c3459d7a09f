# Discrete choice: dual averaging on any convex function, and the optimum that it is set against.
# The format is described in docs/studies.md, the claims in docs/choice.md.

topic: Discrete-choice prox-functions
axis_labels: {k: steps, n: qualities}

experiments:
  # The function is 0.2 |p_1 - p_2 + 0.001|.
  choice.kink:
    trial: regretlab.choice.claims.averaging_trial
    sweep: {k: {from: 1, to: 2^10, points: 11}}
    along: true
    instance: &kink
      use: regretlab.choice.Goods
      steps: $checkpoints
      matrix: [[0.2002, -0.2002], [-0.1998, 0.1998]]
    algorithms: {logit: {use: regretlab.choice.DualAveraging, temperature: 1}}
    seconds: 2e-5 * k
    paper: {sweep: {k: {from: 1, to: 2^16, points: 17}}}

  choice.convex:
    extends: choice.kink
    let: {n: 8}
    instances:
      kink: {instance: *kink, let: {n: 2}}
      random:
        instance: {use: regretlab.choice.Uniform, steps: $checkpoints, qualities: $n, goods: 20}
        seeds: 10
    algorithms:
      ordered:
        use: regretlab.choice.DualAveraging
        temperature: 1
        model: {use: regretlab.choice.claims.nested_example, name: ordered, alternatives: $n}
      uphill: {use: regretlab.choice.claims.controls.uphill}
      idle: {use: regretlab.choice.claims.controls.idle}
    draw_seconds: 0.003

  choice.optima:
    trial: regretlab.choice.claims.benchmark_trial
    sweep: {n: [2, 4, 8]}
    instance: {use: regretlab.choice.Uniform, steps: 1, qualities: $n, goods: 20}
    seeds: 10
    seconds: 0.005
    draw_seconds: 0.003
    paper: {sweep: {n: [2, 4, 8, 16, 32, 64]}}

claims:
  choice.da-bound:
    statement: Dual averaging meets its general bound, once the index in the sum is moved by one.
    source: Our repair of the bound that Müller, Nesterov and Shikhman quote from Nesterov 2013
    experiment: choice.convex
    value: max(logit.error / logit.bound, ordered.error / ordered.bound)
    label: error ÷ bound
    over: every
    at_most: 1
    note: The worse of two models is shown. The kink nearly attains the bound after two steps.
    idle: idle
    control: {statement: The sign is flipped, value: uphill.error / uphill.bound}

  choice.da-bound-printed:
    statement: Dual averaging meets its general bound as it is printed.
    source: Müller, Nesterov and Shikhman, dual averaging (Nesterov 2013)
    origin: talk
    finding: >-
      The wording fails, and the rate and the theorem on the duality gap stand: dividing by √(l + 1)
      is a slip for √(max(l, 1)). With the logit and f(p) = 0.2 |p_1 − p_2 + 0.001|, the error after
      two steps is 0.0195, and the printed bound 0.0171.
    experiment: choice.kink
    value: error
    over: every
    at_most: printed_bound

  choice.benchmark:
    statement: The optimum of the consumption problem agrees with cvxpy's.
    note: The bound is a hundred times the tolerance of cvxpy's solver, Clarabel.
    experiment: choice.optima
    value: abs(benchmark / recomputed - 1)
    label: relative difference
    over: every
    at_most: 1e-6
    control: {statement: The best single good, value: abs(wrong / recomputed - 1)}
