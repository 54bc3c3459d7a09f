# Games: one learner against a sequence of utilities, and the best fixed action.
# The format is described in docs/studies.md, the claims in docs/games.md.

topic: Learning in games
axis_labels: {T: rounds, d: actions, gamma: discount, 1/eps: accuracy}

experiments:
  games.alternating:
    trial: regretlab.games.trial
    sweep: {T: {from: 2^8, to: 2^16, points: 9}}
    instance: {use: regretlab.games.Alternating, horizon: $T}
    algorithms:
      fictitious: {use: regretlab.games.FictitiousPlay}
      hedge: {use: regretlab.games.Hedge}
    seconds: 1e-3 + 1e-7 * T
    paper: {sweep: {T: {from: 2^10, to: 2^21, points: 12}}}

  # The bound is nearest at short horizons, before the share ε of the benchmark outgrows the regret.
  games.steady:
    trial: regretlab.games.trial
    sweep: {T: {from: 2^3, to: 2^11, points: 9}}
    let: {eps: 0.1, d: 8}
    instances:
      steady: &steady {use: regretlab.games.Switch, horizon: $T, changes: 0, actions: $d}
      noisy:
        instance: &noisy {use: regretlab.games.claims.Noisy, horizon: $T, changes: 0, actions: $d}
        seeds: 20
      worst:
        search: {use: regretlab.games.PhaseSpace, horizon: $T, actions: $d}
        maximise: log(1 + eps) / eps * hedge.best - hedge.gain
        let: {d: 2}
        candidates: 32
        continuation: false
    algorithms: &learners
      hedge: {use: regretlab.games.Hedge, step: $log(1 + eps)}
      uniform: {use: regretlab.games.Hedge, step: 0}
    seconds: 5e-4 + 2e-8 * d * T
    paper: {sweep: {T: {from: 2^3, to: 2^16, points: 14}}}

  # In these two the horizon grows faster than the claimed rate, so linear regret cannot pass.
  games.steady-actions:
    trial: regretlab.games.trial
    sweep: {d: {from: 2^2, to: 2^12, points: 11}}
    let: {eps: 0.1, T: round(100 * sqrt(d))}
    instances:
      steady: *steady
      noisy: {instance: *noisy, seeds: 12, sweep: {d: {from: 2^2, to: 2^9, points: 8}}}
    algorithms: *learners
    seconds: 1e-3 + 2e-8 * d * T
    paper: {sweep: {d: {from: 2^2, to: 2^16, points: 15}}}

  games.steady-epsilon:
    trial: regretlab.games.trial
    sweep: {step: [2, 3, 4, 5, 6, 7, 8, 9, 10]}
    let: {eps: 2^(-step), d: 8, T: round(8 / eps^1.5)}
    instances:
      steady: *steady
      noisy: {instance: *noisy, seeds: 12, sweep: {step: [2, 3, 4, 5, 6, 7, 8, 9]}}
    algorithms: *learners
    seconds: 1e-3 + 2e-8 * d * T
    paper: {sweep: {step: {from: 2, to: 13, points: 12, spacing: linear}}}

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

claims:
  games.fp-regret:
    statement: Fictitious play can have linear regret.
    source: "A textbook example; Tardos's talk names the rule and states no result"
    origin: cited
    experiment: games.alternating
    value: fictitious.regret
    rate: Omega(T)
    attained: true
    control: {statement: Hedge on the same utilities, value: hedge.regret}

  games.approx-regret:
    statement: Hedge earns a share c of the best action's total, less ln(d)/ε.
    source: "Tardos's talk: bidding on one item"
    origin: talk
    note: The share is c = ln(1 + ε)/ε, which is above the slide's 1 − ε. The constants are ours.
    experiment: games.steady
    value: log(1 + eps) / eps * hedge.best - hedge.gain
    label: approximate regret
    over: every
    at_most: log(d) / eps
    idle: uniform
    control: {statement: Half of that term, at_most: log(d) / (2 * eps)}

  games.approx-regret-printed:
    statement: A learner can earn 1 + ε times the benchmark, give or take a constant.
    source: "Tardos's talk: the theorem on approximate regret, as printed"
    origin: talk
    finding: >-
      The wording fails, and the result stands: 1 + ε is a slip for the other slides' 1 − ε. If one
      action always earns 1 and the rest 0, any learner falls short by at least εT.
    experiment: games.steady
    instances: [steady]
    value: (1 + eps) * hedge.best - hedge.gain
    label: shortfall
    rate: O(1)

  games.approx-regret-actions:
    statement: If one action is best throughout, Hedge's regret at a fixed ε grows as ln d.
    source: "Tardos's talk: bidding on one item"
    origin: talk
    note: The step sets this rate. Approximate regret is lower, and soon negative here.
    experiment: games.steady-actions
    value: hedge.regret
    rate: Theta(log(d))
    idle: uniform
    control: {statement: No dependence on the actions, rate: O(1)}

  games.approx-regret-epsilon:
    statement: If one action is best throughout, Hedge's regret grows as 1/ε.
    source: "Tardos's talk: bidding on one item"
    origin: talk
    note: The step sets this rate. Approximate regret is lower, and soon negative here.
    experiment: games.steady-epsilon
    value: hedge.regret
    against: 1/eps
    rate: Theta(1/eps)
    idle: uniform
    control: {statement: The square root of 1/ε, rate: O(sqrt(1/eps))}

  games.lemons:
    statement: A buyer who favours recent rounds bids more than the best bid, 3, for a used car.
    source: "Our model of Fudenberg and Peysakhovich's experiment, in Tardos's talk"
    note: This is a claim about the discounted leader. No data on people is used.
    experiment: games.lemons
    value: recent.mean_action
    label: mean bid
    at_least: 3
    control: {statement: All rounds count equally, value: patient.mean_action}

  games.lemons-payoff:
    statement: As its memory lengthens, a used-car buyer's payoff tends to the best, 6/11.
    source: "Our model of Fudenberg and Peysakhovich's experiment, in Tardos's talk"
    note: Memory is 1/(1 − discount). Answering the last round alone earns −2/11.
    experiment: games.lemons-memory
    value: recent.gain / T
    label: payoff per round
    limit: 6/11
    tolerance: 0.05
    control: {statement: Only the last round counts, value: last.gain / T}
    beside:
      - {label: mean bid, curves: {discounted leader: recent.mean_action}}
