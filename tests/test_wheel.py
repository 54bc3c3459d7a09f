"""The built wheel holds all that a run needs."""

import io
import os
import re
import subprocess
import sys
import zipfile

from regretlab.pipeline.study.pinning import pinned_requirement

OWN_RULES = """
rule own:
    input: "results/verdicts.csv"
    output: touch("figures/{name}.png")
    wildcard_constraints: name="own"

onsuccess:
    print(config["journal"])
"""


def test_the_wheel_works_from_a_folder_with_a_space(checkout, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory"]
    subprocess.run([*build, tmp_path], cwd=checkout, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    site, work = tmp_path / "site packages", tmp_path / "my work"
    zipfile.ZipFile(wheel).extractall(site)
    work.mkdir()
    assert (site / "regretlab/py.typed").exists()

    def run(*arguments, module="regretlab"):
        environment = os.environ | {"PYTHONPATH": str(site)}
        command = [sys.executable, "-m", module, *arguments]
        result = subprocess.run(command, cwd=work, env=environment, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    # A new repository pins the same files, whether the wheel or a checkout wrote it.
    run("new", "pricing", "my idea")
    pinned = work / "my idea" / (work / "my idea/requirements.txt").read_text().strip()
    for packed in (pinned, io.BytesIO(*pinned_requirement()[1].values())):
        assert sorted(zipfile.ZipFile(packed).namelist()) == sorted(
            zipfile.ZipFile(wheel).namelist()
        )
    reproduce = ("reproduce", "--study", "my idea/study.yaml", "--scale", "smoke")
    # A user's own workflow takes in our rules, beside a config, a handler and a figure of its own.
    page = (checkout / "config/README.md").read_text()
    (work / "Snakefile").write_text(re.search("(?s)```snakemake\n(.*?)```", page)[1] + OWN_RULES)
    config = ("--config", "study=my idea/study.yaml", "scale=smoke", "journal=JMLR")
    assert "JMLR" in run("paper", "figures/own.png", "--cores", "1", *config, module="snakemake")
    assert (work / "figures/mine.comparison.png").exists()
    assert "Nothing to run" in run(*reproduce)

    # The copy's own files are watched, and each reruns only the stages that read it.
    for file, stages in [
        ("report/templates/report.html", "report 1"),
        ("fisher/offline.py", "report 1"),
        ("report/panels.py", "plot 2, report 1"),
        ("pricing/laws.py", "generate 2, simulate"),
    ]:
        with (site / "regretlab" / file).open("a") as edited:
            edited.write("\n")
        assert f"seed 0: {stages}" in run(*reproduce, "--dry-run")
