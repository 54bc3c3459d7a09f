# Offline greedy algorithms made online. The format is described in docs/studies.md.
# Regret is measured against each instance's own benchmark, which docs/greedy.md lists.

experiments:
  greedy.assortment-full:
    trial: regretlab.greedy.trial
    sweep: {T: {from: 2^8, to: 2^16, points: 9}}
    instance: {use: regretlab.greedy.ladder, horizon: $T, items: 8, slots: 3}
    algorithms:
      hedge: {use: regretlab.greedy.OnlineGreedy}
      uniform: {use: regretlab.greedy.OnlineGreedy, step: 0}
    seeds: 40
    seconds: 2e-7 * T
    paper: {sweep: {T: {from: 2^8, to: 2^20, points: 13}}}

  greedy.assortment-bandit:
    trial: regretlab.greedy.bandit_trial
    sweep: {T: {from: 2^10, to: 2^18, points: 9}}
    instance: {use: regretlab.greedy.ladder, horizon: $T, items: 4, slots: 2}
    algorithms:
      slide: {use: regretlab.greedy.BanditGreedy, tuning: slide}
      fixed: {use: regretlab.greedy.BanditGreedy, tuning: slide, exploration: 0.2}
    seeds: 16
    seconds: 6e-8 * T
    paper: {sweep: {T: {from: 2^10, to: 2^22, points: 13}}}

claims:
  greedy.assortment-full:
    statement: Online greedy assortment has regret of order √T with full information.
    source: "Niazadeh et al., Theorem 1: O(k √(T log n))"
    origin: talk
    tags: [headline]
    note: Regret is against the optimum itself, which this instance lets the algorithm reach.
    experiment: greedy.assortment-full
    value: hedge.regret
    rate: O(sqrt(T))
    attained: true
    control: {statement: Uniform play, value: uniform.regret}

  greedy.assortment-bandit:
    statement: Online greedy assortment has regret of order T^(2/3) under bandit feedback.
    source: "Niazadeh et al., main results: O(k n^(2/3) (log n)^(1/3) T^(2/3))"
    origin: reconstructed
    tags: [headline]
    note: Regret is against the optimum itself, which this instance lets the algorithm reach.
    experiment: greedy.assortment-bandit
    value: slide.regret
    rate: O(T^(2/3))
    attained: true
    control: {statement: Exploration that does not fall with T, value: fixed.regret}
