# Greedy algorithms made online: the other five applications, over T rounds.
# A grid has M steps. `uniform` never learns: its step or its exploration is off.
# The format is described in docs/studies.md, the claims in docs/greedy.md.

topic: Greedy algorithms made online
axis_labels: {T: horizon}

experiments:
  greedy.ranking-full:
    trial: regretlab.greedy.trial
    sweep: {T: {from: 2^8, to: 2^16, points: 9}}
    instances:
      ladder:
        instance: {use: regretlab.greedy.ranking_ladder, horizon: $T, items: 4}
        sweep: {T: {from: 2^6, to: 2^16, points: 11}}
      readers:
        trial: regretlab.greedy.claims.error_trial
        instance: {use: regretlab.greedy.claims.readers, horizon: $T, items: 4}
    algorithms: &full
      hedge: {use: regretlab.greedy.OnlineGreedy}
      uniform: {use: regretlab.greedy.OnlineGreedy, step: 0}
    seeds: 10
    seconds: 5e-7 * T
    paper: {sweep: {T: {from: 2^8, to: 2^20, points: 13}}}

  greedy.set-full:
    trial: regretlab.greedy.trial
    sweep: {T: {from: 2^8, to: 2^16, points: 9}}
    instances:
      modular: {use: regretlab.greedy.modular, horizon: $T, elements: 4}
      directed-cut:
        trial: regretlab.greedy.claims.error_trial
        instance: {use: regretlab.greedy.claims.directed_cut, horizon: $T, elements: 4}
    algorithms: *full
    seeds: 10
    seconds: 8e-7 * T
    paper: {sweep: {T: {from: 2^8, to: 2^20, points: 13}}}

  greedy.reserves-full:
    trial: regretlab.greedy.trial
    sweep: {root: [12, 16, 24, 32, 46, 64, 90, 128]}
    let: {T: root^2, M: root}
    instances:
      solo: {use: regretlab.greedy.solo, horizon: $T, levels: $M}
      rivals:
        trial: regretlab.greedy.claims.error_trial
        instance: {use: regretlab.greedy.claims.rivals, horizon: $T, levels: $M, bidders: 3}
    algorithms: *full
    seeds: 10
    seconds: 2e-8 * T * M
    paper: {sweep: {root: [12, 16, 24, 32, 46, 64, 90, 128, 182, 256]}}

  greedy.strong-dr-full: &cube-full
    trial: regretlab.greedy.trial
    sweep: {root: [8, 12, 16, 24, 32, 46, 64, 90]}
    let: {T: root^2, M: root}
    instances:
      tent: {use: regretlab.greedy.tent, horizon: $T, levels: $M}
      concave-cut:
        trial: regretlab.greedy.claims.error_trial
        instance: {use: regretlab.greedy.claims.bent_cut, horizon: $T, levels: $M, dimension: 2}
    algorithms:
      hedge: {use: regretlab.greedy.OnlineGreedy}
      uniform: {use: regretlab.greedy.OnlineGreedy, step: 0}
    seeds: 10
    seconds: 6e-8 * T * M
    paper: {sweep: {root: [12, 16, 24, 32, 46, 64, 90, 128, 182, 256]}}

  greedy.weak-dr-full:
    <<: *cube-full
    instances:
      squared-tent: {use: regretlab.greedy.tent, horizon: $T, levels: $M, squared: true}
      convex-cut:
        trial: regretlab.greedy.claims.error_trial
        instance:
          {use: regretlab.greedy.claims.bent_cut, horizon: $T, levels: $M, dimension: 2, convex: true}
        sweep: {root: [12, 16, 24, 32, 46, 64, 90, 128]}

  # The best value lies just off the grid, or a grid that never grew would pass.
  greedy.coarse-grids-full:
    trial: regretlab.greedy.trial
    sweep: {root: [8, 12, 16, 24, 32, 46, 64, 90]}
    let: {T: root^2, M: 4}
    instances:
      solo: {instance: {use: regretlab.greedy.solo, horizon: $T, levels: $M}, seeds: 150}
      tent: {use: regretlab.greedy.tent, horizon: $T, levels: $M}
      squared-tent: {use: regretlab.greedy.tent, horizon: $T, levels: $M, squared: true}
    algorithms: {hedge: {use: regretlab.greedy.OnlineGreedy}}
    seeds: 10
    seconds: 6e-8 * T * M
    paper: {sweep: {root: [8, 12, 16, 24, 32, 46, 64, 90, 128, 182, 256]}}

  greedy.grids-full:
    extends: greedy.coarse-grids-full
    let: {M: root}
    algorithms: {uniform: {use: regretlab.greedy.OnlineGreedy, step: 0}}

  greedy.ranking-bandit: &bandit
    trial: regretlab.greedy.claims.audited_bandit_trial
    sweep: {T: {from: 2^12, to: 2^19, points: 8}}
    instances:
      ladder: {use: regretlab.greedy.ranking_ladder, horizon: $T, items: 3}
      readers:
        trial: regretlab.greedy.claims.error_trial
        instance: {use: regretlab.greedy.claims.readers, horizon: $T, items: 3}
        sweep: {T: {from: 2^16, to: 2^21, points: 6}}
        smoke: {sweep: {T: [2^12, 2^13, 2^14]}}
        paper: {sweep: {T: {from: 2^19, to: 2^26, points: 8}}}
    algorithms:
      slide: {use: regretlab.greedy.BanditGreedy, tuning: slide}
      uniform: {use: regretlab.greedy.BanditGreedy, exploration: 1e-18}
    seeds: 10
    seconds: 1.3e-7 * T
    paper: {sweep: {T: {from: 2^12, to: 2^23, points: 12}}}

  greedy.set-bandit:
    <<: *bandit
    instances:
      modular: {instance: {use: regretlab.greedy.modular, horizon: $T, elements: 2}, seeds: 20}
      directed-cut:
        trial: regretlab.greedy.claims.error_trial
        instance: {use: regretlab.greedy.claims.directed_cut, horizon: $T, elements: 3}
        sweep: {T: {from: 2^10, to: 2^19, points: 10}}
        seeds: 40

  greedy.reserves-bandit: &grid-bandit
    trial: regretlab.greedy.claims.audited_bandit_trial
    sweep: {root: [4, 6, 8, 10, 12, 14]}
    let: {T: root^5, M: root}
    instances:
      solo: {use: regretlab.greedy.solo, horizon: $T, levels: $M}
      rivals:
        trial: regretlab.greedy.claims.error_trial
        instance: {use: regretlab.greedy.claims.rivals, horizon: $T, levels: $M, bidders: 2}
        sweep: {root: [4, 5, 6, 7, 8, 9, 10, 12, 14, 16]}
        seeds: 24
    algorithms:
      slide: {use: regretlab.greedy.BanditGreedy, tuning: slide}
      uniform: {use: regretlab.greedy.BanditGreedy, exploration: 1e-18}
    seeds: 10
    seconds: 1.6e-7 * T
    paper: {sweep: {root: [8, 10, 12, 14, 16, 18, 20, 22, 24]}}

  greedy.strong-dr-bandit:
    <<: *grid-bandit
    instances:
      tent: {use: regretlab.greedy.tent, horizon: $T, levels: $M}
      concave-cut:
        trial: regretlab.greedy.claims.error_trial
        instance: {use: regretlab.greedy.claims.bent_cut, horizon: $T, levels: $M, dimension: 2}

  greedy.weak-dr-bandit:
    <<: *grid-bandit
    instances:
      squared-tent: {use: regretlab.greedy.tent, horizon: $T, levels: $M, squared: true}
      convex-cut:
        trial: regretlab.greedy.claims.error_trial
        instance:
          {use: regretlab.greedy.claims.bent_cut, horizon: $T, levels: $M, dimension: 2, convex: true}

  greedy.coarse-grids-bandit:
    trial: regretlab.greedy.claims.audited_bandit_trial
    sweep: {root: [4, 6, 8, 10, 12, 14]}
    let: {T: root^5, M: 2}
    instances:
      solo: {use: regretlab.greedy.solo, horizon: $T, levels: $M}
      tent: {use: regretlab.greedy.tent, horizon: $T, levels: $M}
      squared-tent: {use: regretlab.greedy.tent, horizon: $T, levels: $M, squared: true}
    algorithms: {slide: {use: regretlab.greedy.BanditGreedy, tuning: slide}}
    seeds: 10
    seconds: 1.6e-7 * T
    paper: {sweep: {root: [8, 10, 12, 14, 16, 18, 20, 22, 24]}}

  greedy.grids-bandit:
    extends: greedy.coarse-grids-bandit
    let: {M: root}
    algorithms: {uniform: {use: regretlab.greedy.BanditGreedy, exploration: 1e-18}}

