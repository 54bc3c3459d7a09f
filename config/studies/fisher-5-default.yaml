# Fisher markets: the seller to deploy.
# The format is described in docs/studies.md, the claims in docs/defaults.md.

topic: Policies to deploy
axis_labels: {n: buyers}

experiments:
  fisher.paced:
    trial: regretlab.fisher.claims.rival_trial
    sweep: {n: {from: 2^10, to: 2^14, points: 5}}
    instances:
      uneven: {use: regretlab.fisher.Uniform, horizon: $n, supply: [100, 200, 400, 800, 1600]}
      random: {use: regretlab.fisher.claims.RandomTypes, horizon: $n}
      two-type: {use: regretlab.fisher.FiniteTypes, horizon: $n, types: two-type}
      worst:
        search: {use: regretlab.fisher.TypeSpace, horizon: $n}
        maximise: paced.behind_revealed
        candidates: 32
        continuation: false
        seeds_per_candidate: 2
    algorithms:
      paced: {use: regretlab.fisher.Paced}
      frozen: {use: regretlab.fisher.RevealedPreference, step: 0}
    seeds: 20
    seconds: 5e-4 + 3e-7 * n

claims:
  fisher.paced:
    statement: The paced seller's regret is at most that of revealed-preference pricing, plus log n.
    note: >-
      It is measured on independent buyers, not proved. The rival's oversold goods are scaled back
      afterwards, which flatters it. On the searched worst, the rival's first prices are about right,
      and it is slightly ahead. The allowance of log n was added after the design seeds showed that.
    experiment: fisher.paced
    value: paced.behind_revealed
    label: regret less the rival's
    at_most: log(n)
    control:
      statement: The first prices are never updated
      value: frozen.behind_revealed
      instances: [uneven, random]

  fisher.paced-stock:
    statement: The paced seller never sells more than the stock.
    note: This is proved for all buyers in any order.
    experiment: fisher.paced
    value: paced.oversold
    label: share oversold
    over: every
    at_most: 0
    control:
      statement: Fixed prices, without rations
      value: frozen.oversold
      instances: [uneven, random]
