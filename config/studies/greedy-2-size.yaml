# Greedy algorithms made online: the rates in the size n of the problem.
# Regret is measured against each instance's own benchmark, which docs/greedy.md lists.
# T is the horizon, k the number of slots and M that of grid steps.
# The format is described in docs/studies.md, the claims in docs/greedy.md.

topic: Greedy algorithms made online
axis_labels: {T: horizon, n: problem size, d: dimension, D: diameter}

experiments:
  greedy.stages:
    trial: regretlab.greedy.trial
    sweep: &sizes {n: [1, 2, 4, 8, 16, 32]}
    let: {T: 2^13}
    instance: {use: regretlab.greedy.modular, horizon: $T, elements: $n}
    algorithms:
      hedge: {use: regretlab.greedy.OnlineGreedy}
      mistuned: {use: regretlab.greedy.OnlineGreedy, step: $sqrt(8 * log(2) / T * 32 / n)}
    seeds: 10
    seconds: 1e-8 * T * n^2
    paper: &larger {sweep: {n: [1, 2, 4, 8, 16, 32, 64]}, let: {T: 2^18}}

  greedy.ranking-size:
    trial: regretlab.greedy.trial
    sweep: {n: [2, 3, 4, 6, 8, 11, 16]}
    let: {T: 2^15}
    instance: {use: regretlab.greedy.ranking_ladder, horizon: $T, items: $n, ratio: $1 - 1/n}
    algorithms:
      hedge: {use: regretlab.greedy.OnlineGreedy}
      uniform: {use: regretlab.greedy.OnlineGreedy, step: 0}
    seeds: 10
    seconds: 1e-8 * T * n^2
    paper: {let: {T: 2^18}}

  greedy.reserves-size:
    trial: regretlab.greedy.trial
    sweep: *sizes
    let: {T: 2^15}
    instance: {use: regretlab.greedy.solo, horizon: $T, levels: 4, bidders: $n}
    algorithms:
      hedge: {use: regretlab.greedy.OnlineGreedy}
      mistuned: {use: regretlab.greedy.OnlineGreedy, step: $sqrt(8 * log(5) / T * 32 / n)}
    seeds: 10
    seconds: 5e-8 * T * n
    paper: *larger

  greedy.strong-dr-size:
    extends: greedy.reserves-size
    instance: {use: regretlab.greedy.tent, horizon: $T, levels: 4, dimension: $n}
    seconds: 3e-8 * T * n^2

  greedy.weak-dr-size:
    extends: greedy.strong-dr-size
    instance:
      {use: regretlab.greedy.tent, horizon: $T, levels: 4, dimension: $n, squared: true}

  greedy.bandit-items:
    trial: regretlab.greedy.bandit_trial
    sweep: {n: [4, 8, 16, 32, 64]}
    let: {T: 2^20, k: 2}
    instance: {use: regretlab.greedy.ladder, horizon: $T, items: $n, slots: $k}
    algorithms:
      slide: {use: regretlab.greedy.BanditGreedy, tuning: slide}
      variance: {use: regretlab.greedy.BanditGreedy, tuning: variance}
    seeds: 10
    seconds: 8e-8 * T
    smoke: &short {let: {T: 2^12}}
    paper: {sweep: {n: [4, 8, 16, 32, 64, 128]}, let: {T: 2^24}}

  # At shorter horizons most rounds explore once items are many, and regret levels off.
  greedy.bandit-items-long:
    trial: regretlab.greedy.bandit_trial
    sweep: {n: [8, 16, 32, 64, 128]}
    let: {T: 2^23, k: 2}
    instance: {use: regretlab.greedy.ladder, horizon: $T, items: $n, slots: $k}
    algorithms:
      slide: {use: regretlab.greedy.BanditGreedy, tuning: slide}
    seeds: 10
    seconds: 8e-8 * T
    smoke: *short
    paper: {sweep: {n: [8, 16, 32, 64, 128, 256]}, let: {T: 2^26}}

  greedy.slots:
    trial: regretlab.greedy.trial
    sweep: {k: [1, 2, 4, 8, 16]}
    let: {T: 2^12, n: 16}
    instance: {use: regretlab.greedy.ladder, horizon: $T, items: $n, slots: $k}
    algorithms:
      hedge: {use: regretlab.greedy.OnlineGreedy}
      uniform: {use: regretlab.greedy.OnlineGreedy, step: 0}
    seeds: 10
    seconds: 2e-8 * T * n * k
    paper: {let: {T: 2^18}}

  greedy.set-bandit-size:
    trial: regretlab.greedy.bandit_trial
    sweep: {n: [1, 2, 4, 8, 16]}
    let: {T: 2^20}
    instance: {use: regretlab.greedy.modular, horizon: $T, elements: $n}
    algorithms:
      slide: {use: regretlab.greedy.BanditGreedy, tuning: slide}
    seeds: 30
    seconds: 3e-8 * T * (n + 1)
    smoke: {let: {T: 2^12}}
    paper: {let: {T: 2^25}}

  greedy.ranking-bandit-size:
    extends: greedy.set-bandit-size
    sweep: {n: [2, 3, 4, 6, 8]}
    instance: {use: regretlab.greedy.ranking_ladder, horizon: $T, items: $n}
    seeds: 3

  # At these sizes, rounding M to an even number changes it little.
  greedy.reserves-bandit-size:
    extends: greedy.set-bandit-size
    sweep: {n: [1, 2, 3, 4, 6, 12]}
    seeds: 10
    let: {T: 2^21, M: 2 * round(T^(1/5) * n^(-3/5) / 2)}
    instance: {use: regretlab.greedy.solo, horizon: $T, levels: $M, bidders: $n}

  # The coarsest grid has the fewest probes, so that few rounds explore even at the largest n.
  greedy.strong-dr-bandit-size:
    extends: greedy.set-bandit-size
    sweep: &few-dimensions {n: [1, 2, 3, 5, 8]}
    seeds: 10
    instance: {use: regretlab.greedy.tent, horizon: $T, levels: 2, dimension: $n}

  greedy.weak-dr-bandit-size:
    extends: greedy.set-bandit-size
    sweep: *few-dimensions
    seeds: 10
    instance: {use: regretlab.greedy.tent, horizon: $T, levels: 2, dimension: $n, squared: true}

