# Online Fisher markets. The format is described in docs/studies.md, the claims in docs/fisher.md.
# Moving all prices trades regret for violation, so each figure shows the other metric beside it.

experiments:
  fisher.two-type:
    trial: regretlab.fisher.trial
    sweep: {n: {from: 2^5, to: 2^13, points: 9}}
    instance: {use: regretlab.fisher.FiniteTypes, horizon: $n, types: two-type}
    algorithms:
      static: {use: regretlab.fisher.StaticPrices, prices: 0.5}
      # In a narrower band the violation is still climbing to its limit at these sizes.
      adaptive: {use: regretlab.fisher.AdaptiveEquilibrium, band: 0.9}
    seeds: 2000
    seconds: 3e-4 + 1e-7 * n
    paper: {sweep: {n: {from: 2^5, to: 2^16, points: 12}}}

  fisher.marked-up:
    trial: regretlab.fisher.trial
    sweep: {n: {from: 2^5, to: 2^13, points: 9}}
    instance: {use: regretlab.fisher.FiniteTypes, horizon: $n, types: two-type}
    algorithms:
      static: {use: regretlab.fisher.StaticPrices, prices: 0.5, markup: $1 / sqrt(n)}
    seeds: 50
    seconds: 2e-4 + 4e-8 * n
    paper: {sweep: {n: {from: 2^5, to: 2^16, points: 12}}}

  fisher.first-of-ties:
    trial: regretlab.fisher.trial
    sweep: {n: {from: 2^5, to: 2^13, points: 9}}
    instance: {use: regretlab.fisher.FiniteTypes, horizon: $n, types: split, follow_advice: false}
    algorithms:
      adaptive: {use: regretlab.fisher.AdaptiveEquilibrium}
    seeds: 20
    seconds: 5e-4 + 2e-7 * n
    paper: {sweep: {n: {from: 2^5, to: 2^16, points: 12}}}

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

claims:
  fisher.static-violation:
    statement: Posting the expected equilibrium prices oversells by order √n.
    source: "Jalota and Ye, in Ye's 2023 talk: the two-type example"
    origin: talk
    tags: [headline]
    note: Its regret tends to −½, so it is only the violation that grows.
    experiment: fisher.two-type
    value: static.violation
    over: norm
    rate: Omega(sqrt(n))
    attained: true
    control:
      statement: Adaptive prices on the same buyers
      value: adaptive.violation
    beside:
      - &two-type-regret
        label: regret
        curves: {static: static.regret, adaptive: adaptive.regret}

  fisher.adaptive-regret:
    statement: Adaptive expected-equilibrium pricing has regret of order log n.
    source: &adaptive "Jalota and Ye, in Ye's 2023 talk: the theorem on Algorithm 1"
    origin: talk
    tags: [headline]
    experiment: fisher.two-type
    value: adaptive.regret
    rate: O(log(n))
    attained: true
    control:
      statement: Static prices raised by 1/√n
      experiment: fisher.marked-up
      value: static.regret
    beside:
      - label: violation
        over: norm
        curves: {static: static.violation, adaptive: adaptive.violation}

  fisher.adaptive-violation:
    statement: Adaptive expected-equilibrium pricing oversells by a bounded amount.
    source: *adaptive
    origin: talk
    tags: [headline]
    note: A buyer who is indifferent between goods must take the bundle that the seller recommends.
    experiment: fisher.two-type
    value: adaptive.violation
    over: norm
    rate: O(1)
    control: &first-of-ties
      statement: Indifferent buyers take their first good
      experiment: fisher.first-of-ties
    beside: [*two-type-regret]

  fisher.revealed-regret:
    statement: Revealed-preference pricing has regret of order √n.
    source: &revealed "Jalota and Ye, in Ye's 2023 talk: the theorem on Algorithm 2"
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
    source: *revealed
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
