"""The built wheel holds all that a run needs."""

import os
import subprocess
import sys
import zipfile


def test_the_wheel_works_from_a_folder_with_a_space(checkout, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory"]
    subprocess.run([*build, tmp_path], cwd=checkout, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    site, work = tmp_path / "site packages", tmp_path / "my work"
    zipfile.ZipFile(wheel).extractall(site)
    work.mkdir()
    assert (site / "regretlab/py.typed").exists()

    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": str(site)}
        command = [sys.executable, "-m", "regretlab", *arguments]
        result = subprocess.run(command, cwd=work, env=environment, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    run("new", "pricing", "my idea")
    reproduce = ("reproduce", "--study", "my idea/study.yaml", "--scale", "smoke")
    run(*reproduce)
    assert (work / "figures/mine.comparison.png").exists()

    # The copy's own files are watched, and each reruns only the stages that read it.
    for file, stages in [
        ("report/templates/report.html", "report 1"),
        ("fisher/policies.py", "report 1"),
        ("report/panels.py", "plot 2, report 1"),
        ("pricing/laws.py", "generate 1, simulate"),
    ]:
        with (site / "regretlab" / file).open("a") as edited:
            edited.write("\n")
        assert f"seed 0: {stages}" in run(*reproduce, "--dry-run")
