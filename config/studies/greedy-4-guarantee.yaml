# Greedy algorithms made online: one stage's learner, what the guarantee needs, and baselines.
# Where regret is noisy, a claim adds `luck`, which has mean 0 and cancels the noise of the draws.
# The format is described in docs/studies.md, the claims in docs/greedy.md.

topic: Greedy algorithms made online
axis_labels: {T: horizon}

experiments:
  greedy.alternating:
    trial: regretlab.greedy.trial
    sweep: {T: {from: 2^8, to: 2^16, points: 9}}
    instance: {use: regretlab.greedy.claims.alternating, horizon: $T}
    algorithms:
      hedge: {use: regretlab.greedy.OnlineGreedy}
      leader: {use: regretlab.greedy.OnlineGreedy, rule: leader}
      projection: {use: regretlab.greedy.OnlineGreedy, rule: projection}
    seeds: 10
    seconds: 1e-7 * T
    paper: {sweep: {T: {from: 2^8, to: 2^20, points: 13}}}

  greedy.coin-items:
    trial: regretlab.greedy.trial
    sweep: {n: {from: 4, to: 256, points: 7}}
    let: {T: 2^12}
    instances:
      fair-coins: {use: regretlab.greedy.claims.needle, horizon: $T, items: $n}
      better-coin: {use: regretlab.greedy.claims.needle, horizon: $T, items: $n, gap: 0.25}
      ladder: {use: regretlab.greedy.ladder, horizon: $T, items: $n, slots: 1}
    algorithms:
      hedge: {use: regretlab.greedy.OnlineGreedy}
      uniform: {use: regretlab.greedy.OnlineGreedy, step: 0}
    seeds: 10
    seconds: 1.2e-8 * T * n
    paper: {let: {T: 2^16}}

  greedy.twins:
    trial: regretlab.greedy.trial
    sweep: {T: {from: 2^8, to: 2^16, points: 9}}
    instance: {use: regretlab.greedy.claims.twins, horizon: $T}
    algorithms: {hedge: {use: regretlab.greedy.OnlineGreedy}}
    seeds: 120
    seconds: 4e-7 * T
    paper: {sweep: {T: {from: 2^8, to: 2^20, points: 13}}}

  greedy.rows:
    trial: regretlab.greedy.trial
    sweep: {T: {from: 2^8, to: 2^16, points: 5}}
    instance: {use: regretlab.greedy.claims.rows, horizon: $T}
    algorithms: {hedge: {use: regretlab.greedy.OnlineGreedy}}
    seeds: 3
    seconds: 2e-6 * T
    paper: {sweep: {T: {from: 2^8, to: 2^20, points: 13}}}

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
    trial: regretlab.greedy.bandit_trial
    sweep: {T: {from: 2^10, to: 2^18, points: 9}}
    let: {n: 16, k: 2}
    instance: {use: regretlab.greedy.ladder, horizon: $T, items: $n, slots: $k}
    algorithms:
      slide: {use: regretlab.greedy.BanditGreedy, tuning: slide}
      variance: {use: regretlab.greedy.BanditGreedy, tuning: variance}
      streeter_golovin: {use: regretlab.greedy.StreeterGolovin}
    seeds: 10
    seconds: 8e-8 * T
    paper: {sweep: {T: {from: 2^10, to: 2^22, points: 13}}}

  greedy.set-baselines:
    trial: regretlab.greedy.trial
    sweep: {T: {from: 2^6, to: 2^14, points: 9}}
    let: {n: 4}
    instance: {use: regretlab.greedy.modular, horizon: $T, elements: $n}
    algorithms:
      hedge: {use: regretlab.greedy.OnlineGreedy}
      balancer: {use: regretlab.greedy.Balancer}
    seeds: 10
    seconds: 5e-7 * T
    paper: {sweep: {T: {from: 2^8, to: 2^20, points: 13}}}

claims:
  greedy.blackwell-dimension:
    statement: A stage with n choices has an error of at most √(T log(n) / 2) in every run.
    source: "Niazadeh et al., approachability: g(T) = O(D √(log(d) / T))"
    origin: talk
    note: The constant is Hedge's.
    axis_labels: {n: choices}
    experiment: greedy.coin-items
    value: hedge.stage_error / sqrt(T * log(n))
    label: error ÷ √(T log n)
    over: every
    at_most: sqrt(1/2)
    idle: uniform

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
    source: Niazadeh et al., extended robustness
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
    source: Niazadeh et al., extended robustness
    origin: reconstructed
    note: The example, matching two symbols, is ours. Offline it is exact.
    experiment: greedy.matching
    value: regret
    rate: Theta(T)
    control: {statement: "Its stage error, which stays small", value: stage_error}

figures:
  greedy.baselines:
    statement: The transformation beside earlier and naive algorithms.
    note: >-
      Roughgarden and Wang's balancer earns more on this easy objective, because the bi-greedy
      response always keeps 1/4 on each end. Both guarantee half of the optimum. Streeter and
      Golovin's algorithm explores at about the rate of the variance tuning, and does
      about as well.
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
