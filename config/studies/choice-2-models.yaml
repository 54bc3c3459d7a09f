# Discrete choice: the models' convexity, their bounds and their sampler.
# The format is described in docs/studies.md, the claims in docs/choice.md.

topic: Discrete-choice prox-functions
axis_labels: {k: steps, n: alternatives, N: draws, nest_scale: scale of the nests}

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
    instance: &models {use: regretlab.choice.claims.model_trials.Models, alternatives: $n}
    seeds: 10
    seconds: 0.02
    paper: {sweep: {n: [3, 4, 6, 8, 12, 24, 48]}}

  choice.probit:
    trial: regretlab.choice.claims.model_trials.probit_trial
    sweep: {n: {from: 2, to: 128, points: 7}}
    instance: *models
    seconds: 0.02 + 0.003 * n
    paper: {sweep: {n: {from: 2, to: 1024, points: 10}}}

  choice.cross-moment:
    trial: regretlab.choice.claims.model_trials.cross_moment_trial
    sweep: {n: [2, 3, 4, 6, 10]}
    instance: *models
    seeds: 10
    seconds: 0.02
    paper: {sweep: {n: [2, 3, 4, 6, 10, 20, 40]}}

  choice.sampling:
    trial: regretlab.choice.claims.model_trials.sampling_trial
    sweep: {N: {from: 2^4, to: 2^13, points: 10}}
    along: true
    instance: {use: regretlab.choice.claims.model_trials.Models, alternatives: 4, draws: $checkpoints}
    seeds: 60
    seconds: 0.002 + 2e-6 * N
    paper: {sweep: {N: {from: 2^4, to: 2^19, points: 16}}}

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
    statement: Nested models meet the GEV theorem's condition, Σ x² G″ ≤ M·G.
    source: Müller, Nesterov and Shikhman, strong convexity for GEV
    origin: talk
    experiment: choice.random-nests
    value: (scale * curvature + 1) * least_scale
    label: μM + 1, measured ÷ claimed
    note: M is (1/min μ_l − 1)/μ, and the theorem then gives β = 1/(2(μM + 1) − 1/μ).
    over: every
    at_most: 1
    control: {statement: M from the largest nest scale, value: (scale * curvature + 1) * largest_scale}
    beside:
      - label: β ÷ measured modulus
        curves: {our β: convexity / measured, the theorem's β: talk_convexity / measured}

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
    note: For probit it is exact at n = 2, where the control fails, and far from tight beyond.
    control: {statement: 1.05 times that β, at_least: 1.05 * convexity, shown_as: 1.05 * beta}

  choice.beta-iid:
    statement: For independent shocks of density f, convexity is at least 1/(2n(n − 1) max f).
    source: Müller, Nesterov and Shikhman, strong convexity in the IID case
    origin: talk
    experiment: choice.probit
    value: measured
    label: modulus of probit
    over: every
    at_least: talk_convexity
    shown_as: 1 / (2 * n * (n - 1) * max_f)
    note: The true modulus falls far more slowly than 1/n².
    control: {statement: The value at n = 2 for every n, at_least: 0.886}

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
    value: miss
    label: distance from the bounds
    over: every
    at_most: 0
    control: {statement: A conjugate that takes the shocks' means as 0, value: miss_without_means}

  choice.sampling:
    statement: Choices under the exact sampler approach their probabilities at the rate 1/√N.
    experiment: choice.sampling
    value: error
    label: root-mean-square error
    rate: Theta(1/sqrt(N))
    control: {statement: Independent Gumbel shocks for the nested logit, value: independent_error}
    beside:
      - label: largest z-score
        curves: {exact sampler: score, independent shocks: independent_score}
