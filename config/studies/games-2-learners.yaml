# Games: one learner against a sequence of utilities.
# The format is described in docs/studies.md, the claims in docs/games.md.

topic: Learning in games
axis_labels:
  T: rounds
  n: players
  m: items
  d: actions
  k: changes
  L: layers
  b: ratio between layers
  p: turnover
  1/p: mean stay
  v: top value
  gamma: discount
  delta: disadvantage
  eps: privacy parameter
  1/eps: accuracy

experiments:
  games.alternating:
    trial: regretlab.games.trial
    sweep: {T: {from: 2^8, to: 2^16, points: 9}}
    instance: {use: regretlab.games.Alternating, horizon: $T}
    algorithms:
      fictitious: {use: regretlab.games.FictitiousPlay}
      hedge: {use: regretlab.games.Hedge}
    seconds: 1e-3 + 1e-7 * T
    paper: &longer {sweep: {T: {from: 2^10, to: 2^21, points: 12}}}

  games.steady:
    trial: regretlab.games.trial
    sweep: {T: {from: 2^8, to: 2^16, points: 9}}
    let: {eps: 0.1, d: 8}
    instance: &steady {use: regretlab.games.Switch, horizon: $T, changes: 0, actions: $d}
    algorithms:
      hedge: &hedge {use: regretlab.games.Hedge, step: $log(1 + eps)}
    seconds: 1e-3 + 1e-8 * d * T
    paper: *longer

  games.steady-actions:
    trial: regretlab.games.trial
    sweep: {d: {from: 2^2, to: 2^12, points: 11}}
    let: {eps: 0.1, T: 500}
    instance: *steady
    algorithms: {hedge: *hedge}
    seconds: 1e-3 + 1e-8 * d * T
    paper: {sweep: {d: {from: 2^2, to: 2^18, points: 17}}}

  games.steady-epsilon:
    trial: regretlab.games.trial
    sweep: {step: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]}
    let: {eps: 2^(-step), d: 8, T: 30 / eps}
    instance: *steady
    algorithms: {hedge: *hedge}
    seconds: 1e-3 + 1e-8 * d * T
    paper: {sweep: {step: {from: 1, to: 16, points: 16, spacing: linear}}}

  games.switch:
    trial: regretlab.games.trial
    sweep: {T: {from: 2^10, to: 2^18, points: 9}}
    let: {k: 6, d: 8, eps: 0.1}
    instance: &switch {use: regretlab.games.Switch, horizon: $T, changes: $k, actions: $d}
    algorithms:
      share: &tuned-share {use: regretlab.games.FixedShare, changes: $k}
      fixed_step: {use: regretlab.games.FixedShare, changes: $k, step: $log(1 + eps)}
      hedge: {use: regretlab.games.Hedge}
    seconds: 1e-3 + 1e-7 * T
    paper: {sweep: {T: {from: 2^10, to: 2^21, points: 12}}}

  # With few changes, restarts line up with them at some sizes and the curve has a sawtooth.
  games.many-switches:
    trial: regretlab.games.trial
    sweep: {T: {from: 2^13, to: 2^21, points: 9}}
    let: {k: 100, d: 8}
    instance: *switch
    algorithms:
      restart: &restart {use: regretlab.games.RestartedHedge, changes: $k}
    seconds: 1e-3 + 1e-7 * T
    paper: {sweep: {T: {from: 2^13, to: 2^24, points: 12}}}

  # At a fixed horizon, more changes would shorten each stay and leave the asymptotic regime.
  games.switch-changes:
    trial: regretlab.games.trial
    sweep: {k: {from: 2^2, to: 2^10, points: 9}}
    let: {T: 256 * k, d: 8}
    instance: *switch
    algorithms: {share: *tuned-share, restart: *restart}
    seconds: 1e-3 + 1e-7 * T
    paper: {let: {T: 4096 * k}}

  games.fixed-rival:
    trial: regretlab.games.trial
    sweep: {m: [1, 2, 3, 4, 6, 8, 10]}
    let: {eps: 0.1, T: 4000}
    instance: {use: regretlab.games.claims.FixedRival, horizon: $T, items: $m}
    algorithms: {hedge: {use: regretlab.games.Hedge, step: $log(1 + eps)}}
    seconds: 1e-3 + 1e-8 * 2^m * T
    paper: {let: {eps: 0.01, T: 40000}}

  games.lemons:
    trial: regretlab.games.trial
    sweep: {gamma: [0, 0.25, 0.5, 0.75]}
    let: {T: 4000}
    instance: &lemons {use: regretlab.games.Lemons, horizon: $T}
    algorithms:
      recent: &recent {use: regretlab.games.FictitiousPlay, discount: $gamma}
      patient: {use: regretlab.games.FictitiousPlay}
    seeds: 60
    seconds: 1e-3 + 1e-7 * T
    paper: {let: {T: 100000}}

  games.lemons-memory:
    trial: regretlab.games.trial
    sweep: {memory: {from: 1, to: 2^10, points: 11}}
    let: {T: 30000, gamma: 1 - 1/memory}
    instance: *lemons
    algorithms:
      recent: *recent
      last: {use: regretlab.games.FictitiousPlay, discount: 0}
    seeds: 10
    seconds: 1e-3 + 1e-7 * T
    paper: {let: {T: 300000}}

  games.switch-joint:
    trial: regretlab.games.trial
    sweep: {T: {from: 2^12, to: 2^20, points: 9}}
    let: {k: round(sqrt(T) / 4), d: 8}
    instance: {use: regretlab.games.Switch, horizon: $T, changes: $k, actions: $d}
    algorithms:
      share: {use: regretlab.games.FixedShare, changes: $k}
      restart: {use: regretlab.games.RestartedHedge, changes: $k}
      hedge: {use: regretlab.games.Hedge}
    seconds: 1e-3 + 1e-7 * T
    paper: {sweep: {T: {from: 2^12, to: 2^24, points: 13}}}

  # The talk's window is εT/k. This horizon leaves each window just long enough to learn in.
  games.restart-window:
    trial: regretlab.games.trial
    sweep: {step: [4, 5, 6, 7, 8, 9]}
    let: {eps: 2^(-step), k: 2, d: 2, T: 4 * k / eps^2}
    instance: {use: regretlab.games.Switch, horizon: $T, changes: $k, actions: $d}
    algorithms:
      restart: {use: regretlab.games.RestartedHedge, window: $eps * T / k, step: $log(1 + eps)}
      share: {use: regretlab.games.FixedShare, changes: $k, step: $log(1 + eps)}
    seconds: 1e-3 + 1e-7 * T
    paper: {sweep: {step: [4, 5, 6, 7, 8, 9, 10, 11]}}

