"""The example of a paper's experiments runs, with the commands of its README."""

import shlex
import shutil

from regretlab import load_results


def test_the_example_gives_its_figures_and_tables(toy, regretlab, checkout, monkeypatch):
    shutil.copytree(checkout / "examples/paper", toy.folder, dirs_exist_ok=True)
    assert len(toy.study.read_text().splitlines()) < 50
    monkeypatch.chdir(toy.folder)
    toy.run(toy.folder, scale="smoke")
    verdicts = load_results().verdicts
    assert verdicts.role.tolist() == ["claim", "instance", "instance", "instance", "control"]
    assert {path.stem for path in toy.folder.glob("figures/*.png")} == {
        "paper.rate",
        "paper.comparison",
        "paper.trajectory",
    }
    lines = (toy.folder / "README.md").read_text().splitlines()
    command = next(line for line in lines if line.startswith("regretlab table"))
    latex = regretlab(*shlex.split(command.partition(">")[0])[1:]).stdout
    assert latex.count(r"\begin{table}") == 2 and "pacer (tuned)" in latex and "couriers" in latex
