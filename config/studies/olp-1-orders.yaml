# Online linear programming.
# Static prices are the minimisers of d.p + E(r - a.p)^+, by quadrature.
# The format is described in docs/studies.md, the claims in docs/olp.md.

topic: Fisher markets and online LP
axis_labels: {n: orders, B: stock, m: resources, T: horizon}

experiments:
  olp.three-value:
    trial: regretlab.olp.claims.best_online_trial
    sweep: {B: {from: 2^4, to: 2^14, points: 11}}
    instances:
      half-served: {use: regretlab.olp.claims.ThreeValue, stock: $B}
      scarce:
        instance: {use: regretlab.olp.claims.ThreeValue, stock: $B, demand: 8}
        sweep: {B: {from: 2^4, to: 2^13, points: 10}}
    seconds: 1e-3 + 2e-9 * B^2
    paper: {sweep: {B: {from: 2^4, to: 2^17, points: 14}}}

  olp.three-value-fixed:
    extends: olp.three-value
    instance: {use: regretlab.olp.claims.ThreeValue, stock: $B, middle: 0.25}

  olp.hypercube:
    trial: regretlab.olp.trial
    sweep: {z: [1, 2, 3, 4]}
    let: {B: 192, m: 2^z}
    instance: {use: regretlab.olp.claims.Hypercube, bits: $z, stock: $B}
    algorithms:
      rounding: {use: regretlab.olp.PrimalRounding}
      history: {use: regretlab.olp.ActionHistory}
    seeds: 60
    seconds: 4e-3 * z
    paper: {sweep: {z: [1, 2, 3, 4, 6]}}

  olp.shuffled-list:
    trial: regretlab.olp.trial
    sweep: {B: {from: 2^4, to: 2^12, points: 9}}
    let: {n: 8 * B, m: 4}
    instances:
      packing: {use: regretlab.olp.claims.PackingList, horizon: $n, resources: $m}
      bundles: {use: regretlab.olp.claims.Bundles, horizon: $n, resources: $m}
    algorithms:
      dynamic: {use: regretlab.olp.DynamicLearning, epsilon: $1 / sqrt(B)}
      fixed: {use: regretlab.olp.DynamicLearning, epsilon: 0.1}
      once: {use: regretlab.olp.DynamicLearning, epsilon: $B^(-1/3), once: true}
      free: {use: regretlab.olp.StaticPrices, prices: 0}
    seeds: 50
    seconds: 5e-4 + 3e-7 * n
    paper: {sweep: {B: {from: 2^4, to: 2^15, points: 12}}}

  olp.sorted-list:
    trial: regretlab.olp.trial
    sweep: {B: {from: 2^4, to: 2^12, points: 9}}
    let: {n: 8 * B, m: 4}
    instance: {use: regretlab.olp.claims.PackingList, horizon: $n, resources: $m, worst_first: true}
    algorithms:
      dynamic: {use: regretlab.olp.DynamicLearning, epsilon: $1 / sqrt(B)}
    seconds: 5e-4 + 3e-7 * n
    paper: {sweep: {B: {from: 2^4, to: 2^15, points: 12}}}

  olp.small-stock:
    trial: regretlab.olp.trial
    sweep: {B: {from: 2^1, to: 2^9, points: 9}}
    let: {n: 8 * B, m: 4}
    instance: {use: regretlab.olp.Packing, horizon: $n, resources: $m}
    algorithms:
      rounding: {use: regretlab.olp.PrimalRounding}
      free: {use: regretlab.olp.StaticPrices, prices: 0}
    seeds: 100
    seconds: 4e-4 + 2e-6 * n
    paper: {sweep: {B: {from: 2^1, to: 2^11, points: 11}}}

  olp.small-stocks:
    extends: olp.small-stock
    instances:
      packing: {use: regretlab.olp.Packing, horizon: $n, resources: $m}
      bundles: {use: regretlab.olp.claims.Bundles, horizon: $n, resources: $m}

  olp.secretary:
    trial: regretlab.olp.trial
    sweep: {n: {from: 2^3, to: 2^11, points: 9}}
    let: {price: 0.5}
    instances:
      secretary: {use: regretlab.olp.Secretary, horizon: $n}
      packing:
        instance: {use: regretlab.olp.Packing, horizon: $n}
        sweep: {n: {from: 2^5, to: 2^12, points: 8}}
        let: {price: 0.350478}
        seeds: 150
    algorithms:
      history: {use: regretlab.olp.ActionHistory}
      static: {use: regretlab.olp.StaticPrices, prices: $price}
      geometric: {use: regretlab.olp.Geometric}
      free: {use: regretlab.olp.StaticPrices, prices: 0}
    seeds: 500
    seconds: 4e-4 + 2e-6 * n
    paper: {sweep: {n: {from: 2^3, to: 2^14, points: 12}}}

  olp.static-prices:
    trial: regretlab.olp.trial
    sweep: {n: {from: 2^3, to: 2^14, points: 12}}
    let: {price: 0.5}
    instances:
      secretary: {use: regretlab.olp.Secretary, horizon: $n}
      packing:
        instance: {use: regretlab.olp.Packing, horizon: $n}
        sweep: {n: {from: 2^3, to: 2^16, points: 14}}
        let: {price: 0.350478}
        seeds: 300
    algorithms:
      static: {use: regretlab.olp.StaticPrices, prices: $price}
      geometric: {use: regretlab.olp.Geometric}
      free: {use: regretlab.olp.StaticPrices, prices: 0}
    seeds: 700
    seconds: 3e-4 + 1e-7 * n
    paper: {sweep: {n: {from: 2^3, to: 2^17, points: 15}}}

  olp.two-value:
    trial: regretlab.olp.trial
    sweep: {n: {from: 2^4, to: 2^12, points: 9}}
    instance: {use: regretlab.olp.claims.ThreeValue, stock: $n / 2, middle: 0}
    algorithms:
      history: {use: regretlab.olp.ActionHistory}
    seeds: 50
    seconds: 4e-4 + 1e-5 * n
    paper: {sweep: {n: {from: 2^4, to: 2^14, points: 11}}}

  olp.long-packing:
    trial: regretlab.olp.trial
    sweep: {n: {from: 2^3, to: 2^17, points: 15}}
    let: {m: 4}
    instance: {use: regretlab.olp.Packing, horizon: $n, resources: $m}
    algorithms:
      static: {use: regretlab.olp.StaticPrices, prices: 0.350478}
      geometric: {use: regretlab.olp.Geometric}
      hard: {use: regretlab.olp.Subgradient, step: 1}
      soft: {use: regretlab.olp.Subgradient, step: 1, may_oversell: true}
      default: {use: regretlab.olp.Subgradient}
      free: {use: regretlab.olp.StaticPrices, prices: 0}
      frozen_soft: {use: regretlab.olp.Subgradient, step: 0, may_oversell: true}
    seeds: 200
    seconds: 3e-4 + 1e-7 * n
    paper: {sweep: {n: {from: 2^3, to: 2^19, points: 17}}}

  olp.untuned:
    trial: regretlab.olp.trial
    sweep: {n: {from: 2^4, to: 2^15, points: 12}}
    instance: {use: regretlab.olp.Packing, horizon: $n}
    algorithms:
      default: {use: regretlab.olp.Subgradient}
      free: {use: regretlab.olp.StaticPrices, prices: 0}
    seeds: 150
    seconds: 3e-4 + 1e-7 * n
    paper: {sweep: {n: {from: 2^4, to: 2^18, points: 15}}}

  olp.buy-and-sell:
    trial: regretlab.olp.trial
    sweep: {n: {from: 2^6, to: 2^12, points: 7}}
    instance: {use: regretlab.olp.BuyAndSell, horizon: $n}
    algorithms:
      history: {use: regretlab.olp.ActionHistory}
      geometric: {use: regretlab.olp.Geometric}
      default: {use: regretlab.olp.Subgradient}
    seeds: 20
    seconds: 4e-4 + 6e-6 * n
    paper: {sweep: {n: {from: 2^6, to: 2^14, points: 9}}}

  olp.all-tied:
    extends: olp.buy-and-sell
    instance: {use: regretlab.olp.AllTied, horizon: $n}

  olp.coupon-budget:
    trial: regretlab.olp.trial
    sweep: {n: {from: 2^6, to: 2^14, points: 9}}
    instance: {use: regretlab.olp.Coupons, horizon: $n}
    algorithms:
      adaptive: {use: regretlab.olp.ActionHistory, growth: 2}
      static: {use: regretlab.olp.StaticPrices, prices: 0.788637}
    seeds: 30
    seconds: 4e-4 + 2e-6 * n
    paper: {sweep: {n: {from: 2^6, to: 2^16, points: 11}}}

  olp.parcels:
    trial: regretlab.olp.trial
    sweep: {n: {from: 2^8, to: 2^16, points: 9}}
    instance: {use: regretlab.olp.Couriers, horizon: $n}
    algorithms:
      hard: {use: regretlab.olp.Subgradient, step: 1}
      free: {use: regretlab.olp.StaticPrices, prices: 0}
    seeds: 20
    seconds: 3e-4 + 2e-7 * n
    paper: {sweep: {n: {from: 2^8, to: 2^18, points: 11}}}

