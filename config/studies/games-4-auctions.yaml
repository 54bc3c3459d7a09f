# Games: the price of anarchy of auctions.
# Learners seldom find a bad equilibrium, so tightness and controls use scripted profiles.
# The format is described in docs/studies.md, the claims in docs/games.md.

topic: Learning in games
axis_labels: {n: players, m: items, v: top value}

experiments:
  games.auction:
    trial: regretlab.games.auction_trial
    sweep: {n: {from: 2, to: 64, points: 6}}
    let: {T: 1000, eps: 0.5, c: log(1 + eps) / eps}
    instances:
      dense:
        use: regretlab.games.Auction
        population: {use: regretlab.games.Dense, players: $n, items: $n, horizon: $T}
      sparse:
        instance:
          use: regretlab.games.Auction
          population: {use: regretlab.games.Sparse, players: $n, items: $n, horizon: $T}
        seeds: 60 # With two players, a rare draw has an optimum near 0 and a floor far below it.
    algorithms:
      hedge: {use: regretlab.games.Hedge, step: $log(1 + eps)}
      uniform: {use: regretlab.games.Hedge, step: 0}
    seeds: 10
    seconds: 2e-3 + 8e-9 * n^2 * T
    paper: {sweep: {n: {from: 2, to: 256, points: 8}}, let: {T: 20000}}

  games.copies:
    trial: regretlab.games.auction_trial
    sweep: {n: {from: 8, to: 256, points: 6}}
    let: {T: 2000, eps: 0.5, p: 0}
    instance:
      use: regretlab.games.Auction
      population: {use: regretlab.games.Dense, players: $n, items: 2, horizon: $T, turnover: $p}
      copies: $n / 4
    algorithms: {hedge: {use: regretlab.games.Hedge, step: $log(1 + eps)}}
    seeds: 10
    seconds: 2e-3 + 6e-8 * n * T
    draw_seconds: (1 + p * T) * n * (2e-5 + 1e-9 * n^2)
    paper: {sweep: {n: {from: 8, to: 512, points: 7}}, let: {T: 10000}}

  games.copies-turnover:
    extends: games.copies
    let: {p: 0.002}

  games.first-price:
    trial: regretlab.games.auction_trial
    sweep: {n: [2, 3, 4, 6, 8]}
    let: {T: 2000, levels: 20, d: n * (levels + 1)}
    instance:
      use: regretlab.games.Auction
      population: {use: regretlab.games.Dense, players: $n, items: $n, horizon: $T}
      rule: first
      levels: $levels
    algorithms:
      hedge: {use: regretlab.games.Hedge}
      uniform: {use: regretlab.games.Hedge, step: 0}
    seeds: 10
    seconds: 2e-3 + 2e-7 * n^2 * T
    paper: {let: {T: 20000}}

  games.bluff:
    trial: regretlab.games.claims.profile_trial
    sweep: {v: [12.5, 25, 50, 100, 200]}
    instance: {use: regretlab.games.claims.bluff, top_value: $v}
    seconds: 1e-3
    paper: {sweep: {v: {from: 10, to: 10000, points: 10}}}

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

claims:
  games.auction-poa:
    statement: Without overbidding, no-regret bidders keep nearly half the welfare at second price.
    source: "Tardos's talk: unit-demand auctions are (1, 1)-smooth"
    origin: talk
    note: >-
      The floor has Hedge's bound on regret, with c = ln(1 + ε)/ε, since any play meets the floor
      with its own regret. Learners do far better. The controls that overbid are equilibria.
    experiment: games.auction
    value: hedge.efficiency
    at_least: (c - n * log(n) / (eps * hedge.optimum)) / (1 + c)
    shown_as: (c - n * log(n) / (eps * OPT)) / (1 + c)
    idle: uniform
    control:
      - &overbidding
        statement: A bluff above all values
        experiment: games.bluff
        value: efficiency
        over: every
        at_least: 1/2 - regret / (2 * optimum)
      - {<<: *overbidding, statement: One player bids on every item, experiment: games.hog}

  games.auction-tight:
    statement: An equilibrium without overbidding can have as little as half the optimal welfare.
    source: "Tardos's talk: unit-demand auctions are (1, 1)-smooth"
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
    origin: cited
    note: The floor has Hedge's bound on regret, for utilities that span 2.
    experiment: games.first-price
    value: hedge.efficiency
    at_least: 1 - 1/e - n * (sqrt(2 * T * log(d)) + T / levels) / hedge.optimum
    shown_as: 1 - 1/e - n * (sqrt(2 * T * log(d)) + T / levels) / OPT
    idle: uniform
    control:
      statement: The bluff at second price
      experiment: games.bluff
      value: efficiency
      over: every
      at_least: 1 - 1/e - regret / optimum

figures:
  games.large-auctions:
    statement: Learners' efficiency as auctions get large, with and without turnover.
    source: "Tardos's talk: the price of anarchy of auctions tends to 1 in large games"
    note: >-
      Players run Hedge for a fixed number of rounds. Two goods have n/4 copies each, sold at one
      price. Or else all n items differ, which takes longer to learn.
    experiment: games.copies
    panels:
      - &two-goods {title: Two goods, label: efficiency, curves: {Hedge: hedge.efficiency}}
      - {<<: *two-goods, title: "Two goods, turnover 0.002", experiment: games.copies-turnover}
      - {<<: *two-goods, title: All n items differ, experiment: games.auction, instances: [dense]}
      - title: Two goods at private prices
        label: efficiency
        experiment: games.private
        curves: {private prices: 1 - loss}
