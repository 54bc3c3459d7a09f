# Fisher markets: what the talk gives no rate for.
# The format is described in docs/studies.md, the claims in docs/fisher.md.

topic: Fisher markets and online LP
axis_labels: {n: buyers, d: units per buyer, drift: drift of tastes}

experiments:
  fisher.samples:
    trial: regretlab.fisher.trial
    sweep: {n: {from: 2^8, to: 2^14, points: 7}}
    instance: {use: regretlab.fisher.Uniform, horizon: $n}
    algorithms:
      doubling: {use: regretlab.fisher.SampleResolve}
      often: {use: regretlab.fisher.SampleResolve, growth: 1.1}
      revealed: {use: regretlab.fisher.RevealedPreference}
    seeds: 40
    seconds: 5e-4 + 8e-7 * n
    paper: {sweep: {n: {from: 2^8, to: 2^17, points: 10}}}

  fisher.rounding:
    trial: regretlab.fisher.claims.whole_unit_trial
    sweep: {d: {from: 2, to: 256, points: 8}}
    let: {n: 1000}
    instance: {use: regretlab.fisher.Uniform, horizon: $n, supply: $d}
    seeds: 20
    seconds: 1e-6 * n
    paper: {let: {n: 10000}}

  fisher.fashions:
    trial: regretlab.fisher.trial
    sweep: {drift: [0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5]}
    let: {n: 4096}
    instance: {use: regretlab.fisher.Uniform, horizon: $n, drift: $drift}
    algorithms:
      static: {use: regretlab.fisher.StaticPrices, prices: $17/150}
      revealed: {use: regretlab.fisher.RevealedPreference}
      doubling: {use: regretlab.fisher.SampleResolve}
    seeds: 20
    seconds: 5e-4 + 3e-7 * n
    paper: {let: {n: 65536}}

  fisher.cobb-douglas:
    trial: regretlab.fisher.trial
    sweep: {n: {from: 2^7, to: 2^14, points: 8}}
    let: {p: 17/150}
    instance: {use: regretlab.fisher.Uniform, horizon: $n, elasticity: 1}
    algorithms:
      dear: {use: regretlab.fisher.RevealedPreference, prices: $2 * p}
      cheap: {use: regretlab.fisher.RevealedPreference, prices: $p / 2}
    seeds: 20
    seconds: 2e-4 + 1.5e-7 * n
    paper: {sweep: {n: {from: 2^7, to: 2^18, points: 12}}}

  fisher.ces:
    extends: fisher.cobb-douglas
    instance: {use: regretlab.fisher.Uniform, horizon: $n, elasticity: 3}

figures:
  fisher.saa:
    statement: Re-solving on the buyers so far loses little welfare, but oversells by about √n.
    source: "Ye's 2023 talk: the sample-based algorithm, for which it gives no rate"
    origin: reconstructed
    note: Plain regret is mostly noise here. Adjusted regret charges excess at the hindsight prices.
    experiment: fisher.samples
    panels:
      - label: adjusted regret
        curves:
          re-solve at each doubling: doubling.adjusted_regret
          re-solve at each 10% more: often.adjusted_regret
          revealed preference: revealed.adjusted_regret
      - label: violation
        over: norm
        curves:
          re-solve at each doubling: doubling.violation
          re-solve at each 10% more: often.violation
          revealed preference: revealed.violation
      - label: regret
        curves:
          re-solve at each doubling: doubling.regret
          re-solve at each 10% more: often.regret
          revealed preference: revealed.regret

  fisher.whole-units:
    statement: Whole units cost little if the spare ones are handed out.
    source: "An open direction in Ye's 2023 talk; the experiment is ours"
    note: >-
      The hindsight equilibrium is rounded, with d units of each good per buyer.
      Nothing is oversold, and the best whole-unit allocation loses no more than this.
    experiment: fisher.rounding
    panels:
      - label: welfare lost per buyer
        curves: {rounded down: rounded_down / n, spare units handed out: rounded_to_fit / n}

  fisher.drift:
    statement: When tastes drift, prices that learn from the past lose welfare or oversell.
    source: "An open direction in Ye's 2023 talk; the experiment is ours"
    note: >-
      Each good is in fashion in turn, by a factor of up to exp(drift).
      The static prices are the equilibrium of the whole cycle, which a real seller would not know.
    experiment: fisher.fashions
    panels:
      - label: regret per buyer
        curves:
          static: static.regret / n
          revealed preference: revealed.regret / n
          re-solve at each doubling: doubling.regret / n
      - label: violation per buyer
        over: norm
        curves:
          static: static.violation / n
          revealed preference: revealed.violation / n
          re-solve at each doubling: doubling.violation / n

  fisher.concave:
    statement: With concave utilities, revealed-preference regret and violation still grow as √n.
    source: "An open direction in Ye's 2023 talk; the experiment is ours"
    note: The CES buyers have an elasticity of substitution of 3.
    experiment: fisher.cobb-douglas
    panels:
      - title: Cobb-Douglas
        label: regret ÷ √n
        curves: &regrets
          {starting dear: dear.regret / sqrt(n), starting cheap: cheap.regret / sqrt(n)}
      - title: Cobb-Douglas
        label: violation ÷ √n
        over: norm
        curves: &violations
          {starting dear: dear.violation / sqrt(n), starting cheap: cheap.violation / sqrt(n)}
      - {title: CES, label: regret ÷ √n, experiment: fisher.ces, curves: *regrets}
      - {title: CES, label: violation ÷ √n, experiment: fisher.ces, over: norm, curves: *violations}
