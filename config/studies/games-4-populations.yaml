# Games: changing populations, and the matchings that follow them.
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
      population:
        {use: regretlab.games.Sparse, players: $n, items: $n, horizon: $T, turnover: $p}
      epsilon: $eps
    algorithms:
      share: {use: regretlab.games.FixedShare, step: $log(1 + eps), share: $p}
    seeds: 10
    seconds: 2e-3 + 6e-9 * n^2 * T
    draw_seconds: 6e-5 * n * p * T
    smoke: &short-churn {let: {T: 200}}
    paper: &long-churn {let: {T: round(100 / p)}}

  # Stale weights do harm only once a slot has changed hands many times.
  games.stale:
    trial: regretlab.games.auction_trial
    sweep: {p: [1e-3, 2e-3]}
    let: {n: 20, eps: 0.5, T: round(50 / p)}
    instance: {<<: *certified, stale: true}
    algorithms: {hedge: {use: regretlab.games.Hedge, step: $log(1 + eps)}}
    seeds: 10
    seconds: 2e-3 + 6e-9 * n^2 * T
    draw_seconds: 6e-5 * n * p * T
    smoke: *short-churn
    paper: *long-churn

  games.slow-churn:
    trial: regretlab.games.auction_trial
    sweep: {p: [2.5e-4, 5e-4, 1e-3]}
    let: {n: 20, eps: 0.5, T: round(5 / p)}
    instance:
      use: regretlab.games.Auction
      population: {use: regretlab.games.Sparse, players: $n, items: $n, horizon: $T, turnover: $p}
    algorithms:
      share: {use: regretlab.games.FixedShare, step: $log(1 + eps), share: $p}
      hedge: {use: regretlab.games.Hedge, step: $log(1 + eps)}
    seeds: 12
    seconds: 2e-3 + 6e-9 * n^2 * T
    draw_seconds: 6e-5 * n * p * T
    smoke: {let: {T: 200}}
    paper: {let: {T: round(100 / p)}}

  games.fast-churn:
    extends: games.slow-churn
    sweep: {p: [0.025, 0.05, 0.1]}

  games.needle:
    trial: regretlab.games.claims.needle_trial
    sweep: {m: {from: 2^4, to: 2^16, points: 13}}
    let: {eps: 0.5, p: 1 / (4 * log(m))}
    instance: {use: regretlab.games.claims.Needle, items: $m, turnover: $p}
    algorithms:
      hedge: {use: regretlab.games.Hedge, step: $log(1 + eps)}
      uniform: {use: regretlab.games.Hedge, step: 0}
    seconds: 2e-3 + 1e-6 * m
    paper: {sweep: {m: {from: 2^4, to: 2^19, points: 16}}}

  games.crowd:
    trial: regretlab.games.auction_trial
    sweep: {n: {from: 8, to: 512, points: 7}}
    let: {eps: 0.5, p: 1 / (12 * log(n)), T: round(4 / p)}
    instance:
      use: regretlab.games.Auction
      population: {use: regretlab.games.Sparse, players: $n, items: $n, horizon: $T, turnover: $p}
    algorithms: {share: {use: regretlab.games.FixedShare, step: $log(1 + eps), share: $p}}
    seeds: 10
    seconds: 2e-3 + 6e-9 * n^2 * T
    draw_seconds: 6e-5 * n * p * T
    megabytes: 2e-5 * n^2 * p * T
    paper: {sweep: {n: {from: 8, to: 1024, points: 8}}, let: {T: round(10 / p)}, seeds: 30}

  # The same as games.crowd at 8 items, but the stays do not lengthen as the market grows.
  games.restless-crowd:
    extends: games.crowd
    let: {p: 1 / (12 * log(8))}

claims:
  games.opt-unstable:
    statement: One replacement can change the optimal item of every other player.
    source: "Lykouris, Syrgkanis and Tardos 2016, in Tardos's talk: stable matchings"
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
    source: "Lykouris, Syrgkanis and Tardos 2016, in Tardos's talk: stable matchings"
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
    source: "Lykouris, Syrgkanis and Tardos 2016, in Tardos's talk: stable matchings"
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
    source: "Lykouris, Syrgkanis and Tardos 2016, in Tardos's talk: stable matchings"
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
    source: "Lykouris, Syrgkanis and Tardos 2016, in Tardos's talk: the main result"
    origin: reconstructed
    note: The floor is far below what learners reach, so passing it is weak evidence by itself.
    experiment: games.churn
    value: efficiency
    at_least: certified
    shown_as: certified_efficiency
    control: {statement: Newcomers inherit their slot's Hedge weights, experiment: games.stale}

  games.recency-helps:
    statement: At low turnover, fixed share is more efficient than Hedge that starts on arrival.
    source: "Tardos's talk: learning with a recency bias"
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
    source: "Lykouris, Syrgkanis and Tardos 2016, in Tardos's talk: the main result"
    origin: reconstructed
    experiment: games.needle
    value: hedge.efficiency
    over: every
    at_least: 1/2
    control: {statement: Uniform play, value: uniform.efficiency}

  games.churn-lifetime:
    statement: The stay that a lone learner needs for half the welfare grows as ln m.
    source: "Lykouris, Syrgkanis and Tardos 2016, in Tardos's talk: the main result"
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
    source: "Lykouris, Syrgkanis and Tardos 2016, in Tardos's talk: the main result"
    origin: reconstructed
    note: The constant 12 is ours. The certified floor is too low to say this.
    experiment: games.crowd
    value: efficiency
    at_least: 1/2
    control: {statement: Turnover stays at its level for 8 items, experiment: games.restless-crowd}
