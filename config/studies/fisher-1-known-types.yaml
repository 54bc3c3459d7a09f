# Fisher markets with known types of buyer: static and adaptive prices.
# Moving all prices trades regret for violation, so a seller must pass the claims on both.
# The format is described in docs/studies.md, the claims in docs/fisher.md.

topic: Fisher markets and online LP
axis_labels: {n: buyers}

experiments:
  fisher.two-type:
    trial: regretlab.fisher.trial
    sweep: {n: {from: 2^3, to: 2^12, points: 10}}
    instances:
      two-type: {use: regretlab.fisher.FiniteTypes, horizon: $n, types: two-type}
      lopsided:
        use: regretlab.fisher.FiniteTypes
        horizon: $n
        types: {utilities: [[1, 0], [0, 1]], budgets: [1, 3], probabilities: [0.8, 0.2]}
    algorithms:
      static: {use: regretlab.fisher.ExpectedEquilibrium}
      adaptive: {use: regretlab.fisher.AdaptiveEquilibrium, band: 0.9}
    seeds: 500
    seconds: 6e-4 + 1e-7 * n
    paper: {sweep: {n: {from: 2^3, to: 2^16, points: 14}}}

  fisher.best-static:
    trial: regretlab.fisher.claims.best_static_trial
    sweep: {n: {from: 2^7, to: 2^17, points: 11}}
    instances:
      two-type: {use: regretlab.fisher.claims.ExactTwoType, horizon: $n}
      lopsided:
        {use: regretlab.fisher.claims.ExactTwoType, horizon: $n, chance: 0.8, budgets: [1, 3]}
    seconds: 0.02 + 2e-7 * n
    paper: {sweep: {n: {from: 2^7, to: 2^21, points: 15}}}

  fisher.known-types:
    trial: regretlab.fisher.trial
    sweep: {n: {from: 2^5, to: 2^13, points: 9}}
    instances:
      two-type: {use: regretlab.fisher.FiniteTypes, horizon: $n, types: two-type}
      random:
        instance: {use: regretlab.fisher.claims.RandomTypes, horizon: $n}
        sweep: {n: {from: 2^5, to: 2^15, points: 11}}
        seeds: 300
      worst:
        search: {use: regretlab.fisher.TypeSpace, horizon: $n}
        maximise: adaptive.regret
        candidates: 16
        continuation: false
        seeds: 200
    algorithms:
      # A narrower band is left earlier, and the rate then needs more buyers to show.
      adaptive: {use: regretlab.fisher.AdaptiveEquilibrium, band: 0.9}
      frozen: {use: regretlab.fisher.StaticPrices, prices: 3}
    seeds: 400
    seconds: 4e-4 + 1.5e-7 * n
    paper: {sweep: {n: {from: 2^5, to: 2^16, points: 12}}}

  fisher.marked-up:
    trial: regretlab.fisher.trial
    sweep: {n: {from: 2^5, to: 2^13, points: 9}}
    instances:
      two-type: {use: regretlab.fisher.FiniteTypes, horizon: $n, types: two-type}
      random: {use: regretlab.fisher.claims.RandomTypes, horizon: $n}
    algorithms:
      static: {use: regretlab.fisher.ExpectedEquilibrium, markup: $1 / sqrt(n)}
      expected: {use: regretlab.fisher.ExpectedEquilibrium}
    seeds: 80
    seconds: 5e-4 + 4e-8 * n
    paper: {sweep: {n: {from: 2^5, to: 2^16, points: 12}}}

  # The violation climbs to its limit as a logarithm would, so it needs a wide range of sizes.
  fisher.overselling:
    trial: regretlab.fisher.trial
    sweep: {n: {from: 2^3, to: 2^15, points: 13}}
    instances:
      two-type: {use: regretlab.fisher.FiniteTypes, horizon: $n, types: two-type}
      random:
        instance: {use: regretlab.fisher.claims.RandomTypes, horizon: $n}
        sweep: {n: {from: 2^4, to: 2^15, points: 12}}
      worst:
        search: {use: regretlab.fisher.TypeSpace, horizon: $n}
        maximise: adaptive.violation
        candidates: 16
        continuation: false
        sweep: {n: {from: 2^4, to: 2^15, points: 12}}
    algorithms:
      adaptive: {use: regretlab.fisher.AdaptiveEquilibrium}
    seeds: 150
    seconds: 5e-4 + 1.5e-7 * n
    paper: {sweep: {n: {from: 2^3, to: 2^19, points: 17}}}

  fisher.first-of-ties:
    trial: regretlab.fisher.trial
    sweep: {n: {from: 2^5, to: 2^13, points: 9}}
    instances:
      five-goods:
        {use: regretlab.fisher.claims.RandomTypes, horizon: $n, goods: 5, follow_advice: false}
      split: {use: regretlab.fisher.FiniteTypes, horizon: $n, types: split, follow_advice: false}
      random: {use: regretlab.fisher.claims.RandomTypes, horizon: $n, follow_advice: false}
    algorithms:
      adaptive: {use: regretlab.fisher.AdaptiveEquilibrium}
    seeds: 60
    seconds: 5e-4 + 2e-7 * n
    paper: {sweep: {n: {from: 2^5, to: 2^16, points: 12}}}

  fisher.rare-type:
    trial: regretlab.fisher.trial
    sweep: {n: {from: 2^4, to: 2^12, points: 5}}
    instances:
      chance-1-in-n:
        use: regretlab.fisher.FiniteTypes
        horizon: $n
        types: {utilities: [[1, 0], [0, 1]], budgets: [1, 1], probabilities: [$1 - 1/n, $1/n]}
      chance-1-in-16:
        use: regretlab.fisher.FiniteTypes
        horizon: $n
        types: {utilities: [[1, 0], [0, 1]], budgets: [1, 1], probabilities: [$15/16, $1/16]}
    algorithms:
      adaptive: {use: regretlab.fisher.AdaptiveEquilibrium}
    seeds: 100
    seconds: 5e-4 + 1e-7 * n
    paper: {sweep: {n: {from: 2^4, to: 2^16, points: 7}}}

  fisher.slopes:
    trial: regretlab.fisher.claims.slope_trial
    sweep: {n: [2^10, 2^11, 2^12]}
    instances:
      tied-budgets: {use: regretlab.fisher.FiniteTypes, horizon: $n, types: tied-budgets}
      split: {use: regretlab.fisher.FiniteTypes, horizon: $n, types: split}
    algorithms:
      adaptive: {use: regretlab.fisher.AdaptiveEquilibrium, band: 0.9}
    seeds: 800
    seconds: 1.4e-3 + 2e-7 * n
    paper: {sweep: {n: {from: 2^10, to: 2^16, points: 7}}}

