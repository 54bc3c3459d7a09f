import pytest
from matplotlib.font_manager import FontProperties

from regretlab.report.text import prose, width_of, wrap
from regretlab.report.wording import finding, in_signs

BOUND = "distance beyond the bound"


@pytest.mark.parametrize(
    ("quantity", "numbers", "order", "words"),
    [
        (BOUND, (2.2e-16, 2.2e-16, 2.2e-16), 0, "bound attained"),
        (BOUND, (-0.124, -0.2, -0.1), 0, "margin 0.124 [0.1, 0.2]"),
        (BOUND, (6555.2, 6555.2, 6555.2), 0, "breach 6,555"),
        ("order", (0.001, 0, 0.002), 0.001, "logarithmic growth"),
        ("order", (0.01, -0.3, 0.3), 0.01, "order of growth +0.01 [-0.30, +0.30]"),
        ("excess order", (-2.3, -2.3, -2.3), -2, "no growth"),
        ("excess order", (0.5, 0.499, 0.501), 1, "excess order +0.50"),
        ("excess order", (float("nan"),) * 3, 0, ""),
    ],
)
def test_a_finding_reads_as_words(quantity, numbers, order, words):
    assert " ".join(finding(quantity, numbers[0], numbers[1:], order, [1, 2])).strip() == words


def test_a_formula_is_spelled_in_signs():
    assert in_signs("Theta(sqrt(d*T) * sqrt(n) / eps - steps)") == "Θ(√(d·T)·√n/ε − steps)"


def test_roots_and_powers_are_typeset_and_nothing_else():
    assert prose("T^(2/3), √n") == r"T$\mathdefault{^{2/3}}$, $\mathdefault{\sqrt{n}}$"
    assert prose("log₂T") == r"log$\mathdefault{_{2}}$T"
    assert prose("O~(n)") == "Õ(n)"


def test_mathtext_is_typeset_but_prices_and_faulty_formulas_stay_text():
    assert prose("a_b costs $5 or $x^2$") == r"a_b costs \$5 or $x^2$"
    assert prose("$5-$6, $\\nosuch$") == r"\$5-\$6, \$\nosuch\$"


@pytest.mark.parametrize(
    "text",
    [
        "x^2^3",
        "√()",
        "a\\√n",
        "√(-)",
        "μ_1_2^(a,)",
        "√√n ^ _ {%#}",
        "√( )",
        "√n$x$\\",
        "$a$$b$ \\$c$ $",
    ],
)
def test_odd_text_can_be_set(text):
    assert width_of(prose(text), FontProperties()) > 0


def test_wrapped_lines_fit_and_keep_formulas_whole():
    font, text = FontProperties(size=9), prose("Regret is of order √(kT ln(dT/k)) if d = 4. " * 4)
    lines = wrap(text, font, 1.5)
    assert " ".join(lines) == text.replace("\xa0", " ")
    assert all(width_of(line, font) <= 1.55 and line.count("$") % 2 == 0 for line in lines)
    assert sum("d = 4" in line for line in lines) == 4
