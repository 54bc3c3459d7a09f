# yaml-language-server: $schema=study.schema.json
experiments:
  mine.games:
    extends: games.alternating # Its instance, and its algorithms hedge and fictitious.
    sweep: {T: {from: 2^6, to: 2^14, points: 9}}
    algorithms:
      mine: {use: my_games.MyLearner, step: 1}

claims:
  mine.rate:
    statement: My learner has regret of order √T.
    experiment: mine.games
    value: mine.regret
    rate: O(sqrt(T))
    control: {statement: Fictitious play, value: fictitious.regret}

figures:
  mine.comparison:
    statement: My learner beside the built-in ones.
    experiment: mine.games
    panels:
      - label: regret
        curves: {mine: mine.regret, Hedge: hedge.regret, fictitious play: fictitious.regret}
      - label: regret less that of Hedge
        curves: {mine: mine.regret - hedge.regret}