claims:
  fisher.static-violation:
    statement: Posting the expected equilibrium prices oversells by order √n.
    source: "Jalota and Ye, in Ye's 2023 talk: the two-type example"
    origin: talk
    note: Its regret tends to a negative constant, so it is only the violation that grows.
    experiment: fisher.two-type
    value: static.violation
    over: norm
    rate: Omega(sqrt(n))
    attained: true
    control:
      statement: Adaptive prices on the same buyers
      value: adaptive.violation

  fisher.static-lower-bound:
    statement: Even the best static prices have regret or violation of order √n.
    source: "Jalota and Ye, in Ye's 2023 talk: the theorem on static pricing"
    origin: talk
    note: >-
      The values are exact binomial sums, minimised over all prices.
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

  fisher.adaptive-regret:
    statement: Adaptive expected-equilibrium pricing has regret of order log n.
    source: "Jalota and Ye, in Ye's 2023 talk: the theorem on Algorithm 1"
    origin: talk
    tags: [headline]
    note: >-
      Fixed prices that are low enough pass this claim too, by overselling, and fail
      fisher.adaptive-violation. So the learner that does nothing posts high ones.
    experiment: fisher.known-types
    value: adaptive.regret
    rate: O(log(n))
    attained: true
    idle: frozen
    control:
      statement: Expected equilibrium prices raised by a share 1/√n
      experiment: fisher.marked-up
      value: static.regret

  fisher.adaptive-violation:
    statement: Adaptive prices oversell by a bounded amount, if indifferent buyers take advice.
    source: "Jalota and Ye, in Ye's 2023 talk: the theorem on Algorithm 1"
    origin: talk
    tags: [headline]
    note: >-
      A buyer with several best bundles takes the one that the seller recommends. Without that the
      bound fails, as fisher.adaptive-any-bundle shows. No type is rare.
    experiment: fisher.overselling
    value: adaptive.violation
    over: norm
    rate: O(1)
    control:
      statement: The expected equilibrium prices, never updated
      experiment: fisher.marked-up
      value: expected.violation

  fisher.adaptive-any-bundle:
    statement: Adaptive prices oversell by a bounded amount, whichever best bundle a buyer takes.
    source: "Jalota and Ye, in Ye's 2023 talk: the theorem on Algorithm 1, as the slide words it"
    origin: talk
    finding: >-
      Overselling can be linear if indifferent buyers take their first best good. It is the slide's
      wording that fails: "purchases optimal bundle" must mean the bundle in the seller's own
      equilibrium, and then the theorem stands.
    note: >-
      At equilibrium prices some type is usually indifferent. If it always takes the same good, the
      stock can drift out of the band, and the prices then stop adapting. On random the prices make
      up for most of it, and overselling grows slowly.
    experiment: fisher.first-of-ties
    value: adaptive.violation
    over: norm
    rate: O(1)

  fisher.adaptive-coefficient:
    statement: Adaptive regret grows as κ ln n, with κ within a quarter of our formula.
    note: >-
      κ is 0.45 with one rich and indifferent type, and 1.375 where four types form two groups.
      The slope is taken from n/16 to n buyers.
    experiment: fisher.slopes
    value: slope / predicted_slope - 1
    label: relative error of the slope
    over: norm  # of one number, so the bound is two-sided
    at_most: 0.25
    control:
      statement: The formula with all types in one group, κ = 11/56
      instances: [split]
      value: slope / (11/56) - 1

figures:
  fisher.adaptive-rare-type:
    statement: The bound on overselling is not uniform over markets.
    source: A remark of ours. The theorem on Algorithm 1 lets its constant depend on the market.
    note: >-
      One type alone wants the second good. If its chance is 1/n, one such buyer takes the whole
      stock, and the violation is linear in n.
    experiment: fisher.rare-type
    panels:
      - {label: violation, over: norm, y_scale: log, curves: {adaptive: adaptive.violation}}