claims:
  greedy.stages: &linear-in-size
    statement: The total stage error of set maximisation grows in proportion to its n stages.
    source: "Niazadeh et al., table of results: O(n √T)"
    origin: reconstructed
    experiment: greedy.stages
    value: hedge.stage_error
    rate: O(n)
    attained: true
    control: {statement: A step that shrinks as 1/√n, value: mistuned.stage_error}

  greedy.reserves-size:
    <<: *linear-in-size
    statement: The total stage error of reserve prices grows in proportion to the n bidders.
    source: "Niazadeh et al., table of results: O(n √(T log T))"
    note: The grid has 4 steps at every n.
    axis_labels: {n: bidders}
    experiment: greedy.reserves-size

  greedy.strong-dr-size:
    <<: *linear-in-size
    statement: The total stage error of strong-DR maximisation grows in proportion to the dimension.
    source: "Niazadeh et al., table of results: O(n √(T log T))"
    note: The grid has 4 steps at every n.
    axis_labels: {n: dimension}
    experiment: greedy.strong-dr-size

  greedy.weak-dr-size:
    origin: reconstructed
    value: hedge.stage_error
    rate: O(n)
    attained: true
    control: {statement: A step that shrinks as 1/√n, value: mistuned.stage_error}
    statement: The total stage error of weak-DR maximisation grows in proportion to the dimension.
    source: "Niazadeh et al., table of results: O(n √(T log T))"
    note: The grid has 4 steps at every n.
    axis_labels: {n: dimension}
    experiment: greedy.weak-dr-size

  greedy.ranking-size:
    statement: The total stage error of ranking n products is at most n √(T log(n) / 2).
    source: "Niazadeh et al., table of results: O(n √(T log n))"
    origin: reconstructed
    note: The constant is Hedge's. Gaps between products shrink as 1/n², so no order is fitted.
    axis_labels: {n: products}
    experiment: greedy.ranking-size
    value: hedge.stage_error
    over: every
    at_most: n * sqrt(T * log(n) / 2)
    control: {statement: Uniform play, value: uniform.stage_error}

  greedy.bandit-items:
    statement: Under bandit feedback, assortment regret grows no faster than n^(2/3) in the items.
    source: "Niazadeh et al., main results: O(k n^(2/3) (log n)^(1/3) T^(2/3))"
    origin: reconstructed
    note: This is an upper bound. Another tuning does better, as greedy.variance-tuning shows.
    axis_labels: {n: items}
    experiment: greedy.bandit-items-long
    value: slide.regret
    rate: O(n^(2/3) * log(n)^(1/3))
    short_range: true
    control: {statement: The cube root of n in its place, rate: O(n^(1/3) * log(n)^(1/3))}

  greedy.variance-tuning:
    statement: At 64 items the variance tuning has at most half the regret of the talk's.
    note: The bound is 2 at n = 64, and scales as n^(1/3), as the ratio of the explorations does.
    axis_labels: {n: items}
    experiment: greedy.bandit-items
    value: slide.regret / variance.regret
    label: ratio of regrets
    at_least: 2 * (n / 64)^(1/3)
    control: {statement: The two tunings swapped, value: variance.regret / slide.regret}
    beside:
      - {label: regret, curves: {the talk's tuning: slide.regret, variance tuning: variance.regret}}

  greedy.assortment-slots:
    statement: The total stage error of an assortment of k slots is at most k √(T log(n) / 2).
    source: "Niazadeh et al., Theorem 1: O(k √(T log n))"
    origin: talk
    note: The constant is Hedge's. Later slots matter less and less, so no order is fitted.
    axis_labels: {k: slots}
    experiment: greedy.slots
    value: hedge.stage_error
    label: stage error
    over: every
    at_most: k * sqrt(T * log(n) / 2)
    control: {statement: Uniform play, value: uniform.stage_error}

  greedy.set-bandit-size: &linear-under-bandit-feedback
    statement: Under bandit feedback, the regret of set maximisation grows no faster than n.
    source: "Niazadeh et al., table of results: O(n T^(2/3))"
    origin: reconstructed
    note: Regret is against 3/4 of the optimum, which the certificate promises here.
    experiment: greedy.set-bandit-size
    value: regret
    rate: O(n)
    short_range: true
    control: {statement: The square root of n in its place, rate: O(sqrt(n))}

  greedy.strong-dr-bandit-size:
    <<: *linear-under-bandit-feedback
    statement: Under bandit feedback, strong-DR regret grows no faster than the dimension.
    source: "Niazadeh et al., table of results: O(n T^(4/5) (log T)^(1/3))"
    note: The grid has 2 steps at every n. Regret is against half of its best point, 2/3.
    experiment: greedy.strong-dr-bandit-size
    value: T / 3 - reward
    label: 1/2-regret on the grid

  greedy.weak-dr-bandit-size:
    <<: *linear-under-bandit-feedback
    statement: Under bandit feedback, weak-DR regret grows no faster than the dimension.
    source: "Niazadeh et al., table of results: O(n T^(4/5) (log T)^(1/3))"
    note: The grid has 2 steps at every n. Regret is against half of its best point, 4/9.
    experiment: greedy.weak-dr-bandit-size
    value: 2 * T / 9 - reward
    label: 1/2-regret on the grid

  greedy.reserves-bandit-size:
    statement: Under bandit feedback, the regret of reserve prices grows no faster than n^(3/5).
    source: "Niazadeh et al., table of results: O(n^(3/5) T^(4/5) (log nT)^(1/3))"
    origin: reconstructed
    note: The grid has about T^(1/5) n^(-3/5) steps. These sizes cannot confirm the logarithm.
    experiment: greedy.reserves-bandit-size
    value: gamma_regret
    label: 1/2-regret
    rate: O(n^(3/5) * log(n*T)^(1/3))
    short_range: true
    control: {statement: The fifth root of n in its place, rate: O(n^(1/5))}

figures:
  greedy.bandit-sizes:
    statement: Under bandit feedback, regret grows with n no faster than the talk's bounds.
    source: Niazadeh et al., table of results
    note: >-
      Each regret is divided by its bound. Ranking would need far longer horizons for a verdict,
      because most rounds would explore. The strong-DR and weak-DR grids have 2 steps, whose cost is
      the same at every n.
    experiment: greedy.set-bandit-size
    panels:
      - title: Ranking
        label: regret ÷ bound
        experiment: greedy.ranking-bandit-size
        curves: {the talk's tuning: regret / (n^(5/3) * T^(2/3) * log(n)^(1/3))}
      - title: Reserve prices
        label: regret ÷ bound
        experiment: greedy.reserves-bandit-size
        curves: {the talk's tuning: regret / (n^(3/5) * T^(4/5) * log(n*T)^(1/3))}
      - title: Subsets
        label: regret ÷ bound
        curves: {the talk's tuning: regret / (n * T^(2/3))}
      - title: Strong DR
        label: regret ÷ bound
        experiment: greedy.strong-dr-bandit-size
        curves: &cube-share {the talk's tuning: regret / (n * T^(4/5) * log(T)^(1/3))}
      - title: Weak DR
        label: regret ÷ bound
        experiment: greedy.weak-dr-bandit-size
        curves: *cube-share
