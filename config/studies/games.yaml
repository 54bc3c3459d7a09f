# Learning in games. The format is described in docs/studies.md, the claims in docs/games.md.
# Learners seldom find a bad equilibrium, so tightness and controls use scripted profiles.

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
      fictitious: &fictitious {use: regretlab.games.FictitiousPlay}
      hedge: &tuned-hedge {use: regretlab.games.Hedge}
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
      hedge: *tuned-hedge
    seconds: 1e-3 + 1e-7 * T
    paper: *longer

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
    algorithms: {hedge: *hedge}
    seconds: 1e-3 + 1e-8 * 2^m * T
    paper: {let: {eps: 0.01, T: 40000}}

  games.lemons:
    trial: regretlab.games.trial
    sweep: {gamma: [0, 0.25, 0.5, 0.75]}
    let: {T: 4000}
    instance: &lemons {use: regretlab.games.Lemons, horizon: $T}
    algorithms:
      recent: &recent {use: regretlab.games.FictitiousPlay, discount: $gamma}
      patient: *fictitious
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

  games.fp-rock-paper-scissors:
    trial: regretlab.games.matrix_trial
    sweep: {T: {from: 2^8, to: 2^19, points: 12}}
    along: true
    instance: {use: regretlab.games.MatrixGame, payoffs: rock-paper-scissors, horizon: $checkpoints}
    algorithms: {fictitious: *fictitious}
    seconds: 2e-7 * T
    paper: {sweep: {T: {from: 2^8, to: 2^24, points: 17}}}

  games.fp-pennies:
    extends: games.fp-rock-paper-scissors
    instance: {use: regretlab.games.MatrixGame, payoffs: pennies, horizon: $checkpoints}

  games.fp-shapley:
    extends: games.fp-rock-paper-scissors
    instance: {use: regretlab.games.MatrixGame, payoffs: shapley, horizon: $checkpoints}

  # From a uniform start Hedge would never move.
  games.hedge-cycles:
    trial: regretlab.games.matrix_trial
    sweep: {T: {from: 2^8, to: 2^18, points: 11}}
    let: {eta: sqrt(8 * log(3) / T)}
    instance: {use: regretlab.games.MatrixGame, payoffs: rock-paper-scissors, horizon: $T}
    algorithms:
      hedge: {use: regretlab.games.Hedge, step: $eta, prior: [2, 1, 1]}
    seconds: 1e-3 + 2e-7 * T
    paper: *longer

  games.shadow:
    trial: regretlab.games.matrix_trial
    sweep: {T: {from: 4, to: 2^10, points: 9}}
    along: true
    let: {delta: 0.25, eta: 0.1}
    instance:
      use: regretlab.games.MatrixGame
      payoffs: {use: regretlab.games.claims.shadow, margin: $delta}
      horizon: $checkpoints
    algorithms:
      # The payoffs span 1 + delta, and a step applies to that range.
      hedge: {use: regretlab.games.Hedge, step: $eta * (1 + delta)}
    seconds: 0.01
    paper: {sweep: {T: {from: 4, to: 2^14, points: 13}}}

  games.shadow-equilibria:
    trial: regretlab.games.claims.dominated_trial
    sweep: {delta: [0.1, 0.25, 0.5, 0.625, 0.75, 1, 1.5, 2]}
    instance:
      use: regretlab.games.MatrixGame
      payoffs: {use: regretlab.games.claims.shadow, margin: $delta}
    seconds: 0.01
    paper: {sweep: {delta: {from: 0.05, to: 2, points: 40, spacing: linear}}}

  games.chicken:
    trial: regretlab.games.matrix_trial
    sweep: {T: {from: 2^4, to: 2^16, points: 13}}
    along: true
    instance:
      use: regretlab.games.MatrixGame
      payoffs: chicken
      horizon: $checkpoints
      target: &worst-equilibrium [[0, 0.4], [0.4, 0.2]]
    algorithms:
      steering: {use: regretlab.games.Steering, target: *worst-equilibrium}
      peaceful: {use: regretlab.games.Steering, target: [[1, 0], [0, 0]]}
      hedge: *tuned-hedge
    seconds: 0.01 + 2e-7 * T
    paper: {sweep: {T: {from: 2^4, to: 2^22, points: 19}}}

  games.auction:
    trial: regretlab.games.auction_trial
    sweep: {n: {from: 2, to: 64, points: 6}}
    let: {T: 2000, eps: 0.5}
    instance:
      use: regretlab.games.Auction
      population: {use: regretlab.games.Dense, players: $n, items: $n, horizon: $T}
    algorithms: {hedge: *hedge}
    seeds: 10
    seconds: 2e-3 + 8e-9 * n^2 * T
    paper: {sweep: {n: {from: 2, to: 256, points: 8}}, let: {T: 20000}}

  games.copies:
    extends: games.auction
    sweep: {n: {from: 8, to: 256, points: 6}}
    let: {p: 0}
    instance:
      use: regretlab.games.Auction
      population: {use: regretlab.games.Dense, players: $n, items: 2, horizon: $T, turnover: $p}
      copies: $n / 4
    seconds: 2e-3 + 6e-8 * n * T
    draw_seconds: (1 + p * T) * n * (2e-5 + 1e-9 * n^2)
    paper: {sweep: {n: {from: 8, to: 512, points: 7}}, let: {T: 10000}}

  games.copies-turnover:
    extends: games.copies
    let: {p: 0.002}

  games.first-price:
    trial: regretlab.games.auction_trial
    sweep: {n: [2, 3, 4, 6, 8]}
    let: {T: 2000, eps: 0.5, levels: 20}
    instance:
      use: regretlab.games.Auction
      population: {use: regretlab.games.Dense, players: $n, items: $n, horizon: $T}
      rule: first
      levels: $levels
    algorithms: {hedge: *hedge}
    seeds: 10
    seconds: 2e-3 + 2e-7 * n^2 * T
    paper: {let: {T: 20000}}

  games.bluff:
    trial: regretlab.games.claims.profile_trial
    sweep: {v: [12.5, 25, 50, 100, 200]}
    instance: {use: regretlab.games.claims.bluff, top_value: $v}
    seconds: 1e-3
    paper: {sweep: {v: {from: 10, to: 10000, points: 10}}}

  games.bluff-first-price:
    extends: games.bluff
    instance: {use: regretlab.games.claims.bluff, top_value: $v, rule: first}

  games.hog:
    trial: regretlab.games.claims.profile_trial
    sweep: {m: {from: 2, to: 64, points: 6}}
    instance: {use: regretlab.games.claims.hog, items: $m}
    seconds: 1e-3
    paper: {sweep: {m: {from: 2, to: 1024, points: 10}}}

  games.crossed:
    trial: regretlab.games.claims.profile_trial
    sweep: {closeness: {from: 2, to: 2^10, points: 10}}
    instance: {use: regretlab.games.claims.crossed, margin: $1 / closeness}
    seconds: 1e-3
    paper: {sweep: {closeness: {from: 2, to: 2^20, points: 20}}}

  games.cycle:
    trial: regretlab.games.claims.matching_trial
    sweep: {n: {from: 2, to: 512, points: 9}}
    instance:
      use: regretlab.games.claims.Matchings
      population: {use: regretlab.games.claims.Cycle, players: $n}
    seconds: 1e-3 + 1e-7 * n^2
    paper: {sweep: {n: {from: 2, to: 2048, points: 11}}}

  games.ladder:
    trial: regretlab.games.claims.matching_trial
    sweep: {L: {from: 2, to: 256, points: 8}}
    instance:
      use: regretlab.games.claims.Matchings
      population: {use: regretlab.games.claims.Ladder, layers: $L}
    seconds: 1e-3 + 1e-7 * L^2
    paper: {sweep: {L: {from: 4, to: 256, points: 13}}}

  # A turnover this low seldom replaces two players in one round.
  games.dense-matchings:
    trial: regretlab.games.claims.matching_trial
    sweep: {n: {from: 8, to: 256, points: 6}}
    let: {b: 2, replacements: 100}
    instance:
      use: regretlab.games.claims.Matchings
      base: $b
      population:
        use: regretlab.games.Dense
        players: $n
        items: $n
        horizon: $1000 * replacements
        turnover: $0.001 / n
    seeds: 10
    seconds: replacements * (6e-5 + 2e-9 * n^2)
    paper: {sweep: {n: {from: 8, to: 1024, points: 8}}, let: {replacements: 1000}}

  games.layer-widths:
    trial: regretlab.games.claims.matching_trial
    sweep: {b: [1.1, 1.25, 1.5, 2, 3, 4, 8]}
    let: {n: 20}
    instance:
      use: regretlab.games.claims.Matchings
      base: $b
      population: {use: regretlab.games.Dense, players: $n, items: $n, horizon: 250, turnover: 0.01}
    seeds: 10
    seconds: 4e-3
    paper: {let: {n: 200}}

  games.layer-trap:
    trial: regretlab.games.claims.matching_trial
    sweep: {b: [1.1, 1.25, 1.5, 2, 3, 4, 8]}
    instance:
      use: regretlab.games.claims.Matchings
      base: $b
      population: {use: regretlab.games.Given, values: [[1, $0.995 * b], [$0.995 * b, 0]]}
    seconds: 1e-3
    paper: {sweep: {b: {from: 1.1, to: 64, points: 20}}}

  games.churn:
    trial: regretlab.games.auction_trial
    sweep: {p: [1e-4, 3e-4, 1e-3, 3e-3, 1e-2]}
    let: {n: 20, eps: 0.5, T: round(10 / p)}
    instance: &certified
      use: regretlab.games.Auction
      population: &sparse
        {use: regretlab.games.Sparse, players: $n, items: $n, horizon: $T, turnover: $p}
      epsilon: $eps
    algorithms:
      share: &share {use: regretlab.games.FixedShare, step: $log(1 + eps), share: $p}
    seeds: 10
    seconds: &churn-seconds 2e-3 + 6e-9 * n^2 * T
    draw_seconds: &churn-draws 6e-5 * n * p * T
    smoke: &short-churn {let: {T: 200}}
    paper: &long-churn {let: {T: round(100 / p)}}

  # Stale weights do harm only once a slot has changed hands many times.
  games.stale:
    trial: regretlab.games.auction_trial
    sweep: {p: [1e-3, 2e-3]}
    let: {n: 20, eps: 0.5, T: round(50 / p)}
    instance: {<<: *certified, stale: true}
    algorithms: {hedge: *hedge}
    seeds: 10
    seconds: *churn-seconds
    draw_seconds: *churn-draws
    smoke: *short-churn
    paper: *long-churn

  games.slow-churn:
    trial: regretlab.games.auction_trial
    sweep: {p: [2.5e-4, 5e-4, 1e-3]}
    let: {n: 20, eps: 0.5, T: round(5 / p)}
    instance: &changing {use: regretlab.games.Auction, population: *sparse}
    algorithms: {share: *share, hedge: *hedge}
    seeds: 12
    seconds: *churn-seconds
    draw_seconds: *churn-draws
    smoke: *short-churn
    paper: *long-churn

  games.fast-churn:
    extends: games.slow-churn
    sweep: {p: [0.025, 0.05, 0.1]}

  games.needle:
    trial: regretlab.games.claims.needle_trial
    sweep: {m: {from: 2^4, to: 2^16, points: 13}}
    let: {eps: 0.5, p: 1 / (4 * log(m))}
    instance: {use: regretlab.games.claims.Needle, items: $m, turnover: $p}
    algorithms:
      hedge: *hedge
      uniform: {use: regretlab.games.Hedge, step: 0}
    seconds: 2e-3 + 1e-6 * m
    paper: {sweep: {m: {from: 2^4, to: 2^19, points: 16}}}

  games.crowd:
    trial: regretlab.games.auction_trial
    sweep: {n: {from: 8, to: 512, points: 7}}
    let: {eps: 0.5, p: 1 / (12 * log(n)), T: round(4 / p)}
    instance: *changing
    algorithms: {share: *share}
    seeds: 10
    seconds: *churn-seconds
    draw_seconds: *churn-draws
    megabytes: 2e-5 * n^2 * p * T
    paper: {sweep: {n: {from: 8, to: 1024, points: 8}}, let: {T: round(10 / p)}, seeds: 30}

  # The same as games.crowd at 8 items, but the stays do not lengthen as the market grows.
  games.restless-crowd:
    extends: games.crowd
    let: {p: 1 / (12 * log(8))}

  games.private:
    trial: regretlab.games.claims.private_trial
    sweep: {n: {from: 500, to: 32000, points: 7}}
    let: {eps: 0.3, replacements: 60}
    instance:
      {use: regretlab.games.claims.LargeMarket, players: $n, epsilon: $eps, replacements: $replacements}
    seeds: 10
    seconds: 4e-6 * n + replacements * (3e-4 + 2e-7 * n)
    paper: {let: {replacements: 1000}}

  games.private-epsilon:
    trial: regretlab.games.claims.private_trial
    sweep: {eps: [0.25, 0.5, 1, 2, 4]}
    let: {n: 500, replacements: 100}
    instance:
      {use: regretlab.games.claims.LargeMarket, players: $n, epsilon: $eps, replacements: $replacements}
    seeds: 10
    seconds: 5e-6 * n + replacements * 1e-4
    paper: {let: {replacements: 1000}}

  games.private-audit:
    trial: regretlab.games.claims.allocation_audit_trial
    seeds: 1
    sweep: {supply: [10, 100, 400]}
    let: {eps: 2, runs: 2000}
    instance: {use: regretlab.games.claims.Rivals, supply: $supply, epsilon: $eps, runs: $runs, goods: 2}
    seconds: 6e-4 * runs
    smoke: {sweep: {supply: [10]}, let: {runs: 100}}
    paper: {let: {runs: 50000}}

  games.triangle:
    trial: regretlab.games.congestion_trial
    sweep: {copies: {from: 1, to: 128, points: 8}}
    let: {n: 3 * copies}
    instance: {use: regretlab.games.claims.Triangle, copies: $copies}
    algorithms:
      long: {use: regretlab.games.FixedAction, action: 1}
    seconds: 1e-4 * n
    draw_seconds: 0.03
    paper: {sweep: {copies: {from: 1, to: 1024, points: 11}}}

  games.pigou:
    trial: regretlab.games.congestion_trial
    sweep: {n: {from: 4, to: 256, points: 7}}
    let: {T: 3000, eps: 1}
    instance: {use: regretlab.games.Pigou, players: $n, horizon: $T}
    algorithms: {hedge: *hedge}
    seeds: 10
    seconds: 2e-3 + 6e-8 * n * T
    draw_seconds: 0.01
    paper: {sweep: {n: {from: 4, to: 2048, points: 10}}, let: {T: 30000}}

  games.pace-first:
    trial: regretlab.games.pacing_trial
    # Below 2^10 rounds the start at 1 still shows, and the error falls faster than 1/T.
    sweep: {T: {from: 2^10, to: 2^18, points: 9}}
    instance:
      {use: regretlab.games.SymmetricBidders, horizon: $T, bidders: 4, allowance: 0.1, rule: first}
    algorithms:
      pace: {use: regretlab.games.Pace, guarded: false}
      by_spend: {use: regretlab.games.Pace, guarded: false, by_spend: true}
    seeds: 120
    seconds: 5e-4 + 6e-8 * T
    paper: *longer

  games.pace-second:
    trial: regretlab.games.pacing_trial
    sweep: {T: {from: 2^10, to: 2^18, points: 9}}
    instance:
      use: regretlab.games.SymmetricBidders
      horizon: $T
      bidders: 4
      allowance: 0.075
      rule: second
    algorithms: &paced-and-not
      adaptive: &adaptive {use: regretlab.games.AdaptivePacing, step: $4 / sqrt(T)}
      unpaced: {use: regretlab.games.AdaptivePacing, step: 0}
    seeds: 30
    seconds: 5e-4 + 6e-8 * T
    paper: *longer

  games.rich-and-keen:
    trial: regretlab.games.pacing_trial
    sweep: {v: [0.0125, 0.025, 0.05, 0.1, 0.2, 0.4]}
    let: {T: 2^16}
    instance:
      use: regretlab.games.ItemTypes
      horizon: $T
      values: [[1], [$v]]
      allowances: [$v, 1]
      rule: second
    algorithms: {adaptive: *adaptive}
    seconds: 0.01 + 4e-8 * T
    paper: {let: {T: 2^22}}

  games.overpaced:
    trial: regretlab.games.pacing_trial
    sweep: {v: [0.1, 0.2, 0.4]}
    let: {T: 2^10}
    instance:
      use: regretlab.games.ItemTypes
      horizon: $T
      values: [[1], [$v]]
      allowances: [1, 1]
      rule: second
    algorithms:
      frozen: {use: regretlab.games.AdaptivePacing, step: 0, multipliers: [0.05, 1]}
    seconds: 0.01
    paper: {let: {T: 2^16}}

  games.random-markets:
    trial: regretlab.games.pacing_trial
    sweep: {T: {from: 2^8, to: 2^16, points: 5}}
    instance:
      {use: regretlab.games.RandomItemTypes, horizon: $T, bidders: 3, types: 4, rule: second}
    algorithms: *paced-and-not
    seeds: 10
    seconds: 5e-3 + 5e-8 * T
    draw_seconds: 0.04
    paper: {sweep: {T: {from: 2^8, to: 2^20, points: 7}}}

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
  games.fp-zero-sum: &fp-zero-sum
    statement: In rock-paper-scissors, fictitious play nears equilibrium as 1/√T.
    source: &talk "Tardos, Learning and Games, day 3"
    origin: reconstructed
    note: Convergence in zero-sum games is a theorem. This rate is measured, and is not general.
    experiment: games.fp-rock-paper-scissors
    value: largest_gap
    label: Nash gap, peak after T/2
    rate: O(1/sqrt(T))
    attained: true
    control: {statement: "Shapley's game, which is not zero-sum", experiment: games.fp-shapley}

  games.fp-pennies:
    <<: *fp-zero-sum
    statement: In matching pennies, fictitious play nears equilibrium as 1/√T.
    experiment: games.fp-pennies

  games.fp-regret:
    statement: Fictitious play can have linear regret.
    source: *talk
    origin: reconstructed
    experiment: games.alternating
    value: fictitious.regret
    rate: Omega(T)
    attained: true
    control: {statement: Hedge on the same utilities, value: hedge.regret}

  games.hedge-average:
    statement: In a zero-sum game, Hedge's average strategies are within O(1/√T) of equilibrium.
    source: *talk
    origin: reconstructed
    note: The gap is the sum of the regrets over T. The bound is Hedge's, for payoffs that span 2.
    experiment: games.hedge-cycles
    value: gap
    label: Nash gap
    over: every
    at_most: 4 * (log(4) / (eta * T) + eta / 8)
    control: {statement: "The current strategies, which cycle", value: current_gap}

  games.approx-regret:
    statement: Hedge earns nearly 1 − ε/2 of the best action's total, less ln(d)/ε.
    source: &approximate "Foster and others, in Tardos's talk: approximate regret"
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
    source: *approximate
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
    source: *approximate
    origin: talk
    experiment: games.steady-actions
    value: regret
    rate: Theta(log(d))
    control: {statement: No dependence on the actions, rate: O(1)}

  games.approx-regret-epsilon:
    statement: If one action is always best, Hedge's regret grows as 1/ε.
    source: *approximate
    origin: talk
    experiment: games.steady-epsilon
    value: regret
    against: 1/eps
    rate: Theta(1/eps)
    control: {statement: The square root of 1/ε, rate: O(sqrt(1/eps))}

  games.subset-regret:
    statement: Bidding on subsets of m items has a regret term of m/ε, not ln(m)/ε.
    source: *talk
    origin: talk
    note: Utilities are scaled to [0, 1]. In units of value the regret is about m times larger.
    experiment: games.fixed-rival
    value: regret
    rate: Theta(m / eps)
    short_range: true
    control: {statement: The term for single items, rate: O(log(m + 1) / eps)}

  games.shifting:
    statement: Against k changes of action, fixed share has regret of order √(kT ln(dT/k)).
    source: &shifting "Tardos's talk: learning with a recency bias"
    origin: reconstructed
    experiment: games.switch
    value: share.regret
    rate: &shifting-rate O(sqrt(k * T * log(d * T / k)))
    attained: true
    control: {statement: "Hedge, which never forgets", value: hedge.regret}

  games.shifting-changes:
    statement: Fixed share's regret is of order √(kT ln(dT/k)) as k grows too.
    source: *shifting
    origin: reconstructed
    note: The best action changes every 256 rounds, so T grows with k.
    experiment: games.switch-changes
    value: share.regret
    rate: *shifting-rate
    attained: true
    control: {statement: The same rate without k, rate: O(sqrt(T * log(d * T)))}

  games.shifting-log:
    statement: At a fixed ε, the regret of fixed share grows as ln T.
    source: *shifting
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
    source: &restarts "Tardos's talk: the argument by restarts"
    origin: reconstructed
    note: Restarting is weaker than fixed share. The slide's last line prints the stronger bound.
    experiment: games.many-switches
    value: regret
    rate: &restart-rate O(T^(2/3) * k^(1/3))
    attained: true
    control: {statement: The rate of fixed share, rate: *shifting-rate}

  games.restart-changes:
    statement: Restarted Hedge's regret is of order T^(2/3) k^(1/3) as k grows too.
    source: *restarts
    origin: reconstructed
    note: The best action changes every 256 rounds, so T grows with k.
    experiment: games.switch-changes
    value: restart.regret
    rate: *restart-rate
    attained: true
    control: {statement: The same rate without k, rate: O(T^(2/3))}

  games.auction-poa:
    statement: Without overbidding, second-price auctions keep half the welfare, less regret.
    source: &smooth "Tardos's talk: unit-demand auctions are (1, 1)-smooth"
    origin: talk
    note: Learners do far better than the bound. Both controls are equilibria, with no regret.
    experiment: games.auction
    value: efficiency
    over: every
    at_least: 1/2 - regret / (2 * optimum)
    control:
      - {statement: A bluff above all values, experiment: games.bluff}
      - {statement: One player bids on every item, experiment: games.hog}

  games.auction-tight:
    statement: An equilibrium without overbidding can have as little as half the optimal welfare.
    source: *smooth
    origin: ours
    note: Two players and two items. The values differ by 1/closeness. Regret is added, and is 0.
    experiment: games.crossed
    value: efficiency + regret
    label: efficiency
    limit: 1/2
    tolerance: 0.01
    control: {statement: The first-price guarantee, limit: 1 - 1/e}

  games.first-price:
    statement: First-price auctions keep 1 − 1/e of the optimal welfare, less regret and the grid.
    source: "Tardos's talk asks why overbidding does no harm at first price; the bound is recalled"
    origin: ours
    experiment: games.first-price
    value: efficiency
    over: every
    at_least: 1 - 1/e - (regret + n * T / levels) / optimum
    control:
      statement: The bluff at second price
      experiment: games.bluff
      at_least: 1 - 1/e - regret / optimum

  games.first-price-bluff:
    statement: At first price, a bid above all values is no equilibrium.
    source: *talk
    origin: talk
    note: The top value is v. A bidder with value 5 bids v + 1, and would gain v − 4 by leaving.
    experiment: games.bluff-first-price
    value: regret
    over: every
    at_least: v - 4
    control: {statement: The same bids at second price, experiment: games.bluff}

  games.opt-unstable:
    statement: One replacement can change the optimal item of every other player.
    source: &stable "Lykouris, Syrgkanis and Tardos 2016, in Tardos's talk: stable matchings"
    origin: talk
    experiment: games.cycle
    value: optimum_moved
    label: other players moved
    over: every
    at_least: n - 1
    control: {statement: The layered matching, value: layered_moved}
    beside:
      - &moved
        title: Random values
        label: other players moved
        experiment: games.dense-matchings
        curves: {optimum: optimum_moved, layered: layered_moved}

  games.layered-stable:
    statement: With L layers, a replacement causes at most 2L moves, for any number of players.
    source: *stable
    origin: reconstructed
    experiment: games.dense-matchings
    value: layered_moves
    label: most moves
    over: every
    at_most: 2 * layers
    shown_as: 2 * L
    control: {statement: The optimum on the cycle, experiment: games.cycle, value: optimum_moves}
    beside: [*moved]

  games.layered-ladder:
    statement: In the layered matching, one departure can cause a move in every layer but one.
    source: *stable
    origin: ours
    experiment: games.ladder
    value: layered_moves
    label: moves
    over: every
    at_least: layers - 1
    shown_as: L - 1
    control: {statement: Only log L moves, at_most: log2(layers), shown_as: log2(L)}

  games.layered-value:
    statement: With layers a factor b apart, the matching has at least 1/(2b) of the optimal value.
    source: *stable
    origin: talk
    note: The control's pair of players meets the bound, so it is tight.
    experiment: games.layer-widths
    value: ratio
    label: share of the optimum
    over: every
    at_least: 1 / (2 * b)
    control:
      statement: A guarantee of 1/2, on the worst pair of players
      experiment: games.layer-trap
      at_least: 1/2

  games.dynamic-poa:
    statement: In a changing population, fixed share stays above the certified efficiency.
    source: &dynamic "Lykouris, Syrgkanis and Tardos 2016, in Tardos's talk: the main result"
    origin: reconstructed
    note: The floor is far below what learners reach, so passing it is weak evidence by itself.
    experiment: games.churn
    value: efficiency
    at_least: certified
    shown_as: certified_efficiency
    control: {statement: Newcomers inherit their slot's Hedge weights, experiment: games.stale}

  games.recency-helps:
    statement: At low turnover, fixed share is more efficient than Hedge that starts on arrival.
    source: *shifting
    origin: ours
    experiment: games.slow-churn
    value: share.efficiency - hedge.efficiency
    label: efficiency gained
    at_least: 0
    control: {statement: High turnover, experiment: games.fast-churn}
    beside:
      - title: Low turnover
        label: efficiency
        against: 1/p
        curves: &learners {fixed share: share.efficiency, Hedge: hedge.efficiency}
      - title: High turnover
        label: efficiency
        experiment: games.fast-churn
        against: 1/p
        curves: *learners

  games.churn-threshold:
    statement: A lone learner keeps half the welfare at a turnover of 1/(4 ln m).
    source: *dynamic
    origin: reconstructed
    experiment: games.needle
    value: hedge.efficiency
    over: every
    at_least: 1/2
    control: {statement: Uniform play, value: uniform.efficiency}

  games.churn-lifetime:
    statement: The stay that a lone learner needs for half the welfare grows as ln m.
    source: *dynamic
    origin: reconstructed
    experiment: games.needle
    value: hedge.lifetime
    label: mean stay, 1/p
    rate: Theta(log(m))
    control: {statement: A stay that does not depend on m, rate: O(1)}
    beside:
      - label: stay ÷ ln m
        curves: {measured: hedge.lifetime / log(m), limit: 1 / (log(1 + eps) * log(2))}

  games.churn-crowd:
    statement: With n players and n items, half the welfare survives a turnover of 1/(12 ln n).
    source: *dynamic
    origin: reconstructed
    note: The constant 12 is ours. The certified floor is too low to say this.
    experiment: games.crowd
    value: efficiency
    at_least: 1/2
    control: {statement: Turnover stays at its level for 8 items, experiment: games.restless-crowd}

  games.jdp-stable:
    statement: Coupled private prices change in at most a share tanh(ε/2) of replacements.
    source: &private "Tardos's talk: joint privacy and the coupling lemma give stable solutions"
    origin: reconstructed
    note: The bound is on the mean. Changes are so rare that each single run is held to it.
    experiment: games.private
    value: switches
    label: share that change prices
    over: every
    at_most: &tanh (exp(eps) - 1) / (exp(eps) + 1)
    control: &redrawn {statement: Prices drawn afresh each time, value: redrawn_switches}
    beside:
      - {label: chance of a change, curves: {total variation: distance}}

  games.jdp-epsilon:
    statement: The bound tanh(ε/2) on changes of prices holds for strong and weak privacy.
    source: *private
    origin: reconstructed
    experiment: games.private-epsilon
    value: switches
    label: share that change prices
    over: every
    at_most: *tanh
    control: *redrawn
    beside:
      - {label: chance of a change, curves: {observed: switches, total variation: distance}}

  games.jdp-privacy:
    statement: An audit of what the other players get finds no more than the ε that is claimed.
    source: *private
    origin: reconstructed
    note: A 99.9% lower confidence bound. An audit can refute privacy, never prove it.
    experiment: games.private-audit
    value: epsilon
    label: lower bound on ε
    over: every
    at_most: eps
    control:
      - {statement: The first who demand a good get it, value: first_come}
      - {statement: "The same, with half of the supply held back", value: fixed_margin}

  games.jdp-welfare:
    statement: The welfare that private prices lose fades as 1/√n.
    source: *private
    origin: reconstructed
    note: >-
      The talk claims only that it fades. The loss is taken against the least dual value. Up to
      2,000 players the margin exceeds the supply, and three quarters of the welfare is lost.
    experiment: games.private
    value: loss
    label: share of welfare lost
    rate: O(1/sqrt(n))
    control: {statement: "Uniform prices, as with ε = 0", value: blind_loss}

  games.congestion-poa:
    statement: Linear congestion costs at most 5/2 of the optimum, and an equilibrium attains that.
    source: &congestion "Tardos's talk: the price of anarchy in linear congestion games"
    origin: talk
    note: The profile is scripted, and its regret is 0. Learners end near the optimum of this game.
    experiment: games.triangle
    against: n
    value: ratio
    label: cost ÷ optimum
    over: every
    at_most: 5/2 + 3/2 * regret / optimum
    control: {statement: The bound for large games, at_most: 4/3 * (1 + regret / optimum)}

  games.congestion-large:
    statement: With small players, congestion costs at most 4/3 of the optimum, as Hedge does.
    source: *congestion
    origin: talk
    note: The game is Pigou's two links. Granularity is the term for the players' size.
    experiment: games.pigou
    value: ratio
    label: cost ÷ optimum
    over: every
    at_most: 4/3 * (1 + (granularity + regret) / optimum)
    control:
      statement: Many players who are not small, without the term for their size
      experiment: games.triangle
      against: n
      at_most: 4/3 * (1 + regret / optimum)

  games.lemons:
    statement: A buyer who favours recent rounds bids more than the best bid, 3, for a used car.
    source: &lemons-source "Fudenberg and Peysakhovich 2014, in Tardos's talk"
    origin: reconstructed
    note: This is a claim about the discounted leader. No data on people is used.
    experiment: games.lemons
    value: recent.mean_action
    label: mean bid
    at_least: 3
    control: {statement: All rounds count equally, value: patient.mean_action}

  games.lemons-payoff:
    statement: As its memory lengthens, a used-car buyer's payoff tends to the best, 6/11.
    source: *lemons-source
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

  games.pace-first:
    statement: At first price, PACE learns the equilibrium multipliers, with squared error 1/T.
    source: "The open problem in Tardos's talk; the rule is Gao, Kroer and Peysakhovich's"
    origin: ours
    note: The bound that we recall has a further ln T, which this market does not show.
    experiment: games.pace-first
    value: pace.error
    label: squared error
    rate: O(1/T)
    attained: true
    control: {statement: Money spent in place of value won, value: by_spend.error}

  games.pace-second:
    statement: At second price, symmetric bidders learn to pace, with squared error 1/√T.
    source: &adaptive-source "The open problem in Tardos's talk; the rule is Balseiro and Gur's"
    origin: ours
    note: This rate is measured on one market. Convergence in general is open.
    experiment: games.pace-second
    value: adaptive.late_error
    label: squared error after T/2
    rate: O(1/sqrt(T))
    control: {statement: No pacing, value: unpaced.late_error}

  games.pace-runout:
    statement: Paced bidders run out of money only in the last share 1/√T of the rounds.
    source: *adaptive-source
    origin: ours
    experiment: games.pace-second
    value: adaptive.short
    label: share of rounds short
    rate: O(1/sqrt(T))
    control: {statement: No pacing, value: unpaced.short}

  games.liquid-welfare:
    statement: Adaptive pacing keeps half the optimal liquid welfare, and can keep little more.
    source: "The open problem in Tardos's talk; the guarantee is by Gaitonde and others"
    origin: ours
    note: One bidder values the good at 1 and can spend v per round. A rich one values it at v.
    axis_labels: {v: value}
    experiment: games.rich-and-keen
    value: liquid_ratio
    label: share of the optimum
    over: every
    at_least: 1/2
    control: {statement: A bidder paces without need, experiment: games.overpaced}

  games.dominated:
    statement: Hedge keeps a positive probability on dominated actions, below exp(−ηδT).
    source: &exercises "Tardos's talk: the exercises on dominated strategies"
    origin: reconstructed
    note: The actions are worse by δ. The logarithm is finite, so the probability is positive.
    experiment: games.shadow
    value: -log(dominated)
    label: −ln probability
    over: every
    at_least: eta * delta * T
    control: {statement: Twice the exponent, at_least: 2 * eta * delta * T}

  games.dominated-coarse:
    statement: A coarse correlated equilibrium can put all its probability on dominated actions.
    source: *exercises
    origin: reconstructed
    experiment: games.shadow-equilibria
    value: coarse
    label: largest probability
    over: every
    at_least: min(1, 1 / (2 * delta))
    control: {statement: Correlated equilibria, value: correlated}

  games.ce-limit:
    statement: Play can be steered to within O(1/T) of a chosen correlated equilibrium.
    source: &limit "Tardos's talk: every correlated equilibrium is a limit of no-regret play"
    origin: reconstructed
    note: The target is the worst correlated equilibrium of chicken.
    experiment: games.chicken
    value: steering.distance
    label: distance from the target
    over: every
    at_most: 2 / T
    control: {statement: Hedge, value: hedge.distance}

  games.ce-regret:
    statement: Steered play has bounded regret.
    source: *limit
    origin: reconstructed
    note: The counts misplace under 2 rounds, and the gains from a deviation span 3.
    experiment: games.chicken
    value: steering.regret
    over: every
    at_most: 6
    control: {statement: A target that is no equilibrium, value: peaceful.regret}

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

figures:
  games.large-auctions:
    statement: Learners' efficiency as auctions get large, with and without turnover.
    source: "Tardos's talk: the price of anarchy of auctions tends to 1 in large games"
    note: >-
      Players run Hedge for a fixed number of rounds. Two goods have n/4 copies each, sold at one
      price. Or else all n items differ, which takes longer to learn.
    experiment: games.copies
    panels:
      - &two-goods {title: Two goods, label: efficiency, curves: {Hedge: efficiency}}
      - {<<: *two-goods, title: "Two goods, turnover 0.002", experiment: games.copies-turnover}
      - {<<: *two-goods, title: All n items differ, experiment: games.auction}
      - title: Two goods at private prices
        label: efficiency
        experiment: games.private
        curves: {private prices: 1 - loss}

  games.pace-open:
    statement: Whether second-price pacing converges in general is open. These are random markets.
    source: The open problem in Tardos's talk; the experiment is ours
    note: >-
      Three bidders and four types of item. The error is from the equilibrium with most revenue.
      Unpaced bidders also have good liquid welfare, but run out of money early.
    experiment: games.random-markets
    panels:
      - label: squared error after T/2
        curves: {adaptive: adaptive.late_error, unpaced: unpaced.late_error}
      - label: liquid welfare ÷ optimum
        curves: {adaptive: adaptive.liquid_ratio, unpaced: unpaced.liquid_ratio}
      - label: share of rounds short
        curves: {adaptive: adaptive.short, unpaced: unpaced.short}
