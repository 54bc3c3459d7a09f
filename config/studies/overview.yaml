# The four headline rates on one page.

figures:
  overview:
    statement: "Four rates: regret is a straight line when drawn against the claimed formula."
    note: L is log₂T + 1. The verdicts and controls are in each claim's own figure.
    experiment: fisher.two-type
    panels:
      - label: regret
        against: log(n)
        x_scale: linear
        y_scale: linear
        curves: {"Fisher market, adaptive prices": adaptive.regret}
      - label: regret
        experiment: fisher.revealed
        against: sqrt(n)
        x_scale: linear
        y_scale: linear
        curves: {"Fisher market, revealed preferences": dear.regret}
      - label: regret
        experiment: greedy.assortment-bandit
        against: T^(2/3)
        x_scale: linear
        y_scale: linear
        curves: {"Greedy assortment, bandit feedback": slide.regret}
      - label: regret
        experiment: pricing.joint
        against: sqrt(d*T) * L^1.5 / eps
        x_scale: linear
        y_scale: linear
        curves: {Private contextual pricing: private.regret}
