"""What MkDocs needs beside docs/: the pages that live elsewhere, and the reference."""

import inspect
import pkgutil
import posixpath
import re
import subprocess
import sys
from dataclasses import is_dataclass
from pathlib import Path

from mkdocs.structure.files import File

ROOT = Path(__file__).parents[2]
ELSEWHERE = {
    "README.md": "index.md",
    "CHANGELOG.md": "changelog.md",
    "CONTRIBUTING.md": "contributing.md",
    "config/README.md": "configuration.md",
}
COMMANDS = "reference/commands.md"
RECORD_OPTIONS = "{show_if_no_docstring: true, separate_signature: false}"
CONVENTIONS = """These parameters mean the same throughout:

| parameter | meaning |
|---|---|
| `horizon` | The number of rounds, buyers or orders. |
| `setting` | What a policy knows in advance: the family's `Setting`, or an instance's `.setting`. |
| `rng` | A NumPy generator. Where it is optional, leaving it out means fresh randomness. |
| `instance`, `drawn`, `start`, `world_rng`, `policy_rng` | [Those of a trial](../extending.md). |
| `checkpoints` | The rising counts of rounds at which a trial measures. The last is the horizon. |
"""
# Code comes first, so that a link inside it is left alone.
LINK = re.compile(
    r"(?s)```.*?```|`[^`]*`|\[((?:`[^`]*`|[^\]`])*)\]\((?!https?:)([^)#\s]+)([^)]*)\)"
)


def on_config(config):
    pages = [{module: _reference_page(module)} for module in config.extra["reference"]]
    config.nav.insert(-1, {"Reference": [{"Commands": COMMANDS}, *pages]})


def on_files(files, config):
    texts = {page: (ROOT / path).read_text() for path, page in ELSEWHERE.items()}
    texts |= {_reference_page(module): _reference(module) for module in config.extra["reference"]}
    texts[COMMANDS] = _commands()
    for page, text in texts.items():
        files.append(File.generated(config, page, content=text))


def on_page_markdown(markdown, page, **_):
    """Links are written for the repository. One to a file that is no page becomes its path."""
    place = page.file.src_uri
    source = next((path for path in ELSEWHERE if ELSEWHERE[path] == place), f"docs/{place}")

    def rewritten(match):
        words, target, anchor = match.groups()
        if target is None:
            return match[0]
        path = posixpath.normpath(posixpath.join(posixpath.dirname(source), target))
        if path in ELSEWHERE or path.startswith("docs/"):
            inside = ELSEWHERE.get(path, path.removeprefix("docs/"))
            return f"[{words}]({posixpath.relpath(inside, posixpath.dirname(place))}{anchor})"
        return f"`{path}`" if words.startswith("`") else f"{words} (`{path}`)"

    return LINK.sub(rewritten, markdown)


def _reference_page(module):
    return f"reference/{module}.md"


def _reference(module):
    package = pkgutil.resolve_name(module)
    names = [name for name in package.__all__ if not inspect.ismodule(getattr(package, name))]
    conventions = [CONVENTIONS] if hasattr(package, "trial") else []
    entries = (_entry(f"{module}.{name}") for name in sorted(names, key=str.lower))
    return "\n\n".join([f"# {module}", inspect.getdoc(package), *conventions, *entries])


def _entry(path):
    """A record or a protocol shows all its members, with or without a docstring."""
    target = pkgutil.resolve_name(path)
    if hasattr(target, "_fields") or is_dataclass(target) or getattr(target, "_is_protocol", False):
        return f"::: {path}\n    options: {RECORD_OPTIONS}"
    return f"::: {path}"


def _commands():
    command = [sys.executable, "-m", "typer", "regretlab.cli", "utils", "docs", "--name=regretlab"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout
