# Fisher markets with known types of buyer: static and adaptive prices.
# Moving all prices trades regret for violation, so each figure shows the other metric beside it.
# The format is described in docs/studies.md, the claims in docs/fisher.md.

topic: Fisher markets and online LP
axis_labels: {n: buyers, d: units per buyer, drift: drift of tastes}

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
    seconds: 4e-4 + 1e-7 * n
    paper: {sweep: {n: {from: 2^5, to: 2^16, points: 12}}}

  fisher.marked-up:
    trial: regretlab.fisher.trial
    sweep: {n: {from: 2^5, to: 2^13, points: 9}}
    instance: {use: regretlab.fisher.FiniteTypes, horizon: $n, types: two-type}
    algorithms:
      static: {use: regretlab.fisher.StaticPrices, prices: $(1 + 1/sqrt(n)) / 2}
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

  fisher.best-static:
    trial: regretlab.fisher.claims.best_static_trial
    sweep: {n: {from: 2^7, to: 2^17, points: 11}}
    instance: {use: regretlab.fisher.claims.ExactTwoType, horizon: $n}
    seconds: 1e-3 + 1e-6 * n
    paper: {sweep: {n: {from: 2^7, to: 2^21, points: 15}}}

  fisher.ties:
    trial: regretlab.fisher.trial
    sweep: {n: {from: 2^5, to: 2^13, points: 9}}
    instance: {use: regretlab.fisher.FiniteTypes, horizon: $n, types: tied-budgets}
    algorithms: &wide-band
      adaptive: {use: regretlab.fisher.AdaptiveEquilibrium, band: 0.9}
    seeds: 600
    seconds: 5e-4 + 2e-7 * n
    paper: {sweep: {n: {from: 2^5, to: 2^16, points: 12}}}

  fisher.slope-tied-budgets:
    trial: regretlab.fisher.claims.slope_trial
    sweep: {n: [2^10, 2^11, 2^12]}
    instance: {use: regretlab.fisher.FiniteTypes, horizon: $n, types: tied-budgets}
    algorithms: *wide-band
    seeds: 800
    seconds: 1.4e-3 + 2e-7 * n
    paper: {sweep: {n: {from: 2^10, to: 2^16, points: 7}}}

  fisher.slope-split:
    extends: fisher.slope-tied-budgets
    instance: {use: regretlab.fisher.FiniteTypes, horizon: $n, types: split}

  fisher.slope-tied:
    extends: fisher.slope-tied-budgets
    instance: {use: regretlab.fisher.FiniteTypes, horizon: $n, types: tied}
    seeds: 20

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
      - label: regret
        curves: {static: static.regret, adaptive: adaptive.regret}

  fisher.static-lower-bound:
    statement: Even the best static prices have regret or violation of order √n.
    source: "Jalota and Ye, in Ye's 2023 talk: the theorem on static pricing"
    origin: talk
    note: >-
      The values are exact binomial sums on the two-type market, minimised over all prices.
      At the best prices, regret and violation are equal.
    experiment: fisher.best-static
    value: max(regret, violation)
    label: max(regret, violation)
    rate: Omega(sqrt(n))
    attained: true
    control:
      # The larger of the two in each run has a mean that is at least the larger of the means.
      statement: Adaptive prices, by an upper bound on the same quantity
      experiment: fisher.two-type
      value: max(adaptive.regret, adaptive.violation)
      over: norm
    beside:
      - label: value ÷ √n
        curves: {regret: regret / sqrt(n), violation: violation / sqrt(n)}
      - label: best price of each good
        curves: {price: price}

  fisher.adaptive-regret:
    statement: Adaptive expected-equilibrium pricing has regret of order log n.
    source: "Jalota and Ye, in Ye's 2023 talk: the theorem on Algorithm 1"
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

  fisher.adaptive-ties:
    statement: The overselling stays bounded when some buyers are indifferent between goods.
    source: "Jalota and Ye, in Ye's 2023 talk: the theorem on Algorithm 1"
    origin: talk
    note: Indifferent buyers take the bundle that the seller recommends.
    experiment: fisher.ties
    value: adaptive.violation
    over: norm
    rate: O(1)
    control: {statement: Indifferent buyers take their first good, experiment: fisher.first-of-ties}
    beside:
      - label: regret
        curves: {adaptive: adaptive.regret}

  fisher.adaptive-coefficient: &coefficient
    statement: Adaptive regret grows as κ ln n, with κ within a quarter of our formula.
    note: >-
      Three types, one of them rich and indifferent, for which κ = 0.45.
      The slope is taken from n/16 to n buyers.
    experiment: fisher.slope-tied-budgets
    value: slope / predicted_slope - 1
    label: relative error of the slope
    over: norm  # of one number, so the bound is two-sided
    at_most: 0.25
    control:
      statement: Equal budgets, where regret does not grow, against κ = 0.45
      experiment: fisher.slope-tied
      value: slope / 0.45 - 1
    beside:
      - label: slope against ln n
        curves: {adaptive: slope, κ: predicted_slope}
      - label: regret
        curves: {adaptive: regret}
      - label: violation
        over: norm
        curves: {adaptive: violation}

  fisher.adaptive-coefficient-split:
    <<: *coefficient
    statement: The formula for κ also holds when the market splits into separate groups.
    note: Four types in two groups, for which κ = 1.375. The slope is taken from n/16 to n buyers.
    experiment: fisher.slope-split
    control:
      statement: The formula with all types in one group, κ = 11/56
      value: slope / (11/56) - 1
