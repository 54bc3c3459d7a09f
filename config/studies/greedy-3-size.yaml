# Greedy algorithms made online: the bounds with their constants, in all six applications.
# There are N stages, m choices and r probes, and rho is the range of a round's payoffs.
# `uniform` never learns: its step or its exploration is off.
# The format is described in docs/studies.md, the claims in docs/greedy.md.

topic: Greedy algorithms made online
axis_labels: {T: horizon, n: problem size}

experiments:
  greedy.sizes-full:
    trial: regretlab.greedy.claims.error_trial
    sweep: {n: [2, 3, 5, 8, 12]}
    let: {T: 2^13, N: n}
    instances:
      assortment:
        let: {m: 2 * n, rho: 1}
        instance:
          {use: regretlab.greedy.claims.tastes, horizon: $T, items: $m, slots: $n, logit: true}
      ranking:
        let: {m: n, rho: 1}
        instance: {use: regretlab.greedy.claims.readers, horizon: $T, items: $n}
      reserves:
        let: {m: 5, rho: 1}
        instance: {use: regretlab.greedy.claims.rivals, horizon: $T, levels: 4, bidders: $n}
      sets:
        let: {m: 2, rho: 1}
        instance: {use: regretlab.greedy.claims.directed_cut, horizon: $T, elements: $n}
      strong-dr:
        let: {m: 3, rho: 2}
        instance: {use: regretlab.greedy.claims.bent_cut, horizon: $T, levels: 2, dimension: $n}
      weak-dr:
        let: {m: 3, rho: 2}
        instance:
          {use: regretlab.greedy.claims.bent_cut, horizon: $T, levels: 2, dimension: $n, convex: true}
    algorithms:
      hedge: {use: regretlab.greedy.OnlineGreedy}
      uniform: {use: regretlab.greedy.OnlineGreedy, step: 0}
    seeds: 3
    seconds: 5e-8 * T * n^2
    smoke: {let: {T: 2^8}}
    paper: {let: {T: 2^18}}

  # A stage explores with chance q = (r^2 log(m) / T)^(1/3).
  greedy.sizes-bandit:
    trial: regretlab.greedy.claims.error_trial
    sweep: {n: [2, 4, 8]}
    let: {T: 2^16, N: n}
    instances:
      items:
        let: {N: 2, m: 2 * n, q: (m^2 * log(m) / T)^(1/3)}
        instance: {use: regretlab.greedy.claims.tastes, horizon: $T, items: $m, slots: $N}
      slots:
        let: {q: (8^2 * log(8) / T)^(1/3)}
        instance: {use: regretlab.greedy.ladder, horizon: $T, items: 8, slots: $n}
      ranking:
        let: {q: (n^2 * log(n) / T)^(1/3)}
        instance: {use: regretlab.greedy.claims.readers, horizon: $T, items: $n}
      reserves:
        let: {q: (6^2 * log(3) / T)^(1/3)}
        instance: {use: regretlab.greedy.claims.rivals, horizon: $T, levels: 2, bidders: $n}
      sets:
        let: {q: (4^2 * log(2) / T)^(1/3)}
        instance: {use: regretlab.greedy.claims.directed_cut, horizon: $T, elements: $n}
      strong-dr:
        let: {q: (6^2 * log(3) / T)^(1/3)}
        instance: {use: regretlab.greedy.claims.bent_cut, horizon: $T, levels: 2, dimension: $n}
      weak-dr:
        let: {q: (6^2 * log(3) / T)^(1/3)}
        instance:
          {use: regretlab.greedy.claims.bent_cut, horizon: $T, levels: 2, dimension: $n, convex: true}
    algorithms:
      slide: {use: regretlab.greedy.BanditGreedy, tuning: slide}
      uniform: {use: regretlab.greedy.BanditGreedy, exploration: 1e-18}
    seeds: 10
    seconds: 5e-8 * T * n
    smoke: {sweep: {n: [2]}, let: {T: 2^14}}
    paper: {let: {T: 2^23}}

  # OPT is found by brute force, on the grid where there is one.
  greedy.gammas:
    trial: regretlab.greedy.trial
    sweep: {T: [2^8, 2^11, 2^14]}
    instances:
      ranking-ladder:
        let: {N: 4, m: 4, rho: 1}
        instance: {use: regretlab.greedy.ranking_ladder, horizon: $T, items: $N}
      readers:
        let: {N: 3, m: 3, rho: 1}
        instance: {use: regretlab.greedy.claims.readers, horizon: $T, items: $N}
      rivals:
        let: {N: 2, m: 5, rho: 1}
        instance: {use: regretlab.greedy.claims.rivals, horizon: $T, levels: 4, bidders: $N}
      one-edge:
        let: {N: 2, m: 2, rho: 1}
        instance: {use: regretlab.greedy.claims.cut, horizon: $T}
        seeds: 40
      directed-cut:
        let: {N: 4, m: 2, rho: 1}
        instance: {use: regretlab.greedy.claims.directed_cut, horizon: $T, elements: $N}
      concave-cut:
        let: {N: 2, m: 5, rho: 2}
        instance: {use: regretlab.greedy.claims.bent_cut, horizon: $T, levels: 4, dimension: $N}
      convex-cut:
        let: {N: 2, m: 5, rho: 2}
        instance:
          {use: regretlab.greedy.claims.bent_cut, horizon: $T, levels: 4, dimension: $N, convex: true}
    algorithms:
      hedge: {use: regretlab.greedy.OnlineGreedy}
      uniform: {use: regretlab.greedy.OnlineGreedy, step: 0}
    seeds: 10
    seconds: 0.008 + 6e-7 * T
    paper: {sweep: {T: [2^8, 2^11, 2^14, 2^17, 2^20]}}

  greedy.bandit-items:
    trial: regretlab.greedy.bandit_trial
    sweep: {n: [16, 32, 64]}
    let: {T: 2^18, k: 2}
    instances:
      ladder: {use: regretlab.greedy.ladder, horizon: $T, items: $n, slots: $k}
      tastes: {use: regretlab.greedy.claims.tastes, horizon: $T, items: $n, slots: $k}
    algorithms:
      slide: {use: regretlab.greedy.BanditGreedy, tuning: slide}
      variance: {use: regretlab.greedy.BanditGreedy, tuning: variance}
    seeds: 10
    seconds: 1.3e-7 * T
    smoke: {sweep: {n: [16]}, let: {T: 2^16}}
    paper: {sweep: {n: [4, 8, 16, 32, 64, 128]}, let: {T: 2^24}}

