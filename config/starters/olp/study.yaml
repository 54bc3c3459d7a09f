# yaml-language-server: $schema=study.schema.json
experiments:
  mine.olp:
    trial: regretlab.olp.trial
    sweep: {n: {from: 2^6, to: 2^12, points: 7}}
    instance: {use: regretlab.olp.Secretary, horizon: $n}
    seeds: 60
    algorithms:
      mine: {use: my_olp.MySeller, step: 1}
      planner: {use: regretlab.olp.Planner} # The one to beat.
      subgradient: {use: regretlab.olp.Subgradient}
      first_come: {use: regretlab.olp.StaticPrices}

claims:
  mine.rate:
    statement: My seller has regret of order √n.
    experiment: mine.olp
    value: mine.regret
    rate: O(sqrt(n))
    control: {statement: Taking whatever fits, value: first_come.regret}

figures:
  mine.comparison:
    statement: My seller beside the built-in ones.
    experiment: mine.olp
    panels:
      - label: regret
        curves:
          mine: mine.regret
          planner: planner.regret
          subgradient: subgradient.regret
          first come: first_come.regret
      - label: regret less that of the planner, seed by seed
        curves: {mine: mine.regret - planner.regret}
