# Online Fisher markets. The format is described in docs/studies.md, the claims in docs/fisher.md.
# Moving all prices trades regret for violation, so each figure shows the other metric beside it.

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

  # The violation is still climbing to its limit at the smallest sizes above, as a logarithm would.
  fisher.two-type-long:
    trial: regretlab.fisher.trial
    sweep: {n: {from: 2^8, to: 2^17, points: 10}}
    instance: {use: regretlab.fisher.FiniteTypes, horizon: $n, types: two-type}
    algorithms:
      adaptive: {use: regretlab.fisher.AdaptiveEquilibrium, band: 0.9}
    seeds: 200
    seconds: 4e-4 + 2e-7 * n
    paper: {sweep: {n: {from: 2^8, to: 2^19, points: 12}}}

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

  fisher.samples:
    trial: regretlab.fisher.trial
    sweep: {n: {from: 2^8, to: 2^14, points: 7}}
    instance: {use: regretlab.fisher.Uniform, horizon: $n}
    algorithms:
      doubling: {use: regretlab.fisher.SampleResolve}
      often: {use: regretlab.fisher.SampleResolve, growth: 1.1}
      revealed: {use: regretlab.fisher.RevealedPreference}
    seeds: 40
    seconds: 5e-4 + 8e-7 * n
    paper: {sweep: {n: {from: 2^8, to: 2^17, points: 10}}}

  fisher.rounding:
    trial: regretlab.fisher.claims.whole_unit_trial
    sweep: {d: {from: 2, to: 256, points: 8}}
    let: {n: 1000}
    instance: {use: regretlab.fisher.Uniform, horizon: $n, supply: $d}
    seeds: 20
    seconds: 1e-6 * n
    paper: {let: {n: 10000}}

  fisher.fashions:
    trial: regretlab.fisher.trial
    sweep: {drift: [0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5]}
    let: {n: 4096}
    instance: {use: regretlab.fisher.Uniform, horizon: $n, drift: $drift}
    algorithms:
      static: {use: regretlab.fisher.StaticPrices, prices: $17/150}
      revealed: {use: regretlab.fisher.RevealedPreference}
      doubling: {use: regretlab.fisher.SampleResolve}
    seeds: 20
    seconds: 5e-4 + 3e-7 * n
    paper: {let: {n: 65536}}

  fisher.cobb-douglas:
    trial: regretlab.fisher.trial
    sweep: {n: {from: 2^7, to: 2^14, points: 8}}
    let: {p: 17/150}
    instance: {use: regretlab.fisher.Uniform, horizon: $n, elasticity: 1}
    algorithms:
      dear: {use: regretlab.fisher.RevealedPreference, prices: $2 * p}
      cheap: {use: regretlab.fisher.RevealedPreference, prices: $p / 2}
    seeds: 20
    seconds: 2e-4 + 1.5e-7 * n
    paper: {sweep: {n: {from: 2^7, to: 2^18, points: 12}}}

  fisher.ces:
    extends: fisher.cobb-douglas
    instance: {use: regretlab.fisher.Uniform, horizon: $n, elasticity: 3}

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
    experiment: fisher.two-type-long
    value: adaptive.violation
    over: norm
    rate: O(1)
    control: &first-of-ties
      statement: Indifferent buyers take their first good
      experiment: fisher.first-of-ties
    beside:
      - label: regret
        curves: {adaptive: adaptive.regret}

  fisher.adaptive-ties:
    statement: The overselling stays bounded when some buyers are indifferent between goods.
    source: *adaptive
    origin: talk
    note: Indifferent buyers take the bundle that the seller recommends.
    experiment: fisher.ties
    value: adaptive.violation
    over: norm
    rate: O(1)
    control: *first-of-ties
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

  fisher.revealed-both:
    statement: With a longer step, revealed-preference regret is of order √n even from low prices.
    source: *revealed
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
    source: *revealed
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

figures:
  fisher.saa:
    statement: Re-solving on the buyers so far loses little welfare, but oversells by about √n.
    source: "Ye's 2023 talk: the sample-based algorithm, for which it gives no rate"
    origin: reconstructed
    note: Plain regret is mostly noise here. Adjusted regret charges excess at the hindsight prices.
    experiment: fisher.samples
    panels:
      - label: adjusted regret
        curves:
          re-solve at each doubling: doubling.adjusted_regret
          re-solve at each 10% more: often.adjusted_regret
          revealed preference: revealed.adjusted_regret
      - label: violation
        over: norm
        curves:
          re-solve at each doubling: doubling.violation
          re-solve at each 10% more: often.violation
          revealed preference: revealed.violation
      - label: regret
        curves:
          re-solve at each doubling: doubling.regret
          re-solve at each 10% more: often.regret
          revealed preference: revealed.regret

  fisher.whole-units:
    statement: Whole units cost little if the spare ones are handed out.
    source: &open "An open direction in Ye's 2023 talk; the experiment is ours"
    note: >-
      The hindsight equilibrium is rounded, with d units of each good per buyer.
      Nothing is oversold, and the best whole-unit allocation loses no more than this.
    experiment: fisher.rounding
    panels:
      - label: welfare lost per buyer
        curves: {rounded down: rounded_down / n, spare units handed out: rounded_to_fit / n}

  fisher.drift:
    statement: When tastes drift, prices that learn from the past lose welfare or oversell.
    source: *open
    note: >-
      Each good is in fashion in turn, by a factor of up to exp(drift).
      The static prices are the equilibrium of the whole cycle, which a real seller would not know.
    experiment: fisher.fashions
    panels:
      - label: regret per buyer
        curves:
          static: static.regret / n
          revealed preference: revealed.regret / n
          re-solve at each doubling: doubling.regret / n
      - label: violation per buyer
        over: norm
        curves:
          static: static.violation / n
          revealed preference: revealed.violation / n
          re-solve at each doubling: doubling.violation / n

  fisher.concave:
    statement: With concave utilities, revealed-preference regret and violation still grow as √n.
    source: *open
    note: The CES buyers have an elasticity of substitution of 3.
    experiment: fisher.cobb-douglas
    panels:
      - title: Cobb-Douglas
        label: regret ÷ √n
        curves: &regrets
          {starting dear: dear.regret / sqrt(n), starting cheap: cheap.regret / sqrt(n)}
      - title: Cobb-Douglas
        label: violation ÷ √n
        over: norm
        curves: &violations
          {starting dear: dear.violation / sqrt(n), starting cheap: cheap.violation / sqrt(n)}
      - {title: CES, label: regret ÷ √n, experiment: fisher.ces, curves: *regrets}
      - {title: CES, label: violation ÷ √n, experiment: fisher.ces, over: norm, curves: *violations}
