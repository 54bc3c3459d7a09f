"""The tutorial, followed as a reader would: its files are saved, and its commands are run."""

import os
import re
import subprocess
import sys
from pathlib import Path

PAGE = Path(__file__).parents[1] / "docs/tutorial.md"
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.DOTALL | re.MULTILINE)


def test_each_command_prints_what_the_tutorial_shows(tmp_path):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    options = {"cwd": tmp_path, "env": os.environ | {"PATH": path}, "text": True}
    for language, name, text in BLOCK.findall(PAGE.read_text()):
        if language != "console":
            (tmp_path / name).write_text(text)
            continue
        for command, shown in re.findall(r"(?ms)^\$ (.*?)\n(.*?)(?=^\$ |\Z)", text):
            done = subprocess.run(command, shell=True, capture_output=True, **options)
            assert done.returncode == ("search" in command), done.stderr
            pattern = ".*".join(re.escape(part.strip()) for part in shown.split("..."))
            assert re.search(pattern, done.stdout, re.DOTALL), done.stdout
    made = (
        "fixed.png",
        "worst/counterexample.yaml",
        "figures/seats.comparison.pdf",
        "comparison.pdf",
    )
    assert [name for name in made if not (tmp_path / name).exists()] == []
