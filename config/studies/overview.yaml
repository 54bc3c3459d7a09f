# The four headline rates on one page.

figures:
  overview:
    statement: "Four rates: regret is a straight line when drawn against the claimed formula."
    note: >-
      There are n buyers or T rounds, d features, and privacy ε; L is log₂T + 1.
      The verdicts and controls are in each claim's own figure.
    experiment: fisher.known-types
    panels:
      - <<: &straight {label: regret, x_scale: linear, y_scale: linear, straight: true}
        title: "Fisher market: log n"
        against: log(n)
        curves: {adaptive prices: adaptive.regret}
        instances: two-type
      - <<: *straight
        title: "Fisher market: √n"
        experiment: fisher.revealed
        instances: uniform
        against: sqrt(n)
        curves: {revealed preferences: dear.regret}
      - <<: *straight
        title: "Assortments: T^(2/3)"
        experiment: greedy.assortment-bandit
        against: T^(2/3)
        curves: {bandit greedy: slide.regret}
      - <<: *straight
        title: "Private pricing: √(dT)/ε, up to logs"
        experiment: pricing.joint
        instances: [chasing]
        against: sqrt(d*T) * L^1.5 / eps
        curves: {private leader: private.regret}
