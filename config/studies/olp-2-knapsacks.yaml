# Bandits with knapsacks.
# The format is described in docs/studies.md, the claims in docs/olp.md.

topic: Fisher markets and online LP
axis_labels: {n: orders, B: stock, m: resources, T: horizon}

experiments:
  # The first phase takes about 1,100 ln T pulls, so the rate shows only above that.
  bwk.three-arm:
    trial: regretlab.olp.claims.identification_trial
    sweep: {T: {from: 20000, to: 640000, points: 6}}
    instance: {use: regretlab.olp.bandits.Bernoulli, horizon: $T}
    algorithms:
      adaptive: {use: regretlab.olp.bandits.TwoPhase}
    seeds: 50
    seconds: 1e-3 + 4.5e-7 * T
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

  bwk.short:
    trial: regretlab.olp.claims.identification_trial
    sweep: {T: {from: 125, to: 4000, points: 6}}
    instance: {use: regretlab.olp.bandits.Bernoulli, horizon: $T}
    algorithms:
      adaptive: {use: regretlab.olp.bandits.TwoPhase}
    seeds: 10
    seconds: 1e-3
    paper: {sweep: {T: {from: 125, to: 4000, points: 11}}}

claims:
  bwk.log-regret:
    statement: The two-phase policy for bandits with knapsacks has regret of order log T.
    source: "Li, Sun and Ye 2021, in Ye's 2023 talk: the two-phase algorithm"
    origin: reconstructed
    tags: [olp]
    note: Three arms, with a least reduced cost of 0.8 and a least singular value of 0.37.
    experiment: bwk.three-arm
    value: adaptive.regret
    rate: O(log(T))
    attained: true
    control:
      statement: The second phase ignores what it has spent
      experiment: bwk.fixed-budgets
      value: fixed.regret

  bwk.identification:
    statement: The first phase ends after order log T pulls.
    source: "Li, Sun and Ye 2021, in Ye's 2023 talk: the two-phase algorithm"
    origin: reconstructed
    tags: [olp]
    experiment: bwk.three-arm
    value: adaptive.explored
    label: pulls in the first phase
    rate: O(log(T))
    attained: true
    control: &too-short
      statement: Horizons up to 4,000, too short for it to end
      experiment: bwk.short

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
    control: *too-short