claims:
  greedy.sizes-full:
    statement: In every application and run, N stages err by at most N (1 + ρ²) √(T log(m) / 8).
    source: "Niazadeh et al., Theorem 1: O(k D √(T log d))"
    origin: reconstructed
    note: >-
      A stage has m choices, and ρ is 2 on the cube and else 1. The constant is Hedge's. The bound
      is far from attained at large n, so no order in n is fitted.
    experiment: greedy.sizes-full
    value: hedge.stage_error
    over: every
    at_most: N * (1 + rho^2) * sqrt(T * log(m) / 8)
    idle: uniform

  greedy.sizes-bandit:
    statement: Under bandit feedback, every application's stage error keeps within its bound.
    source: "Niazadeh et al., main results and table of results: the bandit bounds in n and k"
    origin: reconstructed
    note: >-
      With r probes and m choices, qT = r^(2/3) (log m)^(1/3) T^(2/3). That gives the talk's powers
      of n. The constant is ours, and the grids are fixed. No order in n is fitted.
    experiment: greedy.sizes-bandit
    value: slide.stage_error
    at_most: N * q * T * (1 + (1 - q)^(1 - N)) / sqrt(8)
    idle: uniform

  greedy.gammas:
    statement: In the other five applications, 1/2-regret is at most half of the stages' bound.
    source: "Niazadeh et al., Theorem 1: O(k D √(T log d))"
    origin: reconstructed
    note: >-
      OPT is exact, on the grid where there is one. The factor 1/2 binds on the cut of one edge.
      Elsewhere 1/2-regret soon turns negative.
    experiment: greedy.gammas
    value: hedge.gamma_regret
    label: 1/2-regret
    at_most: N * (1 + rho^2) * sqrt(T * log(m) / 8) / 2
    idle: uniform

  greedy.variance-tuning:
    statement: From 16 items on, the variance tuning has less bandit regret than the talk's.
    note: With 4 items on the ladder, ten runs cannot tell them apart.
    axis_labels: {n: items}
    experiment: greedy.bandit-items
    value: slide.regret - variance.regret
    label: regret saved
    at_least: 0
    control: {statement: The two tunings swapped, value: variance.regret - slide.regret}
    beside:
      - {label: regret, curves: {the talk's tuning: slide.regret, variance tuning: variance.regret}}
