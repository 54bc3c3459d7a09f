# Discrete choice: the models' convexity and their bounds.
# The format is described in docs/studies.md, the claims in docs/choice.md.

topic: Discrete-choice prox-functions
axis_labels: {n: alternatives, nest_scale: scale of the nests}

experiments:
  choice.nests-by-size:
    trial: regretlab.choice.claims.model_trials.nested_trial
    sweep: {n: [4, 6, 8, 12, 24, 48]}
    instance: {use: regretlab.choice.claims.model_trials.Models, alternatives: $n, nest_scale: 0.3}
    seconds: 0.03 + 5e-5 * n^2
    paper: {sweep: {n: [4, 6, 8, 12, 24, 48, 96, 192, 384]}}

  choice.nests-by-scale:
    trial: regretlab.choice.claims.model_trials.nested_trial
    sweep: {nest_scale: [0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1]}
    let: {n: 6}
    instance: {use: regretlab.choice.claims.model_trials.Models, alternatives: $n, nest_scale: $nest_scale}
    seconds: 0.05
    paper: {let: {n: 12}}

  choice.random-nests:
    trial: regretlab.choice.claims.model_trials.random_nests_trial
    sweep: {n: [3, 4, 6, 8, 12]}
    instances:
      overlapping: &models {use: regretlab.choice.claims.model_trials.Models, alternatives: $n}
      tree:
        instance: *models
        trial: regretlab.choice.claims.model_trials.tree_trial
        sweep: {n: [3, 4, 6]}
        seeds: 3
        seconds: 0.005 * n^2
        smoke: {sweep: {n: [3]}, seeds: 1}
    seeds: 10
    seconds: 0.02
    paper: {sweep: {n: [3, 4, 6, 8, 12, 24, 48]}}

  choice.probit:
    trial: regretlab.choice.claims.model_trials.probit_trial
    sweep: {n: {from: 2, to: 128, points: 7}}
    instances:
      probit: *models
      laplace:
        instance: *models
        trial: regretlab.choice.claims.model_trials.laplace_trial
        sweep: {n: [2, 3]}
        seconds: 0.3
        smoke: {sweep: {n: [2]}}
      dependent: {instance: *models, trial: regretlab.choice.claims.model_trials.dependent_trial}
    seconds: 0.02 + 0.003 * n
    paper: {sweep: {n: {from: 2, to: 1024, points: 10}}}

  choice.cross-moment:
    trial: regretlab.choice.claims.model_trials.cross_moment_trial
    sweep: {n: [2, 3, 4, 6, 10]}
    instance: *models
    seeds: 10
    seconds: 0.02
    paper: {sweep: {n: [2, 3, 4, 6, 10, 20, 40]}}

claims:
  choice.beta-gnl:
    statement: A nested model's convexity parameter is at least β = 1/(2/min μ_l − 1/μ), whatever n.
    source: Müller, Nesterov and Shikhman, strong convexity for GNL
    origin: talk
    experiment: choice.nests-by-size
    value: min(nested, ordered, paired, differentiation)
    label: least measured modulus
    over: every
    at_least: talk_convexity
    shown_as: beta
    note: The nested logit's modulus equals our β, whose curve hides it.
    control: {statement: β taken as μ = 1, at_least: 1}
    beside:
      - label: modulus
        curves: &moduli
          nested logit: nested
          ordered GEV: ordered
          paired logit: paired
          differentiation GEV: differentiation
          our β: convexity
          the talk's β: talk_convexity

  choice.beta-gnl-sharp:
    statement: A nested model's convexity parameter is at least β, the least scale of a shared nest.
    experiment: choice.nests-by-scale
    value: min(nested, ordered, paired, differentiation)
    label: least measured modulus
    over: every
    at_least: convexity
    shown_as: beta
    note: The nested logit attains it, so its curve is hidden by that of our β.
    control: {statement: 1.05 times our β, at_least: 1.05 * convexity, shown_as: 1.05 * beta}
    beside:
      - {label: modulus, curves: *moduli}

  choice.beta-gev:
    statement: If Σ x² G″ ≤ M·G, a GEV model's convexity parameter is at least 1/(2(μM + 1) − 1/μ).
    source: Müller, Nesterov and Shikhman, strong convexity for GEV
    origin: talk
    experiment: choice.random-nests
    value: measured
    label: measured modulus
    note: M is (1/min μ_l − 1)/μ. The tree has a nest inside a nest, and is given by G alone.
    over: every
    at_least: talk_convexity
    shown_as: beta
    control:
      statement: M from the outer nest's scale
      instances: [tree]
      at_least: 1 / (2 / largest_scale - 1)
      shown_as: beta_outer

  choice.beta-general:
    statement: The convexity parameter is at least β = 1/(2 Σ g), with g the peak densities of differences of shocks.
    source: Müller, Nesterov and Shikhman, strong convexity in the general case
    origin: talk
    experiment: choice.probit
    value: measured
    label: measured modulus
    over: every
    at_least: convexity
    shown_as: beta
    note: It is exact at n = 2, where the control fails, and far from tight beyond.
    control: {statement: 1.05 times that β, at_least: 1.05 * convexity, shown_as: 1.05 * beta}

  choice.beta-iid:
    statement: For independent shocks of density f, convexity is at least 1/(2n(n − 1) max f).
    source: Müller, Nesterov and Shikhman, strong convexity in the IID case
    origin: talk
    experiment: choice.probit
    instances: [probit, laplace]
    value: measured
    label: measured modulus
    over: every
    at_least: talk_convexity
    shown_as: 1 / (2 * n * (n - 1) * max_f)
    note: The true modulus falls far more slowly than 1/n².
    control: {statement: Probit's value at n = 2 for every n, instances: [probit], at_least: sqrt(pi) / 2}

  choice.beta-cross-moment:
    statement: The cross moment model's conjugate is strongly convex in the Euclidean norm.
    source: Müller, Nesterov and Shikhman, dual representation in CMM
    origin: talk
    experiment: choice.cross-moment
    value: measured
    label: measured modulus
    over: every
    at_least: convexity
    shown_as: beta
    note: The talk gives no β. The one checked is ours, √(2v), with v the least variance along the simplex.
    control: {statement: 1.05 times that β, at_least: 1.05 * convexity, shown_as: 1.05 * beta}

  choice.conjugate-bounds:
    statement: The conjugate lies between −E(0) and minus the mean shock, and attains both.
    source: Müller, Nesterov and Shikhman, upper and lower bounds for E*
    origin: talk
    experiment: choice.random-nests
    instances: [overlapping]
    value: miss
    label: distance from the bounds
    over: every
    at_most: 0
    control: {statement: A conjugate that takes the shocks' means as 0, value: miss_without_means}