claims:
  olp.lower-bound:
    statement: Even the best online policy loses a share of order 1/√B of the optimum.
    source: "Agrawal, Wang and Ye, in Ye's 2023 talk: the impossibility result"
    origin: reconstructed
    note: >-
      The values are exact, by dynamic programming on one-resource instances of ours.
      The theorem's factor √(log m) is not tested.
    experiment: olp.three-value
    value: regret_ratio
    label: regret ratio
    rate: Omega(1 / sqrt(B))
    attained: true
    control:
      statement: A quarter of the orders have the middle value, whatever B is
      experiment: olp.three-value-fixed

  olp.dynamic-learning:
    statement: In random order, dynamic learning loses a share of order √(m log n / B).
    source: "Agrawal, Wang and Ye, in Ye's 2023 talk: the possibility result"
    origin: talk
    note: >-
      m = 4 and n = 8B, so the factor in m is not tested. The packing orders are one list for each
      size, and the bundles are independent.
    experiment: olp.shuffled-list
    value: dynamic.regret_ratio
    label: regret ratio
    rate: O(sqrt(m * log(n) / B))
    idle: free
    control:
      - {statement: ε stays at 0.1, value: fixed.regret_ratio}
      - {statement: The worst packing orders come first, experiment: olp.sorted-list}
    beside:
      - label: regret ratio
        instances: packing
        curves: {dynamic learning: dynamic.regret_ratio, one-time learning: once.regret_ratio}

  olp.primal-rounding:
    statement: Rounding the primal solution loses a share of order √(log mn / B).
    source: "Kesselheim and others, in Ye's 2023 talk: the possibility result"
    origin: reconstructed
    note: Independent orders with m = 4 and n = 8B. The logarithm is too slow to be confirmed.
    experiment: olp.small-stocks
    value: rounding.regret_ratio
    label: regret ratio
    rate: O(sqrt(log(m * n) / B))
    idle: free

  olp.action-history:
    statement: With continuous rewards, re-solving for the stock left loses O(log n · log log n).
    source: "Li and Ye, cited in Ye's 2023 talk"
    origin: cited
    note: Simulation cannot tell this rate from log n.
    experiment: olp.secretary
    value: history.regret
    rate: O(log(n) * log(log(n)))
    idle: free
    control:
      - {statement: The best static prices, value: static.regret}
      - {statement: "Prices learnt at each doubling, blind to the stock", value: geometric.regret}

  olp.action-history-degenerate:
    statement: On any independent orders, re-solving for the stock left loses O(log n · log log n).
    source: Li and Ye's rate, without their assumptions
    finding: >-
      Regret is of order √n if half the orders are worth 3, the others 1, and the stock suffices for
      half. Neither the talk nor the theorem fails, since the theorem excludes such a degenerate
      market. What fails is our wider wording of it.
    note: The price keeps jumping between the two rewards, so poor orders are taken too early.
    experiment: olp.two-value
    value: history.regret
    rate: O(log(n) * log(log(n)))

  olp.static:
    statement: With continuous rewards, the best static prices have regret of order √n.
    source: "Li and Ye, cited in Ye's 2023 talk"
    origin: cited
    experiment: olp.static-prices
    value: static.regret
    rate: O(sqrt(n))
    attained: true
    idle: free

  olp.geometric:
    statement: With continuous rewards, prices learnt at each doubling have regret of order √n.
    source: "Li and Ye, cited in Ye's 2023 talk"
    origin: cited
    experiment: olp.static-prices
    value: geometric.regret
    rate: O(sqrt(n))
    idle: free

  olp.subgradient:
    statement: Subgradient prices that never oversell have regret of order m√n.
    source: "Li, Sun and Ye, cited in Ye's 2023 talk"
    origin: cited
    note: The step is 1/√n and m = 4. The factor m is not tested.
    experiment: olp.long-packing
    value: hard.regret
    rate: O(m * sqrt(n))
    idle: free

  olp.subgradient-violation:
    statement: Subgradient prices that ignore the stock oversell by order m√n.
    source: "Li, Sun and Ye, cited in Ye's 2023 talk"
    origin: cited
    note: >-
      Overselling is at most the last price divided by the step, so what is tested is that prices
      stay bounded. They start at zero, and regret is negative.
    experiment: olp.long-packing
    value: soft.violation
    rate: O(m * sqrt(n))
    idle: frozen_soft

  olp.subgradient-defaults:
    statement: With steps that it takes from the data, the subgradient policy keeps its √n rate.
    experiment: olp.untuned
    value: default.regret
    rate: O(sqrt(n))
    idle: free

  olp.couriers:
    statement: Assigning parcels to couriers by subgradient prices has regret of order √n.
    source: "An application in Ye's 2023 talk, which gives no rate for it"
    axis_labels: {n: parcels}
    experiment: olp.parcels
    value: hard.regret
    rate: O(sqrt(n))
    idle: free

