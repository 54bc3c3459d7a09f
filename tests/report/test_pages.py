import csv
import html
import shutil
import subprocess

import pytest

HOSTILE = r"=1+1 <script>alert(1)</script> | $x^$ \input{/etc/passwd} 50% & _a_ [b](c)"


@pytest.fixture
def pages(toy):
    toy.edit("Regret grows like the square root.", f"'{HOSTILE}'\n    label: '{HOSTILE}'")
    toy.edit("A linear policy", f"'{HOSTILE}'")
    toy.edit("toy.root:", "toy.root_1:")
    toy.edit("O(sqrt(n))", "Θ(√n * n^{0})")
    toy.run()
    return toy.out


def test_a_users_text_stays_text(pages):
    report = (pages / "results/report.html").read_text()
    assert "<script>alert" not in report and HOSTILE in html.unescape(report)
    assert "http" not in report.replace("data:image", "").split("base64,")[0]
    assert r"\<script\>alert(1)\</script\> \| \$x^\$" in (pages / "figures/README.md").read_text()
    with (pages / "results/verdicts.csv").open(encoding="utf-8-sig") as file:
        assert [row["statement"] for row in csv.DictReader(file)] == [f"'{HOSTILE}"] * 2


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_the_latex_table_compiles(pages):
    folder = pages / "results"
    (folder / "paper.tex").write_text(
        r"\documentclass{article}\usepackage{longtable}"
        r"\begin{document}\input{verdicts.tex}\end{document}"
    )
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0 and "Overfull" not in result.stdout, result.stdout
