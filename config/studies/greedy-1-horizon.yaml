# Greedy algorithms made online: the rates in the horizon T.
# Regret is measured against each instance's own benchmark, which docs/greedy.md lists.
# Where regret is noisy, a claim adds `luck`, which has mean 0 and cancels the noise of the draws.
# n is the size of the problem, k the number of slots and M that of grid steps.
# The format is described in docs/studies.md, the claims in docs/greedy.md.

topic: Greedy algorithms made online
axis_labels: {T: horizon, n: problem size, d: dimension, D: diameter}

experiments:
  greedy.assortment-full:
    trial: regretlab.greedy.trial
    sweep: &horizons {T: {from: 2^8, to: 2^16, points: 9}}
    let: {n: 8, k: 3}
    instance: &ladder {use: regretlab.greedy.ladder, horizon: $T, items: $n, slots: $k}
    algorithms: &hedge-and-uniform
      hedge: {use: regretlab.greedy.OnlineGreedy}
      # With a step of 0 nothing is learned, and no second policy has to be compiled.
      uniform: {use: regretlab.greedy.OnlineGreedy, step: 0}
    seeds: 40
    seconds: 2.5e-7 * T
    paper: &longer {sweep: {T: {from: 2^8, to: 2^20, points: 13}}}

  greedy.assortment-bandit:
    trial: regretlab.greedy.bandit_trial
    sweep: {T: {from: 2^10, to: 2^18, points: 9}}
    let: {n: 4, k: 2}
    instance: *ladder
    algorithms:
      slide: &slide {use: regretlab.greedy.BanditGreedy, tuning: slide}
      fixed: {use: regretlab.greedy.BanditGreedy, tuning: slide, exploration: 0.2}
    seeds: 24
    seconds: 6e-8 * T
    paper: {sweep: {T: {from: 2^10, to: 2^22, points: 13}}}

  greedy.ranking-full:
    trial: regretlab.greedy.trial
    sweep: *horizons
    instance: {use: regretlab.greedy.ranking_ladder, horizon: $T, items: 4}
    algorithms: *hedge-and-uniform
    seeds: 30
    seconds: 2.5e-7 * T
    paper: *longer

  greedy.ranking-bandit:
    trial: regretlab.greedy.bandit_trial
    sweep: {T: {from: 2^11, to: 2^19, points: 9}}
    instance: {use: regretlab.greedy.ranking_ladder, horizon: $T, items: 3}
    algorithms:
      slide: *slide
      fixed: {use: regretlab.greedy.BanditGreedy, tuning: slide, exploration: $0.4 / 3}
    seeds: 20
    seconds: 8e-8 * T
    paper: {sweep: {T: {from: 2^11, to: 2^23, points: 13}}}

  greedy.set-full:
    trial: regretlab.greedy.trial
    sweep: {T: {from: 2^8, to: 2^16, points: 9}}
    instance: {use: regretlab.greedy.modular, horizon: $T, elements: 4}
    algorithms:
      hedge: {use: regretlab.greedy.OnlineGreedy}
      uniform: {use: regretlab.greedy.OnlineGreedy, step: 0}
    seeds: 10
    seconds: 6e-7 * T
    paper: {sweep: {T: {from: 2^8, to: 2^20, points: 13}}}

  greedy.set-bandit:
    trial: regretlab.greedy.bandit_trial
    sweep: {T: {from: 2^10, to: 2^18, points: 9}}
    instance: {use: regretlab.greedy.modular, horizon: $T, elements: 2}
    algorithms:
      slide: {use: regretlab.greedy.BanditGreedy, tuning: slide}
      fixed: {use: regretlab.greedy.BanditGreedy, tuning: slide, exploration: 0.2}
    seeds: 16
    seconds: 6e-8 * T
    paper: {sweep: {T: {from: 2^10, to: 2^22, points: 13}}}

  # The best value lies just off the grid, or a grid that never grew would pass.
  greedy.reserves-full:
    trial: regretlab.greedy.trial
    sweep: {root: [8, 12, 16, 24, 32, 46, 64, 90, 128]}
    let: {T: root^2, M: root}
    instance: &solo {use: regretlab.greedy.solo, horizon: $T, levels: $M}
    algorithms: {hedge: {use: regretlab.greedy.OnlineGreedy}}
    seeds: 30
    seconds: 1.5e-8 * T * M
    paper: {sweep: {root: [8, 12, 16, 24, 32, 46, 64, 90, 128, 182, 256]}}

  greedy.reserves-bandit:
    trial: regretlab.greedy.bandit_trial
    sweep: {root: [4, 6, 8, 10, 12, 14]}
    let: {T: root^5, M: root}
    instance: *solo
    algorithms: {slide: {use: regretlab.greedy.BanditGreedy, tuning: slide}}
    seeds: 10
    seconds: 1.2e-7 * T
    paper: {sweep: {root: [8, 10, 12, 14, 16, 18, 20, 22, 24]}}

  greedy.strong-dr-full:
    extends: greedy.reserves-full
    instance: &tent {use: regretlab.greedy.tent, horizon: $T, levels: $M}
    seeds: 10
    seconds: 6e-8 * T * M

  greedy.strong-dr-bandit: {extends: greedy.reserves-bandit, instance: *tent}

  greedy.weak-dr-full:
    extends: greedy.strong-dr-full
    instance: &squared-tent {use: regretlab.greedy.tent, horizon: $T, levels: $M, squared: true}

  greedy.weak-dr-bandit: {extends: greedy.reserves-bandit, instance: *squared-tent}
  greedy.reserves-full-coarse: {extends: greedy.reserves-full, let: {M: 4}}
  greedy.reserves-bandit-coarse: {extends: greedy.reserves-bandit, let: {M: 2}}
  greedy.strong-dr-full-coarse: {extends: greedy.strong-dr-full, let: {M: 4}}
  greedy.strong-dr-bandit-coarse: {extends: greedy.strong-dr-bandit, let: {M: 2}}
  greedy.weak-dr-full-coarse: {extends: greedy.weak-dr-full, let: {M: 4}}
  greedy.weak-dr-bandit-coarse: {extends: greedy.weak-dr-bandit, let: {M: 2}}

