axis_labels: {n: orders}
experiments:
  paper.orders:
    trial: regretlab.olp.trial
    sweep: {n: {from: 2^6, to: 2^13, points: 8}}
    instances:
      secretary: {use: regretlab.olp.Secretary, horizon: $n}
      packing: {use: regretlab.olp.Packing, horizon: $n}
      couriers: {use: regretlab.olp.Couriers, horizon: $n}
    algorithms:
      pacer: {use: pacer.Pacer, step: {grid: [0.25, 0.5, 1, 2], minimise: regret}}
      subgradient: {use: regretlab.olp.Subgradient}
      first_come: {use: regretlab.olp.StaticPrices}
    seeds: 40
  paper.rounds:
    extends: paper.orders
    sweep: {n: {from: 256, to: 4096, points: 16, spacing: linear}}
    along: true
claims:
  paper.rate:
    statement: The pacer has regret $O(\sqrt{n})$.
    experiment: paper.orders
    value: pacer.regret
    rate: O(sqrt(n))
    control: {statement: Taking whatever fits, value: first_come.regret}
figures:
  paper.comparison:
    statement: The pacer beside the subgradient method.
    experiment: paper.orders
    panels:
      - label: regret $R_n$
        curves: {pacer: pacer.regret, subgradient: subgradient.regret}
        guide: sqrt(n)
  paper.trajectory:
    statement: Regret over the rounds of one horizon.
    experiment: paper.rounds
    axis_labels: {n: orders so far}
    panels:
      - label: regret so far
        x_scale: linear
        y_scale: linear
        curves: {pacer: pacer.regret, subgradient: subgradient.regret}
