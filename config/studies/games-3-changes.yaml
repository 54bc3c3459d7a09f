# Games: one learner against a benchmark that may change its action k times.
# The format is described in docs/studies.md, the claims in docs/games.md.

topic: Learning in games
axis_labels: {T: rounds, k: changes, 1/eps: accuracy}

experiments:
  games.switch:
    trial: regretlab.games.trial
    sweep: {T: {from: 2^10, to: 2^18, points: 9}}
    let: {k: 6, d: 8, eps: 0.1}
    instances:
      switch: {use: regretlab.games.Switch, horizon: $T, changes: $k, actions: $d}
      noisy:
        instance: {use: regretlab.games.claims.Noisy, horizon: $T, changes: $k, actions: $d}
        let: {k: 2, d: 4}
        sweep: {T: {from: 2^8, to: 2^16, points: 9}}
        seeds: 30
      worst:
        search: {use: regretlab.games.PhaseSpace, horizon: $T, changes: $k, actions: $d}
        maximise: share.regret
        let: {k: 2, d: 2}
        sweep: {T: {from: 2^6, to: 2^14, points: 9}}
        candidates: 32
    algorithms:
      share: {use: regretlab.games.FixedShare, changes: $k}
      fixed_step: {use: regretlab.games.FixedShare, changes: $k, step: $log(1 + eps)}
      hedge: {use: regretlab.games.Hedge}
      uniform: {use: regretlab.games.Hedge, step: 0}
    seconds: 5e-4 + 1e-7 * T
    paper: {sweep: {T: {from: 2^10, to: 2^21, points: 12}}}

  # Two short stays, each about as long as fixed share needs to change its mind, and then nothing.
  games.bursts:
    trial: regretlab.games.trial
    sweep: {T: {from: 2^9, to: 2^20, points: 12}}
    let: {k: 1, eps: 0.1, stay: round(log(T) / eps)}
    instance:
      use: regretlab.games.Phases
      horizon: $T
      changes: $k
      lengths: [$stay, $stay, $T - 2 * stay]
      cycles: [[[1, 0]], [[0, 1]], [[0, 0]]]
    algorithms:
      fixed_step: {use: regretlab.games.FixedShare, changes: $k, step: $log(1 + eps)}
    seconds: 1e-3 + 5e-8 * T
    paper: {sweep: {T: {from: 2^9, to: 2^24, points: 16}}}

  # With few changes at even times, restarts line up with them and the curve has a sawtooth.
  games.many-switches:
    trial: regretlab.games.trial
    sweep: {T: {from: 2^13, to: 2^21, points: 9}}
    let: {k: 100, d: 8}
    instances:
      switch: {use: regretlab.games.Switch, horizon: $T, changes: $k, actions: $d}
      noisy:
        instance: {use: regretlab.games.claims.Noisy, horizon: $T, changes: $k, actions: $d}
        let: {k: 2, d: 4}
        sweep: {T: {from: 2^8, to: 2^18, points: 11}}
        seeds: 40
      worst:
        search: {use: regretlab.games.PhaseSpace, horizon: $T, changes: $k, actions: $d}
        maximise: restart.regret
        let: {k: 2, d: 2}
        sweep: {T: {from: 2^5, to: 2^16, points: 12}}
    algorithms:
      restart: {use: regretlab.games.RestartedHedge, changes: $k}
      uniform: {use: regretlab.games.Hedge, step: 0}
    seconds: 5e-4 + 1e-7 * T
    paper: {sweep: {T: {from: 2^13, to: 2^24, points: 12}}}

  # The stays lengthen too. If they did not, both rates would be linear, as uniform play's is.
  games.switch-changes:
    trial: regretlab.games.trial
    sweep: {k: {from: 2^3, to: 2^8, points: 11}}
    let: {T: 16 * k^2, d: 8}
    instances:
      switch: {use: regretlab.games.Switch, horizon: $T, changes: $k, actions: $d}
      reshuffled:
        instance: {use: regretlab.games.claims.Reshuffled, horizon: $T, changes: $k, actions: $d}
        let: {d: 3}
        sweep: {k: {from: 2^2, to: 2^8, points: 13}}
        seeds: 30
    algorithms:
      share: {use: regretlab.games.FixedShare, changes: $k}
      restart: {use: regretlab.games.RestartedHedge, changes: $k}
      uniform: {use: regretlab.games.Hedge, step: 0}
    seconds: 1e-3 + 1e-7 * T
    paper: {sweep: {k: {from: 2^3, to: 2^10, points: 15}}}

  # The talk's window is W = εT/k. This horizon leaves each window just long enough to learn in.
  games.restart-window:
    trial: regretlab.games.trial
    sweep: {step: [4, 5, 6, 7, 8, 9]}
    let: {eps: 2^(-step), k: 2, d: 2, T: 4 * k / eps^2, W: eps * T / k, c: log(1 + eps) / eps}
    instances:
      switch: {use: regretlab.games.Switch, horizon: $T, changes: $k, actions: $d}
      noisy:
        instance: {use: regretlab.games.claims.Noisy, horizon: $T, changes: $k, actions: $d}
        sweep: {step: [3, 4, 5, 6, 7]}
        seeds: 10
    algorithms:
      restart: {use: regretlab.games.RestartedHedge, window: $W, step: $log(1 + eps)}
      share: {use: regretlab.games.FixedShare, changes: $k, step: $log(1 + eps)}
      uniform: {use: regretlab.games.Hedge, step: 0}
    seconds: 1e-3 + 1e-7 * T
    paper: {sweep: {step: [4, 5, 6, 7, 8, 9, 10, 11]}}