claims:
  greedy.assortment-full:
    statement: Online greedy assortment has regret of order √T with full information.
    source: "Niazadeh et al., Theorem 1: O(k √(T log n))"
    origin: talk
    tags: [headline]
    note: Regret is against the optimum itself, which this instance lets the algorithm reach.
    experiment: greedy.assortment-full
    value: hedge.regret
    rate: O(sqrt(T))
    attained: true
    control: {statement: Uniform play, value: uniform.regret}

  greedy.assortment-bandit:
    statement: Online greedy assortment has regret of order T^(2/3) under bandit feedback.
    source: "Niazadeh et al., main results: O(k n^(2/3) (log n)^(1/3) T^(2/3))"
    origin: reconstructed
    tags: [headline]
    note: Regret is against the optimum itself, which this instance lets the algorithm reach.
    experiment: greedy.assortment-bandit
    value: slide.regret
    rate: O(T^(2/3))
    attained: true
    control: {statement: Exploration that does not fall with T, value: fixed.regret}

  greedy.assortment-error:
    statement: The stages of online greedy assortment have a total error of order √T.
    source: "Niazadeh et al., Blackwell subproblems: Error(t) = √(t log n)"
    origin: talk
    experiment: greedy.assortment-full
    value: hedge.stage_error
    rate: O(sqrt(T))
    attained: true
    control: {statement: Uniform play, value: uniform.stage_error}

  greedy.ranking-full:
    statement: Online product ranking has regret of order √T with full information.
    source: "Niazadeh et al., table of results: O(n √(T log n))"
    origin: reconstructed
    note: Regret is against the optimum itself, which this instance lets the algorithm reach.
    experiment: greedy.ranking-full
    value: hedge.regret
    rate: O(sqrt(T))
    attained: true
    control: {statement: Uniform play, value: uniform.regret}
    beside:
      - {label: stage error, curves: {Hedge: hedge.stage_error, uniform: uniform.stage_error}}

  greedy.ranking-bandit:
    statement: Online product ranking has regret of order T^(2/3) under bandit feedback.
    source: "Niazadeh et al., table of results: O(n^(5/3) T^(2/3) (log n)^(1/3))"
    origin: reconstructed
    note: Regret is against the optimum itself, which this instance lets the algorithm reach.
    experiment: greedy.ranking-bandit
    value: slide.regret
    rate: O(T^(2/3))
    attained: true
    control: {statement: Exploration that does not fall with T, value: fixed.regret}

  greedy.reserves-full:
    statement: Online reserve prices have 1/2-regret of order √(T log T) with full information.
    source: "Niazadeh et al., table of results: O(n √(T log T))"
    origin: reconstructed
    note: The grid has √T steps. These sizes cannot confirm the logarithm.
    experiment: greedy.reserves-full
    value: gamma_regret
    label: 1/2-regret
    against: T
    rate: O(sqrt(T * log(T)))
    attained: true
    control: {statement: A grid that stays at 4 steps, experiment: greedy.reserves-full-coarse}

  greedy.reserves-bandit:
    statement: Online reserve prices have 1/2-regret of order T^(4/5) under bandit feedback.
    source: "Niazadeh et al., table of results: O(n^(3/5) T^(4/5) (log nT)^(1/3))"
    origin: reconstructed
    note: >-
      The grid has T^(1/5) steps. These sizes cannot confirm the logarithm, and another tuning may
      have a lower rate.
    experiment: greedy.reserves-bandit
    value: gamma_regret
    label: 1/2-regret
    against: T
    rate: O(T^(4/5) * log(2*T)^(1/3))
    attained: true
    control: {statement: A grid that stays at 2 steps, experiment: greedy.reserves-bandit-coarse}

  greedy.set-full:
    statement: Non-monotone set maximisation has regret of order √T with full information.
    source: "Niazadeh et al., table of results: O(n √T)"
    origin: reconstructed
    note: Regret is against 3/4 of the optimum, which the certificate promises here.
    experiment: greedy.set-full
    value: hedge.regret + hedge.luck
    label: regret
    rate: O(sqrt(T))
    attained: true
    control: {statement: Uniform play, value: uniform.regret + uniform.luck}
    beside:
      - {label: stage error, curves: {Hedge: hedge.stage_error, uniform: uniform.stage_error}}

  greedy.set-bandit:
    statement: Non-monotone set maximisation has regret of order T^(2/3) under bandit feedback.
    source: "Niazadeh et al., table of results: O(n T^(2/3))"
    origin: reconstructed
    note: Regret is against 3/4 of the optimum, which the certificate promises here.
    experiment: greedy.set-bandit
    value: slide.regret
    rate: O(T^(2/3))
    attained: true
    control: {statement: Exploration that does not fall with T, value: fixed.regret}

  greedy.strong-dr-full:
    statement: Strong-DR maximisation has 1/2-regret of order √(T log T) with full information.
    source: "Niazadeh et al., table of results: O(n √(T log T))"
    origin: reconstructed
    note: The grid has √T steps. These sizes cannot confirm the logarithm.
    experiment: greedy.strong-dr-full
    value: gamma_regret + luck
    label: 1/2-regret
    against: T
    rate: O(sqrt(T * log(T)))
    attained: true
    control: {statement: A grid that stays at 4 steps, experiment: greedy.strong-dr-full-coarse}

  greedy.strong-dr-bandit:
    statement: Strong-DR maximisation has 1/2-regret of order T^(4/5) under bandit feedback.
    source: "Niazadeh et al., table of results: O(n T^(4/5) (log T)^(1/3))"
    origin: reconstructed
    note: >-
      The grid has T^(1/5) steps. These sizes cannot confirm the logarithm, and another tuning may
      have a lower rate.
    experiment: greedy.strong-dr-bandit
    value: gamma_regret
    label: 1/2-regret
    against: T
    rate: O(T^(4/5) * log(T)^(1/3))
    attained: true
    control: {statement: A grid that stays at 2 steps, experiment: greedy.strong-dr-bandit-coarse}

  greedy.weak-dr-full:
    source: "Niazadeh et al., table of results: O(n √(T log T))"
    origin: reconstructed
    note: The grid has √T steps. These sizes cannot confirm the logarithm.
    value: gamma_regret + luck
    label: 1/2-regret
    against: T
    rate: O(sqrt(T * log(T)))
    attained: true
    statement: Weak-DR maximisation has 1/2-regret of order √(T log T) with full information.
    experiment: greedy.weak-dr-full
    control: {statement: A grid that stays at 4 steps, experiment: greedy.weak-dr-full-coarse}

  greedy.weak-dr-bandit:
    source: "Niazadeh et al., table of results: O(n T^(4/5) (log T)^(1/3))"
    origin: reconstructed
    note: >-
      The grid has T^(1/5) steps. These sizes cannot confirm the logarithm, and another tuning may
      have a lower rate.
    value: gamma_regret
    label: 1/2-regret
    against: T
    rate: O(T^(4/5) * log(T)^(1/3))
    attained: true
    statement: Weak-DR maximisation has 1/2-regret of order T^(4/5) under bandit feedback.
    experiment: greedy.weak-dr-bandit
    control: {statement: A grid that stays at 2 steps, experiment: greedy.weak-dr-bandit-coarse}
