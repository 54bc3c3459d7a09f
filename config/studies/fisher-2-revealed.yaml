# Fisher markets: prices from revealed preferences.
# Moving all prices trades regret for violation, so each figure shows the other metric beside it.
# The format is described in docs/studies.md, the claims in docs/fisher.md.

topic: Fisher markets and online LP
axis_labels: {n: buyers, d: units per buyer, drift: drift of tastes}

experiments:
  # From above the equilibrium prices only regret shows, and from below only violation.
  fisher.revealed:
    trial: regretlab.fisher.trial
    sweep: {n: {from: 2^7, to: 2^15, points: 9}}
    let: {p: 17/150}
    instance: {use: regretlab.fisher.Uniform, horizon: $n}
    algorithms:
      dear: &unguarded
        {use: regretlab.fisher.RevealedPreference, guarded: false, prices: $2 * p, step: 0.003}
      cheap: {<<: *unguarded, prices: $p / 2}
      frozen_dear: {<<: *unguarded, step: 0}
      frozen_cheap: {<<: *unguarded, prices: $p / 2, step: 0}
    seeds: 40
    seconds: 2e-4 + 1e-7 * n
    paper: {sweep: {n: {from: 2^7, to: 2^18, points: 12}}}

  fisher.long-step:
    trial: regretlab.fisher.trial
    sweep: {n: {from: 2^8, to: 2^16, points: 9}}
    let: {p: 17/150}
    instance: {use: regretlab.fisher.Uniform, horizon: $n}
    algorithms:
      cheap: {<<: *unguarded, prices: $p / 2, step: 0.01}
    seeds: 60
    seconds: 2e-4 + 1e-7 * n
    paper: {sweep: {n: {from: 2^8, to: 2^19, points: 12}}}

  fisher.unscaled:
    trial: regretlab.fisher.trial
    sweep: {n: {from: 2^8, to: 2^16, points: 9}}
    instance: {use: regretlab.fisher.Uniform, horizon: $n, supply: [100, 200, 400, 800, 1600]}
    algorithms:
      default: {use: regretlab.fisher.RevealedPreference}
      frozen: {use: regretlab.fisher.RevealedPreference, step: 0}
    seeds: 30
    seconds: 2e-4 + 1e-7 * n
    paper: {sweep: {n: {from: 2^8, to: 2^19, points: 12}}}

claims:
  fisher.revealed-regret:
    statement: Revealed-preference pricing has regret of order √n.
    source: "Jalota and Ye, in Ye's 2023 talk: the theorem on Algorithm 2"
    origin: talk
    tags: [headline]
    note: Prices start at twice the expected equilibrium, so nothing is oversold.
    experiment: fisher.revealed
    value: dear.regret
    rate: O(sqrt(n))
    attained: true
    control:
      statement: The first prices are never updated
      value: frozen_dear.regret
    beside:
      - label: violation
        over: norm
        curves: {starting dear: dear.violation, starting cheap: cheap.violation}

  fisher.revealed-violation:
    statement: Revealed-preference pricing oversells by order √n.
    source: "Jalota and Ye, in Ye's 2023 talk: the theorem on Algorithm 2"
    origin: talk
    tags: [headline]
    note: Prices start at half the expected equilibrium, so regret is negative.
    experiment: fisher.revealed
    value: cheap.violation
    over: norm
    rate: O(sqrt(n))
    attained: true
    control:
      statement: The first prices are never updated
      value: frozen_cheap.violation
    beside:
      - label: regret
        curves: {starting dear: dear.regret, starting cheap: cheap.regret}

  fisher.revealed-both:
    statement: With a longer step, revealed-preference regret is of order √n even from low prices.
    source: "Jalota and Ye, in Ye's 2023 talk: the theorem on Algorithm 2"
    origin: talk
    note: The same runs oversell by order √n, so here both bounds are attained at once.
    experiment: fisher.long-step
    value: cheap.regret
    rate: O(sqrt(n))
    attained: true
    control:
      statement: Prices that start high and are never updated
      experiment: fisher.revealed
      value: frozen_dear.regret
    beside:
      - label: violation
        over: norm
        curves: {longer step: cheap.violation}

  fisher.revealed-both-violation:
    statement: With a longer step, revealed-preference pricing still oversells by order √n.
    source: "Jalota and Ye, in Ye's 2023 talk: the theorem on Algorithm 2"
    origin: talk
    note: These are the runs of fisher.revealed-both.
    experiment: fisher.long-step
    value: cheap.violation
    over: norm
    rate: O(sqrt(n))
    attained: true
    control:
      statement: The first prices are never updated
      experiment: fisher.revealed
      value: frozen_cheap.violation
    beside:
      - label: regret
        curves: {longer step: cheap.regret}

  fisher.revealed-defaults:
    statement: Untuned and guarded, revealed-preference pricing keeps its √n rate.
    note: >-
      Supplies differ sixteenfold. Adjusted regret charges overselling at the hindsight prices,
      so it cannot be lowered by overselling.
    experiment: fisher.unscaled
    value: default.adjusted_regret
    label: adjusted regret
    rate: O(sqrt(n))
    control:
      statement: The first prices are never updated
      value: frozen.adjusted_regret
    beside:
      - label: regret
        curves: {defaults: default.regret}
      - label: violation
        over: norm
        curves: {defaults: default.violation, never updated: frozen.violation}
