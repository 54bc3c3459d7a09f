# Bandits with knapsacks.
# The format is described in docs/studies.md, the claims in docs/olp.md.

topic: Fisher markets and online LP
axis_labels: {T: horizon}

experiments:
  # The rate shows only above the first phase, which takes about 1,100 ln T pulls on time-binds.
  bwk.three-arm:
    trial: regretlab.olp.claims.identification_trial
    sweep: {T: {from: 20000, to: 640000, points: 6}}
    let: {confidence: 2}
    instances:
      time-binds:
        instance: {use: regretlab.olp.bandits.Bernoulli, horizon: $T}
        sweep: {T: {from: 20000, to: 2560000, points: 8}}
      budgets-bind:
        instance:
          use: regretlab.olp.bandits.Bernoulli
          horizon: $T
          rewards: [0.9, 0.8, 0.2]
          costs: [[0.9, 0.1], [0.1, 0.9], [0.9, 0.9]]
          supply: 0.2
        sweep: {T: {from: 40000, to: 1280000, points: 6}}
        let: {confidence: 0.5}
    algorithms:
      adaptive: {use: regretlab.olp.bandits.TwoPhase, confidence: $confidence}
      # Its bounds never narrow, so it pulls the arms in turn to the end.
      unsure: {use: regretlab.olp.bandits.TwoPhase, confidence: 1e9}
    seeds: 12
    seconds: 1e-3 + 3e-7 * T
    paper: {sweep: {T: {from: 20000, to: 5120000, points: 9}}}

  bwk.fixed-budgets:
    trial: regretlab.olp.bandits.trial
    sweep: {T: {from: 20000, to: 640000, points: 6}}
    instance: {use: regretlab.olp.bandits.Bernoulli, horizon: $T}
    algorithms:
      fixed: {use: regretlab.olp.bandits.TwoPhase, adaptive: false}
    seeds: 10
    seconds: 1e-3 + 4.5e-7 * T
    paper: {sweep: {T: {from: 20000, to: 5120000, points: 9}}}

  bwk.five-arm:
    trial: regretlab.olp.claims.identification_trial
    sweep: {T: {from: 20000, to: 640000, points: 6}}
    instance:
      use: regretlab.olp.bandits.Bernoulli
      horizon: $T
      rewards: [0.9, 0.7, 0.5, 0.4, 0.2]
      costs: [[0.9, 0.3], [0.3, 0.8], [0.2, 0.2], [0.5, 0.4], [0.1, 0.3]]
      supply: 0.4
    algorithms:
      adaptive: {use: regretlab.olp.bandits.TwoPhase}
    seeds: 10
    seconds: 1e-3 + 1e-7 * T
    paper: {sweep: {T: {from: 20000, to: 5120000, points: 9}}}

claims:
  bwk.log-regret:
    statement: The two-phase policy for bandits with knapsacks has regret of order log T.
    source: "Li, Sun and Ye 2021, in Ye's 2023 talk: the two-phase algorithm"
    origin: reconstructed
    tags: [olp]
    note: Both instances have three arms with wide gaps. For narrower ones see bwk.narrow-gaps.
    experiment: bwk.three-arm
    value: adaptive.regret
    rate: O(log(T))
    attained: true
    idle: unsure
    control:
      statement: The second phase ignores what it has spent, on time-binds
      experiment: bwk.fixed-budgets
      value: fixed.regret

  bwk.optimal-arms:
    statement: In every run, the first phase finds exactly the optimal arms.
    source: "Li, Sun and Ye 2021, in Ye's 2023 talk: the two-phase algorithm"
    origin: reconstructed
    tags: [olp]
    note: The theorem allows a small chance of error, which these runs are too few to measure.
    experiment: bwk.three-arm
    value: adaptive.identified
    label: right arms found (1 = yes)
    over: every
    at_least: 1
    idle: unsure
    beside:
      - label: pulls in the first phase ÷ ln T
        curves: {two-phase: adaptive.explored / log(T)}

  bwk.narrow-gaps:
    statement: On five arms with narrow gaps, regret is logarithmic at the horizons that we can run.
    source: "Li, Sun and Ye 2021, in Ye's 2023 talk: the two-phase algorithm"
    origin: reconstructed
    tags: [olp]
    finding: >-
      Our reconstruction's first phase is still running at T = 640,000, so regret is linear until
      then. The theorem's constant depends on the gaps, and these sizes neither refute nor confirm it.
    experiment: bwk.five-arm
    value: adaptive.regret
    rate: O(log(T))
    beside:
      - {label: pulls in the first phase, curves: {two-phase: adaptive.explored}}