claims:
  games.fp-regret:
    statement: Fictitious play can have linear regret.
    source: "Tardos, Learning and Games, day 3"
    origin: reconstructed
    experiment: games.alternating
    value: fictitious.regret
    rate: Omega(T)
    attained: true
    control: {statement: Hedge on the same utilities, value: hedge.regret}

  games.approx-regret:
    statement: Hedge earns nearly 1 − ε/2 of the best action's total, less ln(d)/ε.
    source: "Foster and others, in Tardos's talk: approximate regret"
    origin: talk
    note: The slide prints 1 + ε, a slip for 1 − ε. The result stands.
    experiment: games.steady
    value: regret
    over: every
    at_most: (1 - log(1 + eps) / eps) * T + log(d) / eps
    control:
      statement: The factor 1 + ε, as printed
      at_most: log(d) / eps - eps * T

  games.approx-regret-flat:
    statement: If one action is always best, Hedge's regret at a fixed ε stops growing.
    source: "Foster and others, in Tardos's talk: approximate regret"
    origin: reconstructed
    experiment: games.steady
    value: regret
    rate: O(1)
    control:
      statement: The best action changes
      experiment: games.switch
      value: hedge.regret

  games.approx-regret-actions:
    statement: At a fixed ε, Hedge's regret grows as the logarithm of the number of actions.
    source: "Foster and others, in Tardos's talk: approximate regret"
    origin: talk
    experiment: games.steady-actions
    value: regret
    rate: Theta(log(d))
    control: {statement: No dependence on the actions, rate: O(1)}

  games.approx-regret-epsilon:
    statement: If one action is always best, Hedge's regret grows as 1/ε.
    source: "Foster and others, in Tardos's talk: approximate regret"
    origin: talk
    experiment: games.steady-epsilon
    value: regret
    against: 1/eps
    rate: Theta(1/eps)
    control: {statement: The square root of 1/ε, rate: O(sqrt(1/eps))}

  games.subset-regret:
    statement: Bidding on subsets of m items has a regret term of m/ε, not ln(m)/ε.
    source: "Tardos, Learning and Games, day 3"
    origin: talk
    note: Utilities are scaled to [0, 1]. In units of value the regret is about m times larger.
    experiment: games.fixed-rival
    value: regret
    rate: Theta(m / eps)
    short_range: true
    control: {statement: The term for single items, rate: O(log(m + 1) / eps)}

  games.shifting:
    statement: Against k changes of action, fixed share has regret of order √(kT ln(dT/k)).
    source: "Tardos's talk: learning with a recency bias"
    origin: reconstructed
    experiment: games.switch
    value: share.regret
    rate: O(sqrt(k * T * log(d * T / k)))
    attained: true
    control: {statement: "Hedge, which never forgets", value: hedge.regret}

  games.shifting-changes:
    statement: Fixed share's regret is of order √(kT ln(dT/k)) as k grows too.
    source: "Tardos's talk: learning with a recency bias"
    origin: reconstructed
    note: The best action changes every 256 rounds, so T grows with k.
    experiment: games.switch-changes
    value: share.regret
    rate: O(sqrt(k * T * log(d * T / k)))
    attained: true
    control: {statement: The same rate without k, rate: O(sqrt(T * log(d * T)))}

  games.shifting-log:
    statement: At a fixed ε, the regret of fixed share grows as ln T.
    source: "Tardos's talk: learning with a recency bias"
    origin: reconstructed
    note: The slide's k log(m)/ε is shorthand that leaves this logarithm out.
    experiment: games.switch
    value: fixed_step.regret
    rate: O(log(T))
    attained: true
    control: {statement: A penalty without T, rate: O(1)}
    beside:
      - label: regret
        curves:
          measured: fixed_step.regret
          penalty in the bound:
            (log(d) + k * log(d * (T - 1) / k) - (T - 1) * log(1 - k / (T - 1))) / eps

  games.restart:
    statement: Restarted Hedge has regret of order T^(2/3) k^(1/3).
    source: "Tardos's talk: the argument by restarts"
    origin: reconstructed
    note: Restarting is weaker than fixed share. The slide's last line prints the stronger bound.
    experiment: games.many-switches
    value: regret
    rate: O(T^(2/3) * k^(1/3))
    attained: true
    control: {statement: The rate of fixed share, rate: O(sqrt(k * T * log(d * T / k)))}

  games.restart-changes:
    statement: Restarted Hedge's regret is of order T^(2/3) k^(1/3) as k grows too.
    source: "Tardos's talk: the argument by restarts"
    origin: reconstructed
    note: The best action changes every 256 rounds, so T grows with k.
    experiment: games.switch-changes
    value: restart.regret
    rate: O(T^(2/3) * k^(1/3))
    attained: true
    control: {statement: The same rate without k, rate: O(T^(2/3))}

  games.lemons:
    statement: A buyer who favours recent rounds bids more than the best bid, 3, for a used car.
    source: "Fudenberg and Peysakhovich 2014, in Tardos's talk"
    origin: reconstructed
    note: This is a claim about the discounted leader. No data on people is used.
    experiment: games.lemons
    value: recent.mean_action
    label: mean bid
    at_least: 3
    control: {statement: All rounds count equally, value: patient.mean_action}

  games.lemons-payoff:
    statement: As its memory lengthens, a used-car buyer's payoff tends to the best, 6/11.
    source: "Fudenberg and Peysakhovich 2014, in Tardos's talk"
    origin: reconstructed
    note: Memory is 1/(1 − discount). Answering the last round alone earns −2/11.
    experiment: games.lemons-memory
    value: recent.gain / T
    label: payoff per round
    limit: 6/11
    tolerance: 0.05
    control: {statement: Only the last round counts, value: last.gain / T}
    beside:
      - {label: mean bid, curves: {discounted leader: recent.mean_action}}

  games.shifting-joint:
    statement: Fixed share's regret is of order √(kT ln(dT/k)) as changes and stays both grow.
    source: "Tardos's talk: learning with a recency bias"
    origin: reconstructed
    note: There are √T/4 changes.
    experiment: games.switch-joint
    value: share.regret
    rate: O(sqrt(k * T * log(d * T / k)))
    attained: true
    control: {statement: "Hedge, which never forgets", value: hedge.regret}

  games.restart-joint:
    statement: Restarted Hedge's regret is of order T^(2/3) k^(1/3) as changes and stays both grow.
    source: "Tardos's talk: the argument by restarts"
    origin: reconstructed
    note: There are √T/4 changes.
    experiment: games.switch-joint
    value: restart.regret
    rate: O(T^(2/3) * k^(1/3))
    attained: true
    control: {statement: "Hedge, which never forgets", value: hedge.regret}

  games.restart-epsilon:
    statement: Restarting every εT/k rounds earns 1 − ε of the benchmark, less a term of order k/ε².
    source: "Tardos's talk: the argument by restarts"
    origin: talk
    note: The slide derives k log(m)/ε². Its last line prints k log(m)/ε, which is a slip.
    experiment: games.restart-window
    value: restart.regret - eps * restart.best
    label: approximate regret
    against: 1/eps
    rate: O(k / eps^2)
    attained: true
    control: {statement: The term as printed, rate: O(k / eps)}
    beside:
      - label: regret
        against: 1/eps
        curves: {restarts: restart.regret, fixed share: share.regret}
