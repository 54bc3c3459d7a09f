# Greedy algorithms made online: assortments of k slots and n items, over T rounds.
# `uniform` never learns. It is the learner with its step or its exploration off, which saves
# compiling a second policy.
# The format is described in docs/studies.md, the claims in docs/greedy.md.

topic: Greedy algorithms made online
axis_labels: {T: horizon}

experiments:
  greedy.assortment-full:
    trial: regretlab.greedy.trial
    sweep: {T: {from: 2^8, to: 2^16, points: 9}}
    let: {n: 8, k: 3}
    instance: {use: regretlab.greedy.ladder, horizon: $T, items: $n, slots: $k}
    algorithms:
      hedge: {use: regretlab.greedy.OnlineGreedy}
      uniform: {use: regretlab.greedy.OnlineGreedy, step: 0}
    seeds: 40
    seconds: 2.5e-7 * T
    paper: {sweep: {T: {from: 2^8, to: 2^20, points: 13}}}

  greedy.customers-full:
    extends: greedy.assortment-full
    instances:
      ladder: {use: regretlab.greedy.ladder, horizon: $T, items: $n, slots: $k}
      tastes:
        instance: {use: regretlab.greedy.claims.tastes, horizon: $T, items: $n, slots: $k}
        seconds: 0.01 + 3e-7 * T
      twins:
        instance: {use: regretlab.greedy.claims.twins, horizon: $T, items: $n}
        let: {k: 2}
      alternating:
        instance: {use: regretlab.greedy.claims.alternating, horizon: $T}
        let: {n: 2, k: 1}
        algorithms:
          leader: {use: regretlab.greedy.OnlineGreedy, rule: leader}
          hasty: {use: regretlab.greedy.OnlineGreedy, step: $4 * sqrt(8 * log(2) / T)}
        seconds: 1e-7 * T
      worst:
        search: {use: regretlab.greedy.TypeSpace, horizon: $T, items: $n, slots: $k}
        maximise: hedge.stage_error
        candidates: 32
        sweep: {T: {from: 2^6, to: 2^13, points: 8}}
        seeds: 60
    seeds: 16

  greedy.assortment-bandit:
    trial: regretlab.greedy.bandit_trial
    sweep: {T: {from: 2^10, to: 2^18, points: 9}}
    let: {n: 4, k: 2}
    instance: {use: regretlab.greedy.ladder, horizon: $T, items: $n, slots: $k}
    algorithms:
      slide: {use: regretlab.greedy.BanditGreedy, tuning: slide}
      fixed: {use: regretlab.greedy.BanditGreedy, tuning: slide, exploration: 0.2}
      uniform: {use: regretlab.greedy.BanditGreedy, exploration: 1e-18}
    seeds: 24
    seconds: 6e-8 * T
    paper: {sweep: {T: {from: 2^10, to: 2^22, points: 13}}}

  # q is the chance that a stage explores.
  greedy.customers-bandit:
    trial: regretlab.greedy.claims.audited_bandit_trial
    sweep: {T: {from: 2^10, to: 2^18, points: 9}}
    let: {n: 4, k: 2, q: (n^2 * log(n) / T)^(1/3)}
    instances:
      ladder:
        instance: {use: regretlab.greedy.ladder, horizon: $T, items: $n, slots: $k}
        algorithms:
          thrifty: {use: regretlab.greedy.BanditGreedy, tuning: slide, exploration: $100 / T}
        sweep: {T: {from: 2^10, to: 2^20, points: 11}}
        seeds: 12
      tastes:
        instance: {use: regretlab.greedy.claims.tastes, horizon: $T, items: $n, slots: $k}
        seeds: 16
      twins:
        instance: {use: regretlab.greedy.claims.twins, horizon: $T, items: $n}
        algorithms:
          fixed: {use: regretlab.greedy.BanditGreedy, tuning: slide, exploration: 0.5}
      worst:
        search: {use: regretlab.greedy.TypeSpace, horizon: $T, items: $n, slots: $k}
        maximise: slide.stage_error
        candidates: 32
        sweep: {T: {from: 2^9, to: 2^15, points: 7}}
        seeds: 120
    algorithms:
      slide: {use: regretlab.greedy.BanditGreedy, tuning: slide}
      uniform: {use: regretlab.greedy.BanditGreedy, exploration: 1e-18}
    seeds: 48
    seconds: 1e-7 * T
    paper: {sweep: {T: {from: 2^10, to: 2^22, points: 13}}}

  greedy.tastes-bandit:
    trial: regretlab.greedy.claims.error_trial
    sweep: {T: {from: 2^17, to: 2^22, points: 6}}
    instance: {use: regretlab.greedy.claims.tastes, horizon: $T, items: 4, slots: 2}
    algorithms:
      slide: {use: regretlab.greedy.BanditGreedy, tuning: slide}
      uniform: {use: regretlab.greedy.BanditGreedy, exploration: 1e-18}
    seeds: 10
    seconds: 1e-7 * T
    smoke: {sweep: {T: [2^10, 2^11, 2^12]}}
    paper: {sweep: {T: {from: 2^19, to: 2^26, points: 8}}}

