# Games: changing populations, and the matchings that follow them.
# The format is described in docs/studies.md, the claims in docs/games.md.

topic: Learning in games
axis_labels: {n: players, m: items, L: layers, b: ratio between layers, p: turnover, 1/p: mean stay}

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
    instances:
      dense:
        use: regretlab.games.claims.Matchings
        base: $b
        population: &seldom-replaced
          use: regretlab.games.Dense
          players: $n
          items: $n
          horizon: $1000 * replacements
          turnover: $0.001 / n
      sparse:
        use: regretlab.games.claims.Matchings
        base: $b^(1/4) # The values span a factor of 2, not 16.
        population: {<<: *seldom-replaced, use: regretlab.games.Sparse}
    seeds: 10
    seconds: replacements * (6e-5 + 2e-9 * n^2)
    paper: {sweep: {n: {from: 8, to: 1024, points: 8}}, let: {replacements: 1000}}

  games.layer-widths:
    trial: regretlab.games.claims.matching_trial
    sweep: {b: [1.1, 1.25, 1.5, 2, 3, 4, 8]}
    let: {n: 20}
    instances:
      dense:
        instance:
          use: regretlab.games.claims.Matchings
          base: $b
          population:
            {use: regretlab.games.Dense, players: $n, items: $n, horizon: 250, turnover: 0.01}
        seeds: 10
        paper: {let: {n: 200}}
      trap:
        use: regretlab.games.claims.Matchings
        base: $b
        population: {use: regretlab.games.Given, values: [[1, $0.995 * b], [$0.995 * b, 0]]}
    seconds: 4e-3

  games.churn:
    trial: regretlab.games.auction_trial
    sweep: {p: [3e-4, 1e-3, 3e-3, 1e-2]}
    let: {n: 20, eps: 0.5, T: round(5 / p)}
    instances:
      sparse: &certified
        use: regretlab.games.Auction
        population: &changing
          {use: regretlab.games.Sparse, players: $n, items: $n, horizon: $T, turnover: $p}
        epsilon: $eps
      dense: {<<: *certified, population: {<<: *changing, use: regretlab.games.Dense}}
    algorithms:
      share: {use: regretlab.games.FixedShare, step: $log(1 + eps), share: $p}
      uniform: {use: regretlab.games.Hedge, step: 0}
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
    sweep: {p: [3e-4, 1e-3, 3e-3, 1e-2, 3e-2, 0.1]}
    let: {n: 20, eps: 0.5, T: round(5 / p)}
    instance:
      use: regretlab.games.Auction
      population: {use: regretlab.games.Sparse, players: $n, items: $n, horizon: $T, turnover: $p}
    algorithms:
      share: {use: regretlab.games.FixedShare, step: $log(1 + eps), share: $p}
      hedge: {use: regretlab.games.Hedge, step: $log(1 + eps)}
    seeds: 10
    seconds: 2e-3 + 6e-9 * n^2 * T
    draw_seconds: 6e-5 * n * p * T
    smoke: {let: {T: 200}}
    paper: {let: {T: round(100 / p)}}

  # By Hedge's bound, a lone learner's efficiency is at least c - p ln(m) / ε. This p makes it 1/2.
  games.needle:
    trial: regretlab.games.claims.needle_trial
    sweep: {m: {from: 2^4, to: 2^16, points: 13}}
    let: {eps: 0.5, p: (log(1 + eps) - eps / 2) / log(m)}
    instance: {use: regretlab.games.claims.Needle, items: $m, turnover: $p}
    algorithms:
      hedge: {use: regretlab.games.Hedge, step: $log(1 + eps)}
      uniform: {use: regretlab.games.Hedge, step: 0}
    seconds: 2e-3 + 1e-6 * m
    paper: {sweep: {m: {from: 2^4, to: 2^19, points: 16}}}

  games.crowd:
    trial: regretlab.games.auction_trial
    sweep: {n: {from: 4, to: 256, points: 7}}
    let: {eps: 0.5, p: (log(1 + eps) - eps / 2) / log(n), T: round(4 / p)}
    instances:
      sparse:
        use: regretlab.games.Auction
        population: {use: regretlab.games.Sparse, players: $n, items: $n, horizon: $T, turnover: $p}
      dense:
        use: regretlab.games.Auction
        population: {use: regretlab.games.Dense, players: $n, items: $n, horizon: $T, turnover: $p}
    algorithms:
      share: {use: regretlab.games.FixedShare, step: $log(1 + eps), share: $p}
      uniform: {use: regretlab.games.Hedge, step: 0}
    seeds: 10
    seconds: 2e-3 + 6e-9 * n^2 * T
    draw_seconds: 6e-5 * n * p * T
    megabytes: 2e-5 * n^2 * p * T
    paper: {sweep: {n: {from: 8, to: 1024, points: 8}}, let: {T: round(10 / p)}, seeds: 30}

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
      - title: Random values
        label: other players moved
        experiment: games.dense-matchings
        instances: [dense]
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
    note: The pair of players in the trap meets the bound, so it is tight.
    experiment: games.layer-widths
    value: ratio
    label: share of the optimum
    over: every
    at_least: 1 / (2 * b)
    control: {statement: A guarantee of 1/2, at_least: 1/2}

  games.dynamic-poa:
    statement: In a changing population, fixed share stays above the certified efficiency.
    source: "Lykouris, Syrgkanis and Tardos 2016, in Tardos's talk: the main result"
    origin: reconstructed
    note: The floor is ours, and far below what learners reach. Newcomers are random, not the worst.
    experiment: games.churn
    value: share.efficiency
    at_least: share.certified
    shown_as: certified_efficiency
    idle: uniform
    control:
      statement: Newcomers inherit their slot's Hedge weights
      experiment: games.stale
      value: efficiency
      at_least: certified
      shown_as: certified_efficiency

  games.churn-threshold:
    statement: A lone learner keeps half the welfare at a turnover of (ln(1 + ε) − ε/2)/ln m.
    source: "Our simplest case of the main result in Tardos's talk"
    note: The constant follows from Hedge's bound.
    experiment: games.needle
    value: hedge.efficiency
    over: every
    at_least: 1/2
    idle: uniform
    beside:
      - label: stay for half the welfare ÷ ln m
        curves: {measured: hedge.lifetime / log(m), limit: 1 / (log(1 + eps) * log(2))}

  games.churn-crowd:
    statement: With n players and n items, a fixed share of welfare survives a turnover of order 1/ln n.
    source: "Lykouris, Syrgkanis and Tardos 2016, in Tardos's talk: the main result"
    origin: reconstructed
    note: The turnover is that at which a lone learner is sure of half. Newcomers are random.
    experiment: games.crowd
    value: share.efficiency
    rate: Omega(1)
    idle: uniform

figures:
  games.recency-helps:
    statement: A recency bias helps at low turnover, and harms at high turnover.
    source: "Tardos's talk: learning with a recency bias"
    note: Fixed share's share equals the turnover. Both learners start afresh with each newcomer.
    experiment: games.slow-churn
    panels:
      - label: efficiency
        curves: {fixed share: share.efficiency, Hedge: hedge.efficiency}
      - label: efficiency gained
        curves: {fixed share less Hedge: share.efficiency - hedge.efficiency}
