# Games: the price of anarchy of linear congestion.
# Learners seldom find a bad equilibrium, so tightness and controls use scripted profiles.
# The format is described in docs/studies.md, the claims in docs/games.md.

topic: Learning in games
axis_labels: {n: players}

experiments:
  games.triangle:
    trial: regretlab.games.congestion_trial
    sweep: {copies: [1, 4, 16]}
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
    instances:
      pigou: {use: regretlab.games.Pigou, players: $n, horizon: $T}
      braess:
        instance: {use: regretlab.games.Braess, size: $n / 6, horizon: $T}
        sweep: {n: [6, 12, 24, 48, 96]}
    algorithms: {hedge: {use: regretlab.games.Hedge, step: $log(1 + eps)}}
    seeds: 10
    seconds: 2e-3 + 6e-8 * n * T
    draw_seconds: 0.01
    paper: {sweep: {n: {from: 4, to: 2048, points: 10}}, let: {T: 30000}}

claims:
  games.congestion-poa:
    statement: Linear congestion costs at most 5/2 of the optimum, and an equilibrium attains that.
    source: "The classical bound; Tardos's talk names these games, and not the number"
    origin: cited
    note: The profile is scripted, and its regret is 0. Learners end near the optimum of this game.
    experiment: games.triangle
    against: n
    value: ratio
    label: cost ÷ optimum
    over: every
    at_most: 5/2 + 3/2 * regret / optimum
    control: {statement: The bound for large games, at_most: 4/3 * (1 + regret / optimum)}

  games.congestion-large:
    statement: With small players, congestion costs at most 4/3 of the optimum, plus regret.
    source: "Tardos's talk: the price of anarchy in linear congestion games"
    origin: talk
    note: >-
      Granularity is the term for the players' size. The bound has the players' own regret, so it is
      about the game, and any play meets it. Hedge nearly attains it on Pigou's two links.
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