claims:
  greedy.assortment-full:
    statement: With full information, the stages of online greedy assortment err by order √T.
    source: "Niazadeh et al., Blackwell subproblems: Error(t) = √(t log n)"
    origin: talk
    tags: [headline]
    note: Theorem 1 bounds γ-regret by this error.
    experiment: greedy.customers-full
    value: hedge.stage_error
    rate: O(sqrt(T))
    attained: true
    idle: uniform
    control: {statement: Follow the leader, value: leader.stage_error, instances: alternating}

  greedy.assortment-bound:
    statement: In every run, the k stages together err by at most k √(T log(n) / 2).
    source: "Niazadeh et al., Blackwell subproblems: Error(t) = √(t log n)"
    origin: talk
    tags: [headline]
    note: The constant is Hedge's.
    experiment: greedy.customers-full
    value: hedge.stage_error
    over: every
    at_most: k * sqrt(T * log(n) / 2)
    idle: uniform
    control: {statement: A step four times as long, value: hasty.stage_error, instances: alternating}

  greedy.assortment-gamma:
    statement: With full information, assortments have γ-regret of at most k √(T log(n) / 2).
    source: "Niazadeh et al., Theorem 1: O(k √(T log n))"
    origin: talk
    tags: [headline]
    note: >-
      γ is 1 − (1 − 1/k)^k, which is above the talk's 1 − 1/e. It binds on twins and alternating.
      Elsewhere γ-regret soon turns negative.
    experiment: greedy.customers-full
    value: hedge.gamma_regret + hedge.luck
    label: γ-regret
    at_most: k * sqrt(T * log(n) / 2)
    idle: uniform
    control: {statement: Follow the leader, value: leader.gamma_regret, instances: alternating}

  greedy.assortment-bandit:
    statement: Under bandit feedback, the stages of online greedy assortment err by order T^(2/3).
    source: "Niazadeh et al., main results: O(k n^(2/3) (log n)^(1/3) T^(2/3))"
    origin: reconstructed
    tags: [headline]
    note: >-
      γ-regret is at most this error plus the rounds that explore. The tuning makes those of order
      T^(2/3), so they are left out here. On overlapping tastes the order is open: see
      greedy.tastes-bandit.
    experiment: greedy.customers-bandit
    instances: [ladder, twins, worst]
    value: slide.stage_error
    rate: O(T^(2/3))
    attained: true
    idle: uniform
    control:
      statement: Each stage explores about 100 times
      value: thrifty.stage_error
      instances: ladder

  greedy.tastes-bandit:
    statement: Under bandit feedback, the stages err by order T^(2/3) on overlapping tastes too.
    source: "Niazadeh et al., main results: O(k n^(2/3) (log n)^(1/3) T^(2/3))"
    origin: reconstructed
    open: >-
      From T = 2^11 to 2^19 the error outgrows the rate, with order 0.84, though it keeps within its
      bound. The learners are slow to tell similar items apart. Beyond that, these runs are too few
      to fit an order.
    experiment: greedy.tastes-bandit
    value: slide.stage_error
    rate: O(T^(2/3))
    idle: uniform

  greedy.assortment-bandit-bound:
    statement: Under bandit feedback, the stage error keeps within the constant of its analysis.
    source: "Niazadeh et al., main results: O(k n^(2/3) (log n)^(1/3) T^(2/3))"
    origin: reconstructed
    tags: [headline]
    note: A stage explores with chance q, and qT = n^(2/3) (log n)^(1/3) T^(2/3). The constant is ours.
    experiment: greedy.customers-bandit
    value: slide.stage_error
    at_most: k * q * T * (1 + (1 - q)^(1 - k)) / sqrt(8)
    idle: uniform
    control:
      statement: Each stage explores about 100 times
      value: thrifty.stage_error
      instances: ladder

  greedy.assortment-bandit-gamma:
    statement: Under bandit feedback, γ-regret is within that bound plus the rounds that explore.
    source: "Niazadeh et al., main results: O(k n^(2/3) (log n)^(1/3) T^(2/3))"
    origin: reconstructed
    tags: [headline]
    note: A stage explores with chance q, and qT = n^(2/3) (log n)^(1/3) T^(2/3). γ binds on twins.
    experiment: greedy.customers-bandit
    value: slide.gamma_regret
    label: γ-regret
    at_most: k * q * T * (1 + (1 + (1 - q)^(1 - k)) / sqrt(8))
    idle: uniform
    control:
      statement: Exploration that does not fall with T
      value: fixed.gamma_regret
      instances: twins

  greedy.ladder-full:
    statement: On the ladder, regret against the optimum itself is of order √T.
    note: No theorem promises this. With equally frequent types it is linear.
    experiment: greedy.assortment-full
    value: hedge.regret
    rate: O(sqrt(T))
    attained: true
    idle: uniform

  greedy.ladder-bandit:
    statement: On the ladder, bandit regret against the optimum itself is of order T^(2/3).
    note: No theorem promises this. Over half of it is the exploration that the tuning schedules.
    experiment: greedy.assortment-bandit
    value: slide.regret
    rate: O(T^(2/3))
    attained: true
    idle: uniform
    control: {statement: Exploration that does not fall with T, value: fixed.regret}
