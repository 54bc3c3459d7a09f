# yaml-language-server: $schema=study.schema.json
experiments:
  mine.fisher:
    trial: regretlab.fisher.trial
    sweep: {n: {from: 2^6, to: 2^13, points: 8}}
    instance: {use: regretlab.fisher.Uniform, horizon: $n}
    seeds: 20
    algorithms:
      mine: {use: my_fisher.MySeller, first_price: 0.25, step: 0.5}
      paced: {use: regretlab.fisher.Paced} # The one to beat. It never oversells.
      revealed: {use: regretlab.fisher.RevealedPreference, prices: 0.25}
      static: {use: regretlab.fisher.StaticPrices, prices: 0.25}

claims:
  mine.rate:
    statement: My seller has regret of order √n.
    experiment: mine.fisher
    value: mine.regret
    rate: O(sqrt(n))
    control: {statement: The first prices are never updated, value: static.regret}

figures:
  mine.comparison:
    statement: My seller beside the built-in ones.
    experiment: mine.fisher
    panels:
      - label: regret
        curves:
          mine: mine.regret
          paced: paced.regret
          revealed preference: revealed.regret
          static: static.regret
      - label: violation
        over: norm
        curves: {mine: mine.violation, revealed preference: revealed.violation}
