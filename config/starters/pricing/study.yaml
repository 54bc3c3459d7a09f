# yaml-language-server: $schema=study.schema.json
experiments:
  mine.pricing:
    extends: pricing.nonprivate # Its instances, and its algorithms descent, leader and frozen.
    sweep: {T: {from: 2^6, to: 2^13, points: 8}}
    seeds: 20
    algorithms:
      mine: {use: my_pricing.MySeller, step: 0.2}
      wary: {use: regretlab.pricing.WaryFilter, epsilon: .inf} # The one to beat, without privacy.

claims:
  mine.rate:
    statement: My seller has regret of order √T.
    experiment: mine.pricing
    value: mine.regret
    rate: O(sqrt(T))
    control: {statement: A seller who never learns, value: frozen.regret}

figures:
  mine.comparison:
    statement: My seller beside the built-in ones.
    experiment: mine.pricing
    panels:
      - label: regret
        curves:
          mine: mine.regret
          wary filter: wary.regret
          gradient descent: descent.regret
          leader: leader.regret
      - label: regret less that of the wary filter, seed by seed
        curves: {mine: mine.regret - wary.regret}