figures:
  olp.lower-bound-m:
    statement: On a hard instance, the share that two good policies lose grows with log m.
    source: "Agrawal, Wang and Ye, in Ye's 2023 talk: the impossibility result"
    origin: reconstructed
    note: This is an illustration. Running two policies cannot confirm a bound on all of them.
    experiment: olp.hypercube
    against: m
    panels:
      - label: regret ratio × √B
        x_scale: log
        curves:
          primal rounding: rounding.regret_ratio * sqrt(B)
          action history: history.regret_ratio * sqrt(B)

  olp.coupons:
    statement: Pricing coupons for the budget that is left beats the best static price in long runs.
    source: "An application in Ye's 2023 talk, which gives no rate for it"
    note: Past users join the price table at each doubling, and the price is read for every user.
    axis_labels: {n: users}
    experiment: olp.coupon-budget
    panels:
      - title: Both policies
        label: regret
        curves: {adaptive: adaptive.regret, static: static.regret}
      - title: Straight if logarithmic
        label: regret
        y_scale: linear
        curves: {adaptive: adaptive.regret}

  olp.stress:
    statement: Three policies on orders that also sell, and on orders that all tie.
    source: "After the two random inputs of Li and Ye; the supplies are ours"
    note: The first has not reached its rate at these sizes, and the second is degenerate.
    experiment: olp.buy-and-sell
    panels:
      - title: Buying and selling
        label: regret
        curves: &three
          action history: history.regret
          geometric: geometric.regret
          subgradient: default.regret
      - {title: All tied, label: regret, experiment: olp.all-tied, curves: *three}