claims:
  greedy.ranking-full:
    statement: With full information, the stages of product ranking err by order √T.
    source: "Niazadeh et al., table of results: O(n √(T log n))"
    origin: reconstructed
    experiment: greedy.ranking-full
    value: hedge.stage_error
    rate: O(sqrt(T))
    attained: true
    idle: uniform

  greedy.set-full:
    extends: greedy.ranking-full
    statement: With full information, the stages of set maximisation err by order √T.
    source: "Niazadeh et al., table of results: O(n √T)"
    note: The directed cut is not monotone.
    experiment: greedy.set-full

  greedy.reserves-full:
    statement: With full information, the stages of reserve prices err by order √(T log T).
    source: "Niazadeh et al., table of results: O(n √(T log T))"
    origin: reconstructed
    note: The grid has √T steps. These sizes cannot confirm the logarithm.
    experiment: greedy.reserves-full
    value: hedge.stage_error
    against: T
    rate: O(sqrt(T * log(T)))
    idle: uniform

  greedy.strong-dr-full:
    extends: greedy.reserves-full
    statement: With full information, the stages of strong-DR maximisation err by order √(T log T).
    experiment: greedy.strong-dr-full

  greedy.weak-dr-full:
    extends: greedy.reserves-full
    statement: With full information, the stages of weak-DR maximisation err by order √(T log T).
    open: >-
      On the convex cut the error's order first falls, and is rising again at the largest sizes. A
      run costs T^(3/2), so they cannot go much further. On the squared tent the rate is attained.
    experiment: greedy.weak-dr-full

  greedy.grids-full:
    extends: greedy.reserves-full
    statement: With full information, 1/2-regret on a grid is of order √(T log T).
    note: >-
      The grid has √T steps, and OPT lies off it. The instances are reserves, strong-DR and weak-DR
      on which the factor 1/2 binds. These sizes cannot confirm the logarithm.
    experiment: greedy.grids-full
    value: hedge.gamma_regret + hedge.luck
    label: 1/2-regret
    attained: true
    control: {statement: A grid that stays at 4 steps, experiment: greedy.coarse-grids-full}

  greedy.ranking-bandit:
    statement: Under bandit feedback, the stages of product ranking err by order T^(2/3).
    source: "Niazadeh et al., table of results: O(n^(5/3) T^(2/3) (log n)^(1/3))"
    origin: reconstructed
    open: >-
      On overlapping tastes the learners are slow to tell similar products apart, and the order is
      about 0.77 up to T = 2^19. Beyond that, these runs are too few to fit one.
    experiment: greedy.ranking-bandit
    value: slide.stage_error
    rate: O(T^(2/3))
    attained: true
    idle: uniform

  greedy.set-bandit:
    extends: greedy.ranking-bandit
    statement: Under bandit feedback, the stages of set maximisation err by order T^(2/3).
    source: "Niazadeh et al., table of results: O(n T^(2/3))"
    note: The directed cut is not monotone.
    experiment: greedy.set-bandit

  greedy.reserves-bandit:
    statement: Under bandit feedback, the stages of reserve prices err by order T^(4/5).
    source: "Niazadeh et al., table of results: O(n^(3/5) T^(4/5) (log nT)^(1/3))"
    origin: reconstructed
    note: The grid has T^(1/5) steps. These sizes cannot confirm the logarithm.
    experiment: greedy.reserves-bandit
    value: slide.stage_error
    against: T
    rate: O(T^(4/5) * log(T)^(1/3))
    idle: uniform

  greedy.strong-dr-bandit:
    extends: greedy.reserves-bandit
    statement: Under bandit feedback, the stages of strong-DR maximisation err by order T^(4/5).
    source: "Niazadeh et al., table of results: O(n T^(4/5) (log T)^(1/3))"
    open: >-
      On the concave cut the order is about 0.73, but the curve still bends at T = 14^5, and the odds
      stay near the threshold. On the tent the rate is attained.
    experiment: greedy.strong-dr-bandit

  greedy.weak-dr-bandit:
    extends: greedy.strong-dr-bandit
    statement: Under bandit feedback, the stages of weak-DR maximisation err by order T^(4/5).
    experiment: greedy.weak-dr-bandit

  greedy.grids-bandit:
    extends: greedy.strong-dr-bandit
    statement: Under bandit feedback, 1/2-regret on a grid is of order T^(4/5).
    note: >-
      The grid has T^(1/5) steps, and OPT lies off it. Most of this regret is the exploration and
      the rounding that the tuning schedules. These sizes cannot confirm the logarithm.
    experiment: greedy.grids-bandit
    value: slide.gamma_regret
    label: 1/2-regret
    attained: true
    control: {statement: A grid that stays at 2 steps, experiment: greedy.coarse-grids-bandit}
