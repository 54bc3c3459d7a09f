# Games: the benchmarks that are linear programs, solved again by cvxpy.
# The format is described in docs/studies.md, the claims in docs/games.md.

topic: Learning in games
axis_labels: {n: players}

experiments:
  games.benchmarks:
    trial: regretlab.games.claims.welfare_benchmark_trial
    sweep: {n: [2, 4, 8]}
    instances:
      auction:
        use: regretlab.games.Auction
        population:
          {use: regretlab.games.Dense, players: $n, items: $n, horizon: 100, turnover: 0.01}
      pacing:
        trial: regretlab.games.claims.liquid_benchmark_trial
        instance:
          {use: regretlab.games.RandomItemTypes, horizon: 256, bidders: $n, types: 4, rule: first}
    seeds: 5
    seconds: 0.005 * n
    paper: {sweep: {n: [2, 4, 8, 16, 32]}}

claims:
  games.benchmark:
    statement: The optimal welfare of auctions and the best liquid welfare agree with cvxpy's.
    note: The bound is a hundred times the tolerance of cvxpy's solver, Clarabel.
    experiment: games.benchmarks
    value: abs(benchmark / recomputed - 1)
    label: relative difference
    over: every
    at_most: 1e-6
    control:
      - statement: The layered matching in place of the best
        instances: [auction]
        value: abs(wrong / recomputed - 1)
      - statement: Each item goes to its highest value, whatever the budgets
        instances: [pacing]
        value: abs(wrong / recomputed - 1)
