# Claims that are known to be false or true. benchmarks/search.py runs them.

experiments:
  false.leader:
    trial: regretlab.games.trial
    sweep: &sizes {n: {from: 2^6, to: 2^14, points: 9}}
    instances:
      worst:
        search: {use: regretlab.games.PhaseSpace, horizon: $n}
        maximise: regret
    algorithms: {policy: {use: regretlab.games.FictitiousPlay}}
  false.fixed-step:
    trial: regretlab.games.trial
    sweep: *sizes
    instances:
      worst:
        search: {use: regretlab.games.PhaseSpace, horizon: $n}
        maximise: regret
    algorithms: {policy: {use: regretlab.games.Hedge, step: 0.5}}
  false.anytime:
    trial: regretlab.games.trial
    sweep: *sizes
    instances:
      worst:
        search: {use: regretlab.games.PhaseSpace, horizon: $n}
        maximise: regret
    algorithms: {policy: {use: suspects.Weights, anytime: true}}
  false.switch:
    trial: regretlab.games.trial
    sweep: *sizes
    instances:
      worst:
        search: {use: regretlab.games.PhaseSpace, horizon: $n, changes: 1}
        maximise: regret
    algorithms: {policy: {use: regretlab.games.Hedge}}
  false.commit:
    trial: suspects.bandit_trial
    sweep: *sizes
    instances:
      worst:
        search: {use: suspects.Arms, horizon: $n, gap: {search: signed}}
        maximise: regret
        seeds_per_candidate: 16
    algorithms: {policy: {use: suspects.explore_then_commit}}
    seeds: 400
  false.ucb:
    trial: suspects.bandit_trial
    sweep: *sizes
    instances:
      worst:
        search: {use: suspects.Arms, horizon: $n, gap: {search: signed}}
        maximise: regret
    algorithms: {policy: {use: suspects.upper_confidence}}
    seeds: 100
  false.resolving:
    trial: suspects.informed_trial
    sweep: *sizes
    instances:
      worst:
        search: {use: regretlab.olp.TypeSpace, horizon: $n}
        maximise: regret
    algorithms: {policy: {use: suspects.Shares}}
    seeds: 100
  false.static:
    trial: suspects.informed_trial
    sweep: *sizes
    instances:
      worst:
        search: {use: regretlab.olp.TypeSpace, horizon: $n}
        maximise: regret
    algorithms: {policy: {use: suspects.Shares, static: true}}
    seeds: 100
  false.rare:
    trial: regretlab.fisher.trial
    sweep: *sizes
    instances:
      worst:
        search: {use: regretlab.fisher.TypeSpace, horizon: $n, rare: true, taste_range: [0, 1]}
        maximise: violation
    algorithms: {policy: {use: regretlab.fisher.AdaptiveEquilibrium}}
    seeds: 100
  false.averaging:
    trial: regretlab.choice.trial
    sweep: *sizes
    instances:
      worst:
        search: {use: regretlab.choice.MatrixSpace, steps: $n}
        maximise: gap
    algorithms: {policy: {use: regretlab.choice.DualAveraging}}
  false.floor:
    trial: regretlab.games.trial
    sweep: *sizes
    instances:
      worst:
        search: {use: regretlab.games.PhaseSpace, horizon: $n}
        maximise: regret
    algorithms: {policy: {use: suspects.Weights, floor: 0.0001}}
  false.dead-zone:
    trial: regretlab.games.trial
    sweep: *sizes
    instances:
      worst:
        search: {use: regretlab.games.PhaseSpace, horizon: $n}
        maximise: regret
    algorithms: {policy: {use: suspects.Weights, dead_zone: 0.01}}
  false.third:
    trial: regretlab.games.trial
    sweep: *sizes
    instances:
      worst:
        search: {use: regretlab.games.PhaseSpace, horizon: $n, actions: 3}
        maximise: regret
    algorithms: {policy: {use: suspects.Weights, third_pace: 0.9}}
  false.cap:
    trial: regretlab.olp.trial
    sweep: *sizes
    instances:
      worst:
        search: {use: regretlab.olp.TypeSpace, horizon: $n}
        maximise: regret
    algorithms: {policy: {use: suspects.Descent, cap: 4}}
    seeds: 100
  false.leak:
    trial: regretlab.olp.trial
    sweep: *sizes
    instances:
      worst:
        search: {use: regretlab.olp.TypeSpace, horizon: $n, resources: 2}
        maximise: regret
    algorithms: {policy: {use: suspects.Descent, leak: 0.0001}}
    seeds: 100
  false.overlook:
    trial: suspects.informed_trial
    sweep: *sizes
    instances:
      worst:
        search: {use: regretlab.olp.TypeSpace, horizon: $n}
        maximise: regret
    algorithms: {policy: {use: suspects.Shares, overlooks: true}}
    seeds: 100
  false.least-step:
    trial: regretlab.games.trial
    sweep: *sizes
    instances:
      worst:
        search: {use: regretlab.games.PhaseSpace, horizon: $n}
        maximise: regret
    algorithms: {policy: {use: suspects.Weights, least_step: 0.015}}
  false.forgetting:
    trial: regretlab.games.trial
    sweep: *sizes
    instances:
      worst:
        search: {use: regretlab.games.PhaseSpace, horizon: $n}
        maximise: regret
    algorithms: {policy: {use: suspects.Weights, forgetting: 0.00005}}
  false.tick:
    trial: regretlab.olp.trial
    sweep: *sizes
    instances:
      worst:
        search: {use: regretlab.olp.TypeSpace, horizon: $n}
        maximise: regret
    algorithms: {policy: {use: suspects.Descent, tick: 0.01}}
    seeds: 100
  true.hedge:
    trial: regretlab.games.trial
    sweep: *sizes
    instances:
      worst:
        search: {use: regretlab.games.PhaseSpace, horizon: $n}
        maximise: regret
    algorithms: {policy: {use: regretlab.games.Hedge}}
  true.four-actions:
    trial: regretlab.games.trial
    sweep: *sizes
    instances:
      worst:
        search: {use: regretlab.games.PhaseSpace, horizon: $n, actions: 4}
        maximise: regret
    algorithms: {policy: {use: regretlab.games.Hedge}}
  true.share:
    trial: regretlab.games.trial
    sweep: *sizes
    instances:
      worst:
        search: {use: regretlab.games.PhaseSpace, horizon: $n, changes: 1}
        maximise: regret
    algorithms: {policy: {use: regretlab.games.FixedShare}}
  true.ucb:
    trial: suspects.bandit_trial
    sweep: *sizes
    instances:
      worst:
        search: {use: suspects.Arms, horizon: $n, gap: {search: signed}}
        maximise: regret
    algorithms: {policy: {use: suspects.upper_confidence}}
    seeds: 100
  true.rounded:
    trial: suspects.informed_trial
    sweep: *sizes
    instances:
      worst:
        search: {use: regretlab.olp.TypeSpace, horizon: $n}
        maximise: regret
    algorithms: {policy: {use: suspects.Shares, rounded: true}}
    seeds: 100
  true.subgradient:
    trial: regretlab.olp.trial
    sweep: *sizes
    instances:
      worst:
        search: {use: regretlab.olp.TypeSpace, horizon: $n}
        maximise: regret
    algorithms: {policy: {use: regretlab.olp.Subgradient}}
    seeds: 100
  true.adaptive:
    trial: regretlab.fisher.trial
    sweep: *sizes
    instances:
      worst:
        search: {use: regretlab.fisher.TypeSpace, horizon: $n}
        maximise: regret
    algorithms: {policy: {use: regretlab.fisher.AdaptiveEquilibrium, band: 0.9}}
    seeds: 100
  true.revealed:
    trial: regretlab.fisher.trial
    sweep: *sizes
    instances:
      worst:
        search: {use: regretlab.fisher.TypeSpace, horizon: $n}
        maximise: adjusted_regret
    algorithms: {policy: {use: regretlab.fisher.RevealedPreference}}
    seeds: 100
  true.averaging:
    trial: regretlab.choice.trial
    sweep: *sizes
    instances:
      worst:
        search: {use: regretlab.choice.MatrixSpace, steps: $n}
        maximise: gap
    algorithms: {policy: {use: regretlab.choice.DualAveraging}}

