# yaml-language-server: $schema=study.schema.json
experiments:
  mine.choice:
    trial: regretlab.choice.trial
    sweep: {k: {from: 2^8, to: 2^16, points: 9}}
    along: true # The sizes are checkpoints of one run.
    instance: {use: regretlab.choice.Ladder, steps: $checkpoints, qualities: 4}
    algorithms:
      mine: {use: my_choice.MyMinimiser, temperature: 0.5}
      talk: {use: regretlab.choice.DualAveraging, temperature: 1}
      scaled: {use: regretlab.choice.DualAveraging}
      uphill: {use: regretlab.choice.claims.controls.uphill}

claims:
  mine.rate:
    statement: My minimiser closes the duality gap at the rate 1/√k.
    experiment: mine.choice
    value: mine.gap
    rate: O(1/sqrt(k))
    control: {statement: The sign is flipped, value: uphill.gap}

figures:
  mine.comparison:
    statement: My minimiser beside dual averaging.
    experiment: mine.choice
    panels:
      - label: duality gap
        curves: {mine: mine.gap, the talk's: talk.gap, scaled to the data: scaled.gap}
      - label: gap over that of the talk's method
        curves: {mine: mine.gap / talk.gap}
