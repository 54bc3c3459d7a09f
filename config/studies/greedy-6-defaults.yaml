# Assortments, rankings and reserves: the policies to deploy.
# The format is described in docs/studies.md, the claims in docs/defaults.md.

topic: Policies to deploy
axis_labels: {T: horizon}

experiments:
  greedy.guarded-leader:
    trial: regretlab.greedy.claims.rival_trial
    sweep: {T: {from: 2^9, to: 2^13, points: 5}}
    instances:
      tastes: &tastes {use: regretlab.greedy.claims.tastes, horizon: $T, items: 8, slots: 3}
      readers: &readers {use: regretlab.greedy.claims.readers, horizon: $T, items: 4}
      rivals: &rivals {use: regretlab.greedy.claims.rivals, horizon: $T, levels: 16, bidders: 3}
      foil:
        instance: {use: regretlab.greedy.claims.foil, horizon: $T}
        algorithms:
          unguarded: {use: regretlab.greedy.GuardedLeader, guarded: false}
      worst:
        search: {use: regretlab.greedy.TypeSpace, horizon: $T}
        maximise: guarded.behind_leader
        candidates: 16
        continuation: false
        seeds_per_candidate: 2
        sweep: {T: {from: 2^9, to: 2^12, points: 4}}
    algorithms:
      guarded: {use: regretlab.greedy.GuardedLeader}
      uniform: {use: regretlab.greedy.OnlineGreedy, step: 0}
    seeds: 12
    seconds: 1e-3 + 1.5e-6 * T

  greedy.optimistic:
    trial: regretlab.greedy.claims.bandit_rival_trial
    sweep: {T: {from: 2^10, to: 2^13, points: 4}}
    instances:
      tastes: *tastes
      readers: *readers
      rivals: *rivals
      worst:
        search: {use: regretlab.greedy.TypeSpace, horizon: $T}
        maximise: optimistic.behind_thompson
        candidates: 16
        continuation: false
        seeds_per_candidate: 2
        sweep: {T: {from: 2^10, to: 2^12, points: 3}}
    algorithms:
      optimistic: {use: regretlab.greedy.Optimistic}
      uniform: {use: regretlab.greedy.BanditGreedy, exploration: 1e-18}
    seeds: 32
    seconds: 1e-3 + 2e-6 * T

  greedy.fall-back:
    trial: regretlab.greedy.bandit_trial
    sweep: {T: {from: 2^16, to: 2^20, points: 3}}
    instances:
      sleeper:
        instance:
          use: regretlab.greedy.claims.changing
          horizon: $T
          share: 0.1
          before: [0.2, 0]
          after: [0.2, 1]
        algorithms:
          unguarded: {use: regretlab.greedy.Optimistic, guarded: false}
      twins: {use: regretlab.greedy.claims.twins, horizon: $T}
      worst:
        search:
          use: regretlab.greedy.claims.changing
          horizon: $T
          share: &unit {search: range, between: [0, 1]}
          before: [*unit, *unit]
          after: [*unit, *unit]
        maximise: optimistic.gamma_regret
        candidates: 16
        continuation: false
        seeds_per_candidate: 2
        sweep: {T: {from: 2^16, to: 2^18, points: 3}}
    algorithms:
      optimistic: {use: regretlab.greedy.Optimistic}
      uniform: {use: regretlab.greedy.BanditGreedy, exploration: 1e-18}
    seeds: 6
    seconds: 1e-3 + 6e-8 * T
    smoke: {sweep: {T: [2^8, 2^9, 2^10]}}

claims:
  greedy.guarded-leader:
    statement: In every run, the guarded leader earns as much as following the leader, less √T.
    note: It is measured on independent customers and auctions, not proved.
    experiment: greedy.guarded-leader
    instances: [tastes, readers, rivals, worst]
    value: guarded.behind_leader
    label: reward behind the rival's
    over: every
    at_most: sqrt(T)
    idle: uniform

  greedy.guarded-guarantee:
    statement: In every run, the guarded leader earns as much as online greedy, less √T + 1.
    note: This is proved for every sequence, so online greedy's γ-regret carries over.
    experiment: greedy.guarded-leader
    value: guarded.behind_greedy
    label: reward behind online greedy's
    over: every
    at_most: sqrt(T) + 1
    control: {statement: No guard, value: unguarded.behind_greedy, instances: foil}

  greedy.optimistic:
    statement: Optimistic play earns as much as Thompson sampling at each stage, less 5% of T.
    note: >-
      It is measured, not proved. With so few choices the two are about level, and on the searched
      worst Thompson sampling is ahead.
    experiment: greedy.optimistic
    value: optimistic.behind_thompson
    label: reward behind the rival's
    at_most: T / 20
    idle: uniform
    beside:
      - label: reward behind the rival's
        instances: tastes
        curves:
          Thompson sampling: optimistic.behind_thompson
          bandit greedy: optimistic.behind_greedy

  greedy.optimistic-fall-back:
    statement: With its fall-back, optimistic play has γ-regret of at most 5 T^(5/6) in every run.
    note: >-
      It is measured, not proved. The search is over two items whose values change once. The factor 5
      is not derived: it was set above the 3.9 seen on the design seeds, and at T = 2^16 it allows 0.8 T.
    experiment: greedy.fall-back
    value: optimistic.gamma_regret
    label: γ-regret
    over: every
    at_most: 5 * T^(5/6)
    idle: uniform
    control: {statement: No fall-back, value: unguarded.gamma_regret, instances: sleeper}
