# The hooks run the tools in .venv, so their versions are those of requirements.lock, as in CI.
repos:
  - repo: local
    hooks:
      - {id: ruff, name: ruff, entry: .venv/bin/ruff check --fix, language: system, types: [python]}
      - {id: format, name: format, entry: .venv/bin/ruff format, language: system, types: [python]}
      - id: mypy
        name: mypy
        entry: .venv/bin/mypy
        language: system
        files: ^src/
        pass_filenames: false
      - id: imports
        name: import rules
        entry: .venv/bin/lint-imports
        language: system
        files: ^src/
        pass_filenames: false
