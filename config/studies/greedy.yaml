# Offline greedy algorithms made online. The format is described in docs/studies.md.
# Regret is measured against each instance's own benchmark, which docs/greedy.md lists.
# Where regret is noisy, a claim adds `luck`, which has mean 0 and cancels the noise of the draws.
# T is the horizon, n the size of the problem, k the number of slots and M that of grid steps.

axis_labels: {T: horizon, n: problem size, d: dimension, D: diameter}

experiments:
  # The rates in T.

  greedy.assortment-full:
    trial: &full regretlab.greedy.trial
    sweep: &horizons {T: {from: 2^8, to: 2^16, points: 9}}
    let: {n: 8, k: 3}
    instance: &ladder {use: regretlab.greedy.ladder, horizon: $T, items: $n, slots: $k}
    algorithms: &hedge-and-uniform
      hedge: &hedge {use: regretlab.greedy.OnlineGreedy}
      # With a step of 0 nothing is learned, and no second policy has to be compiled.
      uniform: &uniform {use: regretlab.greedy.OnlineGreedy, step: 0}
    seeds: 40
    seconds: 2.5e-7 * T
    paper: &longer {sweep: {T: {from: 2^8, to: 2^20, points: 13}}}

  greedy.assortment-bandit:
    trial: &bandit regretlab.greedy.bandit_trial
    sweep: &bandit-horizons {T: {from: 2^10, to: 2^18, points: 9}}
    let: {n: 4, k: 2}
    instance: *ladder
    algorithms: &slide-and-fixed
      slide: &slide {use: regretlab.greedy.BanditGreedy, tuning: slide}
      fixed: {use: regretlab.greedy.BanditGreedy, tuning: slide, exploration: 0.2}
    seeds: 24
    seconds: 6e-8 * T
    paper: &bandit-longer {sweep: {T: {from: 2^10, to: 2^22, points: 13}}}

  greedy.ranking-full:
    trial: *full
    sweep: *horizons
    instance: {use: regretlab.greedy.ranking_ladder, horizon: $T, items: 4}
    algorithms: *hedge-and-uniform
    seeds: 30
    seconds: 2.5e-7 * T
    paper: *longer

  greedy.ranking-bandit:
    trial: *bandit
    sweep: {T: {from: 2^11, to: 2^19, points: 9}}
    instance: {use: regretlab.greedy.ranking_ladder, horizon: $T, items: 3}
    algorithms:
      slide: *slide
      fixed: {use: regretlab.greedy.BanditGreedy, tuning: slide, exploration: $0.4 / 3}
    seeds: 20
    seconds: 8e-8 * T
    paper: {sweep: {T: {from: 2^11, to: 2^23, points: 13}}}

  greedy.set-full:
    trial: *full
    sweep: *horizons
    instance: {use: regretlab.greedy.modular, horizon: $T, elements: 4}
    algorithms: *hedge-and-uniform
    seeds: 10
    seconds: 6e-7 * T
    paper: *longer

  greedy.set-bandit:
    trial: *bandit
    sweep: *bandit-horizons
    instance: {use: regretlab.greedy.modular, horizon: $T, elements: 2}
    algorithms: *slide-and-fixed
    seeds: 16
    seconds: 6e-8 * T
    paper: *bandit-longer

  # The best value lies just off the grid, or a grid that never grew would pass.
  greedy.reserves-full:
    trial: *full
    sweep: {root: [8, 12, 16, 24, 32, 46, 64, 90, 128]}
    let: {T: root^2, M: root}
    instance: &solo {use: regretlab.greedy.solo, horizon: $T, levels: $M}
    algorithms: {hedge: *hedge}
    seeds: 30
    seconds: 1.5e-8 * T * M
    paper: {sweep: {root: [8, 12, 16, 24, 32, 46, 64, 90, 128, 182, 256]}}

  greedy.reserves-bandit:
    trial: *bandit
    sweep: {root: [4, 6, 8, 10, 12, 14]}
    let: {T: root^5, M: root}
    instance: *solo
    algorithms: {slide: *slide}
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

  # The rates in n with full information. The stage error is the same under every seed.

  greedy.stages:
    trial: *full
    sweep: &sizes {n: [1, 2, 4, 8, 16, 32]}
    let: {T: 2^13}
    instance: &modular {use: regretlab.greedy.modular, horizon: $T, elements: $n}
    algorithms:
      hedge: *hedge
      mistuned: {use: regretlab.greedy.OnlineGreedy, step: $sqrt(8 * log(2) / T * 32 / n)}
    seeds: 10
    seconds: 1e-8 * T * n^2
    paper: &larger {sweep: {n: [1, 2, 4, 8, 16, 32, 64]}, let: {T: 2^18}}

  greedy.ranking-size:
    trial: *full
    sweep: {n: [2, 3, 4, 6, 8, 11, 16]}
    let: {T: 2^15}
    instance: {use: regretlab.greedy.ranking_ladder, horizon: $T, items: $n, ratio: $1 - 1/n}
    algorithms: *hedge-and-uniform
    seeds: 10
    seconds: 1e-8 * T * n^2
    paper: {let: {T: 2^18}}

  greedy.reserves-size:
    trial: *full
    sweep: *sizes
    let: {T: 2^15}
    instance: {use: regretlab.greedy.solo, horizon: $T, levels: 4, bidders: $n}
    algorithms:
      hedge: *hedge
      mistuned: {use: regretlab.greedy.OnlineGreedy, step: $sqrt(8 * log(5) / T * 32 / n)}
    seeds: 10
    seconds: 5e-8 * T * n
    paper: *larger

  greedy.strong-dr-size:
    extends: greedy.reserves-size
    instance: &tents {use: regretlab.greedy.tent, horizon: $T, levels: 4, dimension: $n}
    seconds: 3e-8 * T * n^2

  greedy.weak-dr-size:
    extends: greedy.strong-dr-size
    instance: &squared-tents
      {use: regretlab.greedy.tent, horizon: $T, levels: 4, dimension: $n, squared: true}

  # The dependence on n under bandit feedback.

  greedy.bandit-items:
    trial: *bandit
    sweep: {n: [4, 8, 16, 32, 64]}
    let: {T: 2^20, k: 2}
    instance: *ladder
    algorithms:
      slide: *slide
      variance: &variance {use: regretlab.greedy.BanditGreedy, tuning: variance}
    seeds: 10
    seconds: 8e-8 * T
    smoke: &short {let: {T: 2^12}}
    paper: {sweep: {n: [4, 8, 16, 32, 64, 128]}, let: {T: 2^24}}

  # At shorter horizons most rounds explore once items are many, and regret levels off.
  greedy.bandit-items-long:
    trial: *bandit
    sweep: {n: [8, 16, 32, 64, 128]}
    let: {T: 2^23, k: 2}
    instance: *ladder
    algorithms:
      slide: *slide
    seeds: 10
    seconds: 8e-8 * T
    smoke: *short
    paper: {sweep: {n: [8, 16, 32, 64, 128, 256]}, let: {T: 2^26}}

  # One stage's learner.

  greedy.alternating:
    trial: *full
    sweep: *horizons
    instance: {use: regretlab.greedy.claims.alternating, horizon: $T}
    algorithms:
      hedge: *hedge
      leader: {use: regretlab.greedy.OnlineGreedy, rule: leader}
      projection: {use: regretlab.greedy.OnlineGreedy, rule: projection}
    seeds: 10
    seconds: 1e-7 * T
    paper: *longer

  greedy.coins:
    trial: *full
    sweep: {T: {from: 2^9, to: 2^16, points: 8}}
    instance: {use: regretlab.greedy.claims.needle, horizon: $T, items: 8}
    algorithms: {hedge: *hedge}
    seeds: 20
    seconds: 1.5e-7 * T
    paper: {sweep: {T: {from: 2^9, to: 2^20, points: 12}}}

  greedy.needle:
    extends: greedy.coins
    instance: {use: regretlab.greedy.claims.needle, horizon: $T, items: 8, gap: $8 / sqrt(T)}

  greedy.coin-items:
    trial: *full
    sweep: {n: {from: 4, to: 256, points: 7}}
    let: {T: 2^12}
    instance: {use: regretlab.greedy.claims.needle, horizon: $T, items: $n}
    algorithms: {hedge: *hedge}
    seeds: 60
    seconds: 1.2e-8 * T * n
    paper: {let: {T: 2^16}}

  greedy.one-good-item:
    trial: *full
    sweep: {n: {from: 4, to: 256, points: 7}}
    let: {T: 2^8, k: 1}
    instance: *ladder
    algorithms: {uniform: *uniform}
    seeds: 10
    seconds: 1.2e-8 * T * n

  # What the guarantee needs, and how far it reaches.

  greedy.twins:
    trial: *full
    sweep: *horizons
    instance: {use: regretlab.greedy.claims.twins, horizon: $T}
    algorithms: {hedge: *hedge}
    seeds: 80
    seconds: 4e-7 * T
    paper: *longer

  greedy.rows:
    trial: *full
    sweep: {T: {from: 2^8, to: 2^16, points: 5}}
    instance: {use: regretlab.greedy.claims.rows, horizon: $T}
    algorithms: {hedge: *hedge}
    seeds: 3
    seconds: 2e-6 * T
    paper: *longer

  greedy.cut:
    extends: greedy.twins
    instance: {use: regretlab.greedy.claims.cut, horizon: $T}
    seeds: 20

  greedy.matching:
    extends: greedy.twins
    instance: {use: regretlab.greedy.claims.matching, horizon: $T}
    seeds: 10

  greedy.small-cases:
    trial: regretlab.greedy.claims.certificate_trial
    sweep: {T: [1, 2, 3, 4, 6, 8]}
    instance: {use: regretlab.greedy.claims.SmallCases, rounds: $T}
    seeds: 10
    seconds: 0.04

  greedy.bandit-baselines:
    trial: *bandit
    sweep: *bandit-horizons
    let: {n: 16, k: 2}
    instance: *ladder
    algorithms:
      slide: *slide
      variance: *variance
      streeter_golovin: {use: regretlab.greedy.StreeterGolovin}
    seeds: 10
    seconds: 8e-8 * T
    paper: *bandit-longer

  greedy.set-baselines:
    trial: *full
    sweep: {T: {from: 2^6, to: 2^14, points: 9}}
    let: {n: 4}
    instance: *modular
    algorithms:
      hedge: *hedge
      balancer: {use: regretlab.greedy.Balancer}
    seeds: 10
    seconds: 5e-7 * T
    paper: *longer

  # Approachability in a game with vector payoffs of d coordinates and diameter D.

  greedy.approach-horizon:
    trial: &vector regretlab.greedy.approachability.trial
    sweep: {T: {from: 2^6, to: 2^14, points: 9}}
    instance: {use: regretlab.greedy.approachability.experts, horizon: $T, dimension: 4}
    algorithms: &approacher-and-uniform
      approacher: &approacher {use: regretlab.greedy.approachability.Approacher}
      uniform: {use: regretlab.greedy.approachability.Approacher, step: 0}
    seeds: 100
    seconds: 3e-4 + 4e-7 * T
    paper: {sweep: {T: {from: 2^6, to: 2^18, points: 13}}}

  greedy.approach-dimension:
    trial: *vector
    sweep: {d: [2, 4, 8, 16, 32, 64]}
    let: {T: 2^9}
    instance: {use: regretlab.greedy.approachability.experts, horizon: $T, dimension: $d}
    algorithms: *approacher-and-uniform
    seeds: 10
    seconds: 1.2e-9 * T * d^3
    paper: {let: {T: 2^12}}

  greedy.approach-diameter:
    trial: *vector
    sweep: {D: {from: 1, to: 256, points: 9}}
    instance: {use: regretlab.greedy.approachability.experts, horizon: 1024, dimension: 4, scale: $D}
    algorithms: {approacher: *approacher}
    seeds: 100
    seconds: 7e-4

  greedy.unapproachable:
    trial: *vector
    sweep: {T: {from: 2^6, to: 2^14, points: 9}}
    instance:
      {use: regretlab.greedy.approachability.experts, horizon: $T, dimension: 4, margin: 0.1}
    algorithms: {approacher: *approacher}
    seeds: 20
    seconds: 3e-4 + 4e-7 * T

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
  greedy.assortment-full:
    statement: Online greedy assortment has regret of order √T with full information.
    source: "Niazadeh et al., Theorem 1: O(k √(T log n))"
    origin: talk
    tags: [headline]
    note: &reaches Regret is against the optimum itself, which this instance lets the algorithm reach.
    experiment: greedy.assortment-full
    value: hedge.regret
    rate: O(sqrt(T))
    attained: true
    control: &no-learning {statement: Uniform play, value: uniform.regret}

  greedy.assortment-bandit:
    statement: Online greedy assortment has regret of order T^(2/3) under bandit feedback.
    source: &items-bound "Niazadeh et al., main results: O(k n^(2/3) (log n)^(1/3) T^(2/3))"
    origin: reconstructed
    tags: [headline]
    note: *reaches
    experiment: greedy.assortment-bandit
    value: slide.regret
    rate: O(T^(2/3))
    attained: true
    control: &fixed {statement: Exploration that does not fall with T, value: fixed.regret}

  greedy.assortment-error:
    statement: The stages of online greedy assortment have a total error of order √T.
    source: "Niazadeh et al., Blackwell subproblems: Error(t) = √(t log n)"
    origin: talk
    experiment: greedy.assortment-full
    value: hedge.stage_error
    rate: O(sqrt(T))
    attained: true
    control: &no-learning-error {statement: Uniform play, value: uniform.stage_error}

  greedy.ranking-full:
    statement: Online product ranking has regret of order √T with full information.
    source: &ranking-bound "Niazadeh et al., table of results: O(n √(T log n))"
    origin: reconstructed
    note: *reaches
    experiment: greedy.ranking-full
    value: hedge.regret
    rate: O(sqrt(T))
    attained: true
    control: *no-learning
    beside: &stage-error
      - {label: stage error, curves: {Hedge: hedge.stage_error, uniform: uniform.stage_error}}

  greedy.ranking-bandit:
    statement: Online product ranking has regret of order T^(2/3) under bandit feedback.
    source: "Niazadeh et al., table of results: O(n^(5/3) T^(2/3) (log n)^(1/3))"
    origin: reconstructed
    note: *reaches
    experiment: greedy.ranking-bandit
    value: slide.regret
    rate: O(T^(2/3))
    attained: true
    control: *fixed

  greedy.reserves-full:
    statement: Online reserve prices have 1/2-regret of order √(T log T) with full information.
    source: &grid-bound "Niazadeh et al., table of results: O(n √(T log T))"
    origin: reconstructed
    note: &root-grid The grid has √T steps. These sizes cannot confirm the logarithm.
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
    note: &fifth-root-grid >-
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
    source: &set-bound "Niazadeh et al., table of results: O(n √T)"
    origin: reconstructed
    note: &three-quarters Regret is against 3/4 of the optimum, which the certificate promises here.
    experiment: greedy.set-full
    value: hedge.regret + hedge.luck
    label: regret
    rate: O(sqrt(T))
    attained: true
    control: {statement: Uniform play, value: uniform.regret + uniform.luck}
    beside: *stage-error

  greedy.set-bandit:
    statement: Non-monotone set maximisation has regret of order T^(2/3) under bandit feedback.
    source: "Niazadeh et al., table of results: O(n T^(2/3))"
    origin: reconstructed
    note: *three-quarters
    experiment: greedy.set-bandit
    value: slide.regret
    rate: O(T^(2/3))
    attained: true
    control: *fixed

  greedy.strong-dr-full: &cube-full
    statement: Strong-DR maximisation has 1/2-regret of order √(T log T) with full information.
    source: *grid-bound
    origin: reconstructed
    note: *root-grid
    experiment: greedy.strong-dr-full
    value: gamma_regret + luck
    label: 1/2-regret
    against: T
    rate: O(sqrt(T * log(T)))
    attained: true
    control: {statement: A grid that stays at 4 steps, experiment: greedy.strong-dr-full-coarse}

  greedy.strong-dr-bandit: &cube-bandit
    statement: Strong-DR maximisation has 1/2-regret of order T^(4/5) under bandit feedback.
    source: "Niazadeh et al., table of results: O(n T^(4/5) (log T)^(1/3))"
    origin: reconstructed
    note: *fifth-root-grid
    experiment: greedy.strong-dr-bandit
    value: gamma_regret
    label: 1/2-regret
    against: T
    rate: O(T^(4/5) * log(T)^(1/3))
    attained: true
    control: {statement: A grid that stays at 2 steps, experiment: greedy.strong-dr-bandit-coarse}

  greedy.weak-dr-full:
    <<: *cube-full
    statement: Weak-DR maximisation has 1/2-regret of order √(T log T) with full information.
    experiment: greedy.weak-dr-full
    control: {statement: A grid that stays at 4 steps, experiment: greedy.weak-dr-full-coarse}

  greedy.weak-dr-bandit:
    <<: *cube-bandit
    statement: Weak-DR maximisation has 1/2-regret of order T^(4/5) under bandit feedback.
    experiment: greedy.weak-dr-bandit
    control: {statement: A grid that stays at 2 steps, experiment: greedy.weak-dr-bandit-coarse}

  greedy.stages: &linear-in-size
    statement: The total stage error of set maximisation grows in proportion to its n stages.
    source: *set-bound
    origin: reconstructed
    experiment: greedy.stages
    value: hedge.stage_error
    rate: O(n)
    attained: true
    control: {statement: A step that shrinks as 1/√n, value: mistuned.stage_error}

  greedy.reserves-size:
    <<: *linear-in-size
    statement: The total stage error of reserve prices grows in proportion to the n bidders.
    source: *grid-bound
    note: &fixed-grid The grid has 4 steps at every n.
    axis_labels: {n: bidders}
    experiment: greedy.reserves-size

  greedy.strong-dr-size:
    <<: *linear-in-size
    statement: The total stage error of strong-DR maximisation grows in proportion to the dimension.
    source: *grid-bound
    note: *fixed-grid
    axis_labels: {n: dimension}
    experiment: greedy.strong-dr-size

  greedy.weak-dr-size:
    <<: *linear-in-size
    statement: The total stage error of weak-DR maximisation grows in proportion to the dimension.
    source: *grid-bound
    note: *fixed-grid
    axis_labels: {n: dimension}
    experiment: greedy.weak-dr-size

  greedy.ranking-size:
    statement: The total stage error of ranking n products is at most n √(T log(n) / 2).
    source: *ranking-bound
    origin: reconstructed
    note: The constant is Hedge's. Gaps between products shrink as 1/n², so no order is fitted.
    axis_labels: {n: products}
    experiment: greedy.ranking-size
    value: hedge.stage_error
    over: every
    at_most: n * sqrt(T * log(n) / 2)
    control: *no-learning-error

  greedy.bandit-items:
    statement: Under bandit feedback, assortment regret grows no faster than n^(2/3) in the items.
    source: *items-bound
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

  greedy.blackwell-rate:
    statement: A stage's Blackwell learner has an error of order √T.
    source: &blackwell "Niazadeh et al., approachability: g(T) = O(D √(log(d) / T))"
    origin: talk
    note: The adversary alternates. Fair coins and a slightly better coin give the same order.
    experiment: greedy.alternating
    value: hedge.stage_error
    rate: Theta(sqrt(T))
    control: {statement: Follow the leader, value: leader.stage_error}
    beside:
      - title: Fair coins
        label: error ÷ √T
        experiment: greedy.coins
        curves: {Hedge: stage_error / sqrt(T)}
      - title: One better coin
        label: error ÷ √T
        experiment: greedy.needle
        curves: {Hedge: stage_error / sqrt(T)}

  greedy.blackwell-dimension:
    statement: A stage with n choices has an error of at most √(T log(n) / 2) in every run.
    source: *blackwell
    origin: talk
    note: The constant is Hedge's.
    axis_labels: {n: choices}
    experiment: greedy.coin-items
    value: stage_error / sqrt(T * log(n))
    label: error ÷ √(T log n)
    over: every
    at_most: sqrt(1/2)
    control: {statement: Uniform play where one item is best, experiment: greedy.one-good-item}

  greedy.blackwell-dimension-tight:
    statement: On n fair coins a stage's error is at least √(T log n) / 3, so that order is tight.
    axis_labels: {n: coins}
    experiment: greedy.coin-items
    value: stage_error / sqrt(T * log(n))
    label: error ÷ √(T log n)
    at_least: 1/3
    control: {statement: √n in place of √(log n), value: stage_error / sqrt(T * n)}

  greedy.gamma-tight:
    statement: With two slots, online greedy falls short of 3/4 of the optimum by order √T.
    note: >-
      So the factor 1 − (1 − 1/k)^k cannot be raised. With three slots the share falls towards
      19/27, but only as T^(-1/4).
    experiment: greedy.twins
    value: gamma_regret + luck
    label: 3/4-regret
    rate: Theta(sqrt(T))
    control: {statement: A factor higher by 0.05, value: gamma_regret + luck + 0.05 * optimum}
    beside:
      - title: Three slots
        label: share of the optimum
        experiment: greedy.rows
        curves: {online greedy: reward / optimum, 19/27: 19/27}

  greedy.gamma-tight-cut:
    statement: On the cut of one edge, online bi-greedy earns half of the optimum and no more.
    experiment: greedy.cut
    value: abs(reward / optimum - 0.5)
    label: "|share − 1/2|"
    at_most: 1 / sqrt(T)
    control: {statement: A factor higher by 0.05, value: abs(reward / optimum - 0.55)}

  greedy.robust:
    statement: The greedy algorithms of all six applications are extended robust.
    source: &robustness Niazadeh et al., extended robustness
    origin: reconstructed
    note: >-
      A local search over all choices in random small cases finds none that break the certificate.
      One round is robustness to local errors.
    experiment: greedy.small-cases
    value: least_slack
    label: least slack
    over: every
    at_least: 0
    control: {statement: The matching algorithm, value: matching_slack}

  greedy.not-robust:
    statement: A greedy algorithm that is not extended robust can have linear regret.
    source: *robustness
    origin: reconstructed
    note: The example, matching two symbols, is ours. Offline it is exact.
    experiment: greedy.matching
    value: regret
    rate: Theta(T)
    control: {statement: "Its stage error, which stays small", value: stage_error}

  greedy.approach-horizon:
    statement: The average payoff approaches a convex set at the rate 1/√T.
    source: *blackwell
    origin: reconstructed
    experiment: greedy.approach-horizon
    value: approacher.distance
    rate: O(1/sqrt(T))
    attained: true
    control: &no-steering {statement: Uniform play, value: uniform.distance}

  greedy.approach-dimension:
    statement: In d dimensions the distance to the set is at most D √(2 log(2d) / T) in every run.
    source: *blackwell
    origin: reconstructed
    experiment: greedy.approach-dimension
    value: approacher.distance
    over: every
    at_most: approacher.guarantee
    shown_as: D * sqrt(2 * log(2 * d) / T)
    control: *no-steering

  greedy.approach-diameter:
    statement: The distance to the set grows in proportion to the payoffs' diameter.
    source: *blackwell
    origin: reconstructed
    note: The step scales with 1/D, so the play is the same at every diameter.
    experiment: greedy.approach-diameter
    value: distance
    rate: Theta(D)
    control: {statement: The square root of the diameter, rate: Theta(sqrt(D))}

  greedy.unapproachable:
    statement: A set that asks for a lead of 0.1 over every expert cannot be approached.
    source: Niazadeh et al., not every target set is approachable
    origin: reconstructed
    note: The separation is a distance that the opponent can force on every player.
    experiment: greedy.unapproachable
    value: separation
    over: every
    at_least: 0.1
    control:
      statement: The set that asks for no lead
      experiment: greedy.approach-horizon
      value: approacher.separation
    beside:
      - {label: distance, curves: {reached: distance, forced: separation}}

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
    source: &cube-bandit-bound "Niazadeh et al., table of results: O(n T^(4/5) (log T)^(1/3))"
    note: The grid has 2 steps at every n. Regret is against half of its best point, 2/3.
    experiment: greedy.strong-dr-bandit-size
    value: T / 3 - reward
    label: 1/2-regret on the grid

  greedy.weak-dr-bandit-size:
    <<: *linear-under-bandit-feedback
    statement: Under bandit feedback, weak-DR regret grows no faster than the dimension.
    source: *cube-bandit-bound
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

  greedy.baselines:
    statement: The transformation beside earlier and naive algorithms.
    note: >-
      Roughgarden and Wang's balancer earns more on this easy objective, because the bi-greedy response always keeps
      1/4 on each end. Both guarantee half of the optimum. Streeter and Golovin's algorithm explores
      at about the rate of the variance tuning, and does about as well.
    experiment: greedy.bandit-baselines
    panels:
      - title: 16 items, bandit
        label: regret
        curves:
          the talk's tuning: slide.regret
          variance tuning: variance.regret
          Streeter-Golovin: streeter_golovin.regret
      - title: Subsets
        label: share of the optimum
        experiment: greedy.set-baselines
        curves: {Hedge: hedge.reward / T, Roughgarden-Wang: balancer.reward / T}
      - title: Alternating values
        label: stage error
        experiment: greedy.alternating
        curves:
          Hedge: hedge.stage_error
          projection: projection.stage_error
          follow the leader: leader.stage_error
