# The libraries of the jobs under `--software-deployment-method conda`. Without that option, jobs use
# the Python that runs Snakemake. regretlab itself is always the copy that made the plan.
channels:
  - conda-forge
dependencies:
  - python >=3.11
  - cvxpy >=1.6
  - highspy >=1.11
  - jinja2 >=3.1
  - matplotlib-base >=3.10
  - numba >=0.65
  - numpy >=2.0
  - pandas >=2.3.3
  - platformdirs >=4.0
  - pyarrow >=18
  - pydantic >=2.11
  - pyyaml >=6.0
  - scipy >=1.15
