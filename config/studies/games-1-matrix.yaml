# Games: two learners in a matrix game.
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
  games.fp-rock-paper-scissors:
    trial: regretlab.games.matrix_trial
    sweep: {T: {from: 2^8, to: 2^19, points: 12}}
    along: true
    instance: {use: regretlab.games.MatrixGame, payoffs: rock-paper-scissors, horizon: $checkpoints}
    algorithms: {fictitious: {use: regretlab.games.FictitiousPlay}}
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
      hedge: {use: regretlab.games.Hedge}
    seconds: 0.01 + 2e-7 * T
    paper: {sweep: {T: {from: 2^4, to: 2^22, points: 19}}}

claims:
  games.fp-zero-sum: &fp-zero-sum
    statement: In rock-paper-scissors, fictitious play nears equilibrium as 1/√T.
    source: "Tardos, Learning and Games, day 3"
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

  games.hedge-average:
    statement: In a zero-sum game, Hedge's average strategies are within O(1/√T) of equilibrium.
    source: "Tardos, Learning and Games, day 3"
    origin: reconstructed
    note: The gap is the sum of the regrets over T. The bound is Hedge's, for payoffs that span 2.
    experiment: games.hedge-cycles
    value: gap
    label: Nash gap
    over: every
    at_most: 4 * (log(4) / (eta * T) + eta / 8)
    control: {statement: "The current strategies, which cycle", value: current_gap}

  games.dominated:
    statement: Hedge keeps a positive probability on dominated actions, below exp(−ηδT).
    source: "Tardos's talk: the exercises on dominated strategies"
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
    source: "Tardos's talk: the exercises on dominated strategies"
    origin: reconstructed
    experiment: games.shadow-equilibria
    value: coarse
    label: largest probability
    over: every
    at_least: min(1, 1 / (2 * delta))
    control: {statement: Correlated equilibria, value: correlated}

  games.ce-limit:
    statement: Play can be steered to within O(1/T) of a chosen correlated equilibrium.
    source: "Tardos's talk: every correlated equilibrium is a limit of no-regret play"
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
    source: "Tardos's talk: every correlated equilibrium is a limit of no-regret play"
    origin: reconstructed
    note: The counts misplace under 2 rounds, and the gains from a deviation span 3.
    experiment: games.chicken
    value: steering.regret
    over: every
    at_most: 6
    control: {statement: A target that is no equilibrium, value: peaceful.regret}
