# yaml-language-server: $schema=study.schema.json
experiments:
  mine.bandit:
    trial: my_problem.trial
    sweep: {T: {from: 2^8, to: 2^16, points: 9}}
    instance: {use: my_problem.Arms, horizon: $T, means: [0.3, 0.7]}
    seeds: 40
    algorithms:
      mine: {use: my_problem.UCB1}
      timid: {use: my_problem.UCB1, width: $T}

claims:
  mine.rate:
    statement: UCB1 has regret below √T.
    experiment: mine.bandit
    value: mine.regret
    rate: O(sqrt(T))
    control: {statement: It never stops exploring, value: timid.regret}

figures:
  mine.comparison:
    statement: UCB1 beside a version that never stops exploring.
    experiment: mine.bandit
    panels:
      - label: regret
        curves: {UCB1: mine.regret, timid: timid.regret}
