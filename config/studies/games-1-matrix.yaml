# Games: two learners in a matrix game.
# The format is described in docs/studies.md, the claims in docs/games.md.

topic: Learning in games
axis_labels: {T: rounds, delta: disadvantage}

experiments:
  games.fp-rock-paper-scissors:
    trial: regretlab.games.matrix_trial
    sweep: {T: {from: 2^8, to: 2^19, points: 12}}
    along: true
    instance: &rock-paper-scissors
      {use: regretlab.games.MatrixGame, payoffs: rock-paper-scissors, horizon: $checkpoints}
    algorithms: {fictitious: {use: regretlab.games.FictitiousPlay}}
    seconds: 2e-7 * T
    paper: {sweep: {T: {from: 2^8, to: 2^24, points: 17}}}

  # Only in the last game is uniform play no equilibrium.
  games.zero-sum:
    extends: games.fp-rock-paper-scissors
    instances:
      rock-paper-scissors: *rock-paper-scissors
      pennies: {<<: *rock-paper-scissors, payoffs: pennies}
      uneven: {<<: *rock-paper-scissors, payoffs: [[[3, -1], [-2, 1]], [[-3, 1], [2, -1]]]}
    algorithms: {uniform: {use: regretlab.games.Hedge, step: 0}}

  games.fp-shapley:
    extends: games.fp-rock-paper-scissors
    instance: {<<: *rock-paper-scissors, payoffs: shapley}

  # From a uniform start Hedge would never move in rock-paper-scissors.
  games.hedge-cycles:
    trial: regretlab.games.matrix_trial
    sweep: {T: {from: 2^8, to: 2^18, points: 11}}
    let: {eta: sqrt(8 * log(3) / T)}
    instances:
      rock-paper-scissors:
        {use: regretlab.games.MatrixGame, payoffs: rock-paper-scissors, horizon: $T}
      uneven:
        use: regretlab.games.MatrixGame
        payoffs:
          - [[1, -1, 0], [-0.5, 0.5, 1], [0, 1, -1]]
          - [[-1, 1, 0], [0.5, -0.5, -1], [0, -1, 1]]
        horizon: $T
    algorithms:
      hedge: {use: regretlab.games.Hedge, step: $eta, prior: [2, 1, 1]}
      idle: {use: regretlab.games.Hedge, step: 0, prior: [2, 1, 1]}
    seconds: 1e-3 + 2e-7 * T
    paper: {sweep: {T: {from: 2^10, to: 2^21, points: 12}}}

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

claims:
  games.fp-zero-sum:
    statement: In three small zero-sum games, fictitious play nears equilibrium as 1/√T.
    source: "Robinson 1951; Tardos's talk names the rule and states no result"
    origin: cited
    note: Convergence in zero-sum games is a theorem. This rate is not one for all games.
    experiment: games.zero-sum
    value: fictitious.largest_gap
    label: Nash gap, peak after T/2
    rate: O(1/sqrt(T))
    attained: true
    idle: uniform
    control: {statement: "Shapley's game, which is not zero-sum", experiment: games.fp-shapley}

  games.hedge-average:
    statement: In a zero-sum game, Hedge's average strategies are within O(1/√T) of equilibrium.
    source: Freund and Schapire 1997
    origin: cited
    note: The gap is the sum of the regrets over T. The bound is Hedge's, for payoffs that span 2.
    experiment: games.hedge-cycles
    value: hedge.gap
    label: Nash gap
    over: every
    at_most: 4 * (log(4) / (eta * T) + eta / 8)
    idle: idle
    control: {statement: "The current strategies, which cycle", value: hedge.current_gap}

  games.dominated:
    statement: Hedge keeps a positive probability on dominated actions, below exp(−ηδT).
    source: Our answer to an exercise in Tardos's talk
    note: The actions are worse by δ. The logarithm is finite, so the probability is positive.
    experiment: games.shadow
    value: -log(dominated)
    label: −ln probability
    over: every
    at_least: eta * delta * T
    control: {statement: Twice the exponent, at_least: 2 * eta * delta * T}

  games.dominated-coarse:
    statement: A coarse correlated equilibrium can put all its probability on dominated actions.
    source: Our answer to an exercise in Tardos's talk
    experiment: games.shadow-equilibria
    value: coarse
    label: largest probability
    over: every
    at_least: min(1, 1 / (2 * delta))
    control: {statement: Correlated equilibria, value: correlated}
