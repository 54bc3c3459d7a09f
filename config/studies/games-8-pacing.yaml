# Games: bidders who pace a budget.
# The format is described in docs/studies.md, the claims in docs/games.md.

topic: Learning in games
axis_labels: {T: rounds}

experiments:
  games.pace-first:
    trial: regretlab.games.pacing_trial
    # Below 2^9 rounds the start at 1 still shows, and the error falls faster than 1/T.
    sweep: {T: {from: 2^9, to: 2^18, points: 10}}
    along: true
    instance:
      {use: regretlab.games.SymmetricBidders, horizon: $T, bidders: 4, allowance: 0.1, rule: first}
    algorithms:
      pace: {use: regretlab.games.Pace, guarded: false}
    seeds: 600
    seconds: 1e-3 + 9e-8 * T
    paper: {sweep: {T: {from: 2^10, to: 2^21, points: 12}}, seeds: 1200}

  games.pace-by-spend:
    extends: games.pace-first
    algorithms:
      by_spend: {use: regretlab.games.Pace, guarded: false, by_spend: true}
    seeds: 20

  games.pace-second:
    trial: regretlab.games.pacing_trial
    sweep: {T: {from: 2^10, to: 2^21, points: 12}}
    instance:
      use: regretlab.games.SymmetricBidders
      horizon: $T
      bidders: 4
      allowance: 0.075
      rule: second
    algorithms:
      adaptive: &adaptive {use: regretlab.games.AdaptivePacing, step: $4 / sqrt(T)}
      unpaced: {use: regretlab.games.AdaptivePacing, step: 0}
    seeds: 16
    seconds: 5e-4 + 9e-8 * T
    paper: {sweep: {T: {from: 2^10, to: 2^23, points: 14}}}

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
    algorithms:
      adaptive: {use: regretlab.games.AdaptivePacing, step: $4 / sqrt(T)}
      unpaced: {use: regretlab.games.AdaptivePacing, step: 0}
    seeds: 10
    seconds: 5e-3 + 5e-8 * T
    draw_seconds: 0.04
    paper: {sweep: {T: {from: 2^8, to: 2^20, points: 7}}}

claims:
  games.pace-first:
    statement: At first price, PACE learns the equilibrium multipliers, with squared error 1/T.
    source: "The open problem in Tardos's talk; the rule is Gao, Kroer and Peysakhovich's"
    origin: cited
    note: The bound that we recall has a further ln T, which this market does not show.
    experiment: games.pace-first
    value: pace.error
    label: squared error
    rate: O(1/T)
    attained: true
    control:
      statement: Money spent in place of value won
      experiment: games.pace-by-spend
      value: by_spend.error

  games.pace-second:
    statement: At second price, symmetric bidders learn to pace, with squared error 1/√T.
    source: "The open problem in Tardos's talk; the rule is Balseiro and Gur's"
    origin: ours
    note: >-
      Near a stable equilibrium, a stochastic update has a variance in proportion to its step, which
      is 4/√T. This is one market, and convergence in general is open.
    experiment: games.pace-second
    value: adaptive.late_error
    label: squared error after T/2
    rate: O(1/sqrt(T))
    idle: unpaced

  games.pace-runout:
    statement: Paced bidders run out of money only in the last share 1/√T of the rounds.
    source: "The open problem in Tardos's talk; the rule is Balseiro and Gur's"
    origin: cited
    note: The update keeps spending within 1/(ρ step) of ρ a round, and the step is 4/√T.
    experiment: games.pace-second
    value: adaptive.short
    label: share of rounds short
    rate: O(1/sqrt(T))
    idle: unpaced

  games.liquid-welfare:
    statement: Adaptive pacing keeps half the optimal liquid welfare, and can keep little more.
    source: "The open problem in Tardos's talk; the guarantee is by Gaitonde and others"
    origin: cited
    note: One bidder values the good at 1 and can spend v per round. A rich one values it at v.
    axis_labels: {v: value}
    experiment: games.rich-and-keen
    value: liquid_ratio
    label: share of the optimum
    over: every
    at_least: 1/2
    control: {statement: A bidder paces without need, experiment: games.overpaced}

figures:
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
