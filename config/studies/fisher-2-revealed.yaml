# Fisher markets: prices from revealed preferences.
# From above the equilibrium prices regret shows, and from below violation.
# The format is described in docs/studies.md, the claims in docs/fisher.md.

topic: Fisher markets and online LP
axis_labels: {n: buyers}

experiments:
  # p is the scale of the equilibrium prices, and the step is D / sqrt(n).
  fisher.revealed:
    trial: regretlab.fisher.trial
    sweep: {n: {from: 2^7, to: 2^15, points: 9}}
    let: {p: 17/150, D: 0.003}
    instances:
      uniform: {use: regretlab.fisher.Uniform, horizon: $n}
      long-step:
        instance: {use: regretlab.fisher.Uniform, horizon: $n}
        sweep: {n: {from: 2^8, to: 2^15, points: 8}}
        let: {D: 0.01}
      random:
        instance: {use: regretlab.fisher.claims.RandomTypes, horizon: $n}
        sweep: {n: {from: 2^9, to: 2^17, points: 9}}
        let: {p: 1, D: 0.2}
      worst:
        search: {use: regretlab.fisher.TypeSpace, horizon: $n}
        maximise: dear.regret
        candidates: 16
        continuation: false
        seeds_per_candidate: 2
        sweep: {n: {from: 2^8, to: 2^14, points: 7}}
        let: {p: 0.5, D: 0.1}
    algorithms:
      dear: &dear
        {use: regretlab.fisher.RevealedPreference, guarded: false, prices: $2 * p, step: $D}
      cheap: {<<: *dear, prices: $p / 2}
      frozen_dear: {<<: *dear, step: 0}
      frozen_cheap: {<<: *dear, prices: $p / 2, step: 0}
      short_dear: {<<: *dear, step: $D * (n / 128)^(-1/6)}
      short_cheap: {<<: *dear, prices: $p / 2, step: $D * (n / 128)^(-1/6)}
    seeds: 20
    seconds: 2e-4 + 1e-7 * n
    paper: {sweep: {n: {from: 2^7, to: 2^18, points: 12}}}

  fisher.revealed-cheap:
    trial: regretlab.fisher.trial
    sweep: {n: {from: 2^6, to: 2^15, points: 10}}
    let: {p: 17/150, D: 0.003}
    instances:
      uniform: {use: regretlab.fisher.Uniform, horizon: $n}
      random:
        instance: {use: regretlab.fisher.claims.RandomTypes, horizon: $n}
        sweep: {n: {from: 2^10, to: 2^20, points: 11}}
        seeds: 30
        let: {p: 1, D: 0.2}
      worst:
        search: {use: regretlab.fisher.TypeSpace, horizon: $n}
        maximise: cheap.violation
        candidates: 16
        continuation: false
        seeds_per_candidate: 2
        sweep: {n: {from: 2^8, to: 2^14, points: 7}}
        let: {p: 0.5, D: 0.1}
    algorithms:
      cheap:
        {use: regretlab.fisher.RevealedPreference, guarded: false, prices: $p / 2, step: $D}
    seeds: 60
    seconds: 2e-4 + 1e-7 * n
    paper: {sweep: {n: {from: 2^6, to: 2^18, points: 13}}}

  fisher.unscaled:
    trial: regretlab.fisher.trial
    sweep: {n: {from: 2^8, to: 2^16, points: 9}}
    instances:
      uneven: {use: regretlab.fisher.Uniform, horizon: $n, supply: [100, 200, 400, 800, 1600]}
      random: {use: regretlab.fisher.claims.RandomTypes, horizon: $n}
    algorithms:
      default: {use: regretlab.fisher.RevealedPreference}
      frozen: {use: regretlab.fisher.RevealedPreference, step: 0}
    seeds: 20
    seconds: 2e-4 + 1e-7 * n
    paper: {sweep: {n: {from: 2^8, to: 2^19, points: 12}}}

claims:
  fisher.revealed-regret:
    statement: Revealed-preference pricing has regret of order √n.
    source: "Jalota and Ye, in Ye's 2023 talk: the theorem on Algorithm 2"
    origin: talk
    tags: [headline]
    note: >-
      Prices start high. The step sets the rate: coming down costs its inverse, and the prices'
      noise costs n times the step. On long-step the two are about equal.
    experiment: fisher.revealed
    value: dear.regret
    rate: O(sqrt(n))
    attained: true
    idle: frozen_dear
    control:
      statement: A step of order n^(−2/3)
      instances: [uniform, random]
      value: short_dear.regret
    beside:
      - label: violation
        instances: uniform
        over: norm
        curves: {starting high: dear.violation, starting low: cheap.violation}

  fisher.revealed-violation:
    statement: Revealed-preference pricing oversells by order √n.
    source: "Jalota and Ye, in Ye's 2023 talk: the theorem on Algorithm 2"
    origin: talk
    tags: [headline]
    note: >-
      Prices start low. Overselling equals their rise divided by the step, so what is tested is
      that they stay positive and bounded.
    experiment: fisher.revealed-cheap
    value: cheap.violation
    over: norm
    rate: O(sqrt(n))
    attained: true
    control:
      - statement: A step of order n^(−2/3)
        experiment: fisher.revealed
        instances: [uniform, random]
        value: short_cheap.violation
      - statement: The first prices are never updated
        experiment: fisher.revealed
        instances: [uniform, random]
        value: frozen_cheap.violation

  fisher.revealed-defaults:
    statement: Untuned and guarded, revealed-preference pricing keeps its √n rate.
    note: >-
      Adjusted regret charges overselling at the hindsight prices, so it cannot be lowered by
      overselling.
    experiment: fisher.unscaled
    value: default.adjusted_regret
    label: adjusted regret
    rate: O(sqrt(n))
    idle: frozen