claims:
  games.shifting-bound:
    statement: Against k changes, fixed share earns a share c, less about k ln(dT/k)/ε.
    source: "Foster and others, in Tardos's talk: approximate regret"
    origin: reconstructed
    note: >-
      The share is c = ln(1 + ε)/ε, which is above 1 − ε. Fixed share is our reading of a recency
      bias, and the constants are ours.
    experiment: games.switch
    value: log(1 + eps) / eps * fixed_step.best - fixed_step.gain
    label: approximate regret
    over: every
    at_most: (log(d) + k * log(d * (T - 1) / k) - (T - 1) * log(1 - k / (T - 1))) / eps
    shown_as: penalty / eps
    idle: uniform
    control:
      statement: "Hedge, which never forgets"
      instances: [switch, noisy]
      value: log(1 + eps) / eps * hedge.best - hedge.gain

  games.shifting-log:
    statement: Against k changes, approximate regret is of order k ln(d)/ε, whatever the horizon.
    source: "Foster and others, in Tardos's talk: approximate regret"
    origin: reconstructed
    finding: >-
      It fails for our reconstruction, fixed share, whose term has a further ln T. One action earns
      1 for ln(T)/ε rounds, then the other as long, and then nothing earns anything. The slide may
      be shorthand, or mean another rule.
    experiment: games.bursts
    value: (1 - eps) * best - gain
    label: approximate regret
    rate: O(k * log(2) / eps)

  games.shifting:
    statement: Against k changes of action, fixed share has regret of order √(kT ln(dT/k)).
    source: Herbster and Warmuth 1998
    origin: cited
    note: The step is tuned to the horizon, and sets this rate.
    experiment: games.switch
    value: share.regret
    rate: O(sqrt(k * T * log(d * T / k)))
    attained: true
    idle: uniform
    control:
      {statement: "Hedge, which never forgets", instances: [switch, noisy], value: hedge.regret}

  games.shifting-changes:
    statement: Fixed share's regret is of order √(kT ln(dT/k)) as changes and stays both grow.
    source: Herbster and Warmuth 1998
    origin: cited
    note: There are √T/4 changes.
    experiment: games.switch-changes
    value: share.regret
    against: T
    rate: O(sqrt(k * T * log(d * T / k)))
    attained: true
    idle: uniform
    control: {statement: The same rate without k, rate: O(sqrt(T * log(d * T)))}

  games.restart-epsilon:
    statement: Restarting every W = εT/k rounds loses kW to the changes, and k ln(d)/ε² to learning.
    source: "Tardos's talk: the argument by restarts"
    origin: talk
    note: >-
      The learner earns a share c = ln(1 + ε)/ε of the rest. Our text of the slide ends with
      k log(m)/ε, where a superscript may have been lost.
    experiment: games.restart-window
    value: c * (restart.best - k * W) - restart.gain
    label: approximate regret
    against: 1/eps
    over: every
    at_most: k * log(d) / eps^2
    idle: uniform
    control: {statement: The term with ε in place of ε², at_most: k * log(d) / eps}
    beside:
      - label: regret
        instances: [switch]
        against: 1/eps
        curves: {restarts: restart.regret, fixed share: share.regret}

  games.restart:
    statement: At its best window, restarted Hedge has regret of order T^(2/3) k^(1/3).
    source: "Our tuning of the argument by restarts in Tardos's talk"
    note: The window sets this rate, which is worse than fixed share's.
    experiment: games.many-switches
    value: restart.regret
    rate: O(T^(2/3) * k^(1/3))
    attained: true
    idle: uniform
    control:
      statement: The rate of fixed share
      instances: [switch]
      rate: O(sqrt(k * T * log(d * T / k)))

  games.restart-changes:
    statement: Restarted Hedge's regret is of order T^(2/3) k^(1/3) as changes and stays both grow.
    source: "Our tuning of the argument by restarts in Tardos's talk"
    note: There are √T/4 changes.
    experiment: games.switch-changes
    value: restart.regret
    against: T
    rate: O(T^(2/3) * k^(1/3))
    attained: true
    idle: uniform
    control: {statement: "Half the power of T, as for fixed share", rate: O(sqrt(k * T))}