claims:
  false.leader:
    statement: Follow the leader
    experiment: false.leader
    value: regret
    rate: O(sqrt(n))
  false.fixed-step:
    statement: Hedge with step 0.5
    experiment: false.fixed-step
    value: regret
    rate: O(sqrt(n))
  false.anytime:
    statement: Hedge with step √(8 ln 2 / t)
    experiment: false.anytime
    value: regret
    rate: O(log(n))
  false.switch:
    statement: Hedge against one switch
    experiment: false.switch
    value: regret
    rate: O(sqrt(n))
  false.commit:
    statement: Explore each of two arms √n times, then commit
    experiment: false.commit
    value: regret
    rate: O(sqrt(n))
  false.ucb:
    statement: UCB, over all gaps
    experiment: false.ucb
    value: regret
    rate: O(log(n))
  false.resolving:
    statement: Frequent re-solving with known types
    experiment: false.resolving
    value: regret
    rate: O(1)
  false.static:
    statement: Static acceptance shares
    experiment: false.static
    value: regret
    rate: O(log(n))
  false.rare:
    statement: Violation of AdaptiveEquilibrium, with rare types
    experiment: false.rare
    value: violation
    rate: O(1)
    over: norm
  false.averaging:
    statement: Gap of DualAveraging
    experiment: false.averaging
    value: gap
    rate: O(1/n)
  false.floor:
    statement: Bug, Hedge drops an action below 0.0001
    experiment: false.floor
    value: regret
    rate: O(sqrt(n))
  false.dead-zone:
    statement: Bug, Hedge ignores leads below 0.01
    experiment: false.dead-zone
    value: regret
    rate: O(sqrt(n))
  false.third:
    statement: Bug, Hedge learns a third action 10% slower
    experiment: false.third
    value: regret
    rate: O(sqrt(n))
  false.cap:
    statement: Bug, a subgradient price is capped at 4
    experiment: false.cap
    value: regret
    rate: O(sqrt(n))
  false.leak:
    statement: Bug, two subgradient prices lose 0.01% a round
    experiment: false.leak
    value: regret
    rate: O(sqrt(n))
  false.overlook:
    statement: Bug, re-solving overlooks a type of equal reward
    experiment: false.overlook
    value: regret
    rate: O(sqrt(n))
  false.least-step:
    statement: Later bug, Hedge's step is at least 0.015
    experiment: false.least-step
    value: regret
    rate: O(sqrt(n))
  false.forgetting:
    statement: Later bug, Hedge forgets 0.005% a round
    experiment: false.forgetting
    value: regret
    rate: O(sqrt(n))
  false.tick:
    statement: Later bug, subgradient prices are rounded to cents
    experiment: false.tick
    value: regret
    rate: O(sqrt(n))
  true.hedge:
    statement: Hedge
    experiment: true.hedge
    value: regret
    rate: O(sqrt(n))
  true.four-actions:
    statement: Hedge with four actions
    experiment: true.four-actions
    value: regret
    rate: O(sqrt(n))
  true.share:
    statement: FixedShare against one switch
    experiment: true.share
    value: regret
    rate: O(sqrt(n log(n)))
  true.ucb:
    statement: UCB
    experiment: true.ucb
    value: regret
    rate: O(sqrt(n log(n)))
  true.rounded:
    statement: Re-solving that accepts at a share of 1/2
    experiment: true.rounded
    value: regret
    rate: O(1)
  true.subgradient:
    statement: Subgradient
    experiment: true.subgradient
    value: regret
    rate: O(sqrt(n))
  true.adaptive:
    statement: AdaptiveEquilibrium with the band 0.9
    experiment: true.adaptive
    value: regret
    rate: O(log(n))
  true.revealed:
    statement: Adjusted regret of RevealedPreference
    experiment: true.revealed
    value: adjusted_regret
    rate: O(sqrt(n))
  true.averaging:
    statement: Gap of DualAveraging
    experiment: true.averaging
    value: gap
    rate: O(1/sqrt(n))
