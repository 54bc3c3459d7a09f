# Games: the jointly private allocation.
# The format is described in docs/studies.md, the claims in docs/games.md.

topic: Learning in games
axis_labels: {n: players, eps: privacy parameter}

experiments:
  games.private:
    trial: regretlab.games.claims.private_trial
    sweep: {n: {from: 500, to: 32000, points: 7}}
    let: {eps: 0.3, replacements: 30}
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

claims:
  games.jdp-stable:
    statement: Coupled private prices change in at most a share tanh(ε/2) of replacements.
    source: "Tardos's talk: joint privacy and the coupling lemma give stable solutions"
    origin: reconstructed
    note: The bound is on the mean. Changes are so rare that each single run is held to it.
    experiment: games.private
    value: switches
    label: share that change prices
    over: every
    at_most: (exp(eps) - 1) / (exp(eps) + 1)
    control: &redrawn {statement: Prices drawn afresh each time, value: redrawn_switches}
    beside:
      - {label: chance of a change, curves: {total variation: distance}}

  games.jdp-epsilon:
    statement: The bound tanh(ε/2) on changes of prices holds for strong and weak privacy.
    source: "Tardos's talk: joint privacy and the coupling lemma give stable solutions"
    origin: reconstructed
    experiment: games.private-epsilon
    value: switches
    label: share that change prices
    over: every
    at_most: (exp(eps) - 1) / (exp(eps) + 1)
    control: *redrawn
    beside:
      - {label: chance of a change, curves: {observed: switches, total variation: distance}}

  games.jdp-privacy:
    statement: An audit of what the other players get finds no more than the ε that is claimed.
    source: "Tardos's talk: joint privacy and the coupling lemma give stable solutions"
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
    source: "Our mechanism, for the argument by joint privacy in Tardos's talk"
    note: >-
      The talk gives no rate. The dual is quadratic near its least value, so prices are off by about
      1/√n, and demand by that share. The loss is taken against the least dual value. Up to 2,000
      players the margin exceeds the supply, and three quarters of the welfare is lost.
    experiment: games.private
    value: loss
    label: share of welfare lost
    rate: O(1/sqrt(n))
    control: {statement: "Uniform prices, as with ε = 0", value: blind_loss}
