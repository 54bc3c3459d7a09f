# Bandits with knapsacks: the player to deploy.
# The format is described in docs/studies.md, the claims in docs/defaults.md.

topic: Policies to deploy
axis_labels: {T: horizon}

experiments:
  bwk.optimistic:
    trial: regretlab.olp.claims.loss_trial
    sweep: {T: [10000, 20000]}
    instances:
      three: {use: regretlab.olp.bandits.Bernoulli, horizon: $T}
      random: {use: regretlab.olp.claims.random_arms, horizon: $T}
      adverts: {use: regretlab.olp.claims.Adverts, horizon: $T}
      scarce:
        instance:
          use: regretlab.olp.bandits.Bernoulli
          horizon: $T
          rewards: [0.1, 0.1, 0.127]
          costs: [[0.588], [0.9], [0.807]]
          supply: 0.204
        seeds: 400
      worst:
        search:
          use: regretlab.olp.bandits.Bernoulli
          horizon: $T
          rewards: [&mean {search: range, between: [0.1, 0.9]}, *mean, *mean]
          costs: [[*mean], [*mean], [*mean]]
          supply: {search: range, between: [0.2, 0.8]}
        maximise: optimistic.loss
        candidates: 16
        continuation: false
    algorithms:
      optimistic: {use: regretlab.olp.bandits.Optimistic}
      thompson: {use: regretlab.olp.claims.Thompson}
      two_phase: {use: regretlab.olp.bandits.TwoPhase}
      # Its bounds never narrow, so it pulls the arms in turn to the end.
      unsure: {use: regretlab.olp.bandits.TwoPhase, confidence: 1e9}
    seeds: 100
    seconds: 1e-3 + 3e-7 * T
    smoke: {sweep: {T: [200, 400]}}

claims:
  bwk.optimistic:
    statement: The optimistic player loses under 4% of the benchmark, from T = 10,000.
    note: >-
      It is measured, not proved. Rarer rewards, more arms or a smaller budget need a longer horizon.
    experiment: bwk.optimistic
    instances: [three, random, adverts]
    value: optimistic.loss
    label: regret, in % of the benchmark
    at_most: 4
    idle: unsure
    control:
      statement: The two-phase policy
      instances: [three, random, adverts]
      value: two_phase.loss

  bwk.optimistic-worst:
    extends: bwk.optimistic
    statement: On any three arms too, the optimistic player loses under 4% from T = 10,000.
    finding: >-
      Our own target fails. With rewards of 0.1 to 0.13, costs of 0.6 to 0.9 and a supply of 0.2, the
      player loses about 4.7% at T = 10,000. The search finds such arms on some root seeds only.
    note: The search is over three arms and one resource, with means from 0.1 to 0.9.
    instances: [scarce, worst]

  bwk.optimistic-rival:
    statement: The optimistic player loses at most 1% of the benchmark more than Thompson sampling.
    note: >-
      The rival draws from Beta posteriors and solves again as often. The two are about level
      on outcomes of 0 or 1, and the optimistic player is ahead where costs vary little.
    experiment: bwk.optimistic
    instances: [three, random, adverts]
    value: optimistic.loss - thompson.loss
    label: regret less the rival's, in % of the benchmark
    at_most: 1
    idle: unsure

  bwk.optimistic-rival-worst:
    extends: bwk.optimistic-rival
    statement: On its searched worst too, the optimistic player is within 1% of Thompson sampling.
    open: On some of the worst instances the rival leads by nearly 1%, which is too near to decide.
    note: The search looks for the optimistic player's largest regret, not the rival's largest lead.
    instances: [worst]
