# yaml-language-server: $schema=study.schema.json
experiments:
  mine.greedy:
    extends: greedy.assortment-full # Its instance, and its algorithms hedge and uniform.
    sweep: {T: {from: 2^6, to: 2^12, points: 7}}
    seeds: 30
    algorithms:
      mine: {use: my_greedy.MyAssortment, noise: 1}
      guarded: {use: regretlab.greedy.GuardedLeader} # The one to beat.

claims:
  mine.rate:
    statement: My assortment has regret of order √T.
    experiment: mine.greedy
    value: mine.regret
    rate: O(sqrt(T))
    control: {statement: Uniform play, value: uniform.regret}

figures:
  mine.comparison:
    statement: My assortment beside the built-in ones.
    experiment: mine.greedy
    panels:
      - label: regret
        curves:
          mine: mine.regret
          guarded leader: guarded.regret
          online greedy: hedge.regret
          uniform: uniform.regret
      - label: regret less that of the guarded leader, seed by seed
        curves: {mine: mine.regret - guarded.regret}
