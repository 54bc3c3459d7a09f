site_name: regretlab
site_description: Online algorithms, and a pipeline that checks the convergence rates claimed for them.
strict: true
use_directory_urls: false  # So that the site also opens from the disk.
exclude_docs: /site/
hooks: [docs/site/hooks.py]

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.sections, navigation.footer]

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: {permalink: true, toc_depth: 2}

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            docstring_style: null
            filters: ["!^_"]
            heading_level: 2
            inherited_members: true
            merge_init_into_class: true
            members_order: source
            separate_signature: true
            show_bases: false
            show_if_no_docstring: false
            show_labels: false
            show_root_full_path: false
            show_root_heading: true
            show_source: false

extra:
  # Each gets a page with the names in its `__all__`.
  reference:
    - regretlab
    - regretlab.fisher
    - regretlab.olp
    - regretlab.olp.bandits
    - regretlab.greedy
    - regretlab.greedy.approachability
    - regretlab.games
    - regretlab.choice
    - regretlab.pricing
    - regretlab.search
    - regretlab.testing

nav:
  - Start:
      - Home: index.md
      - Tutorial: tutorial.md
      - Scoreboard: scoreboard/README.md
  - Your own work:
      - check.md
      - measure.md
      - extending.md
      - search.md
      - studies.md
      - replay.md
      - defaults.md
  - Running:
      - configuration.md
      - results.md
      - clusters.md
  - Families:
      - fisher.md
      - olp.md
      - greedy.md
      - games.md
      - choice.md
      - pricing.md
  - Evidence:
      - verdicts.md
      - evidence.md
      - talks.md
      - coverage.md
      - benchmarks.md
  - Project:
      - architecture.md
      - contributing.md
      - changelog.md
