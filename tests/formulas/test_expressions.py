import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.mathtext import MathTextParser

from regretlab.core.errors import InputError
from regretlab.formulas.expressions import parse_expression
from regretlab.formulas.rates import parse_rate

N, LOG = 100.0, math.log(100)
quick = settings(max_examples=150, deadline=None, derandomize=True, database=None)


@pytest.mark.parametrize(
    ("text", "kind", "expected"),
    [
        ("O(n^(2/3))", "O", N ** (2 / 3)),
        ("O(n**0.5)", "O", 10),
        ("O(T^{2/3})", "O", N ** (2 / 3)),
        ("O(log n)", "O", LOG),
        ("Omega(ln(T))", "Omega", LOG),
        ("Θ(√n)", "Theta", 10),
        ("Ω(√n log n)", "Omega", 10 * LOG),
        ("O(n log^2 n)", "O", N * LOG**2),
        ("O(log(n)^2)", "O", LOG**2),
        ("O(log² n)", "O", LOG**2),
        ("O(log log n)", "O", math.log(LOG)),
        ("O(log n / n)", "O", LOG / N),
        ("O(log_2 n)", "O", math.log2(N)),
        ("O(n^-0.5)", "O", 0.1),
        ("Õ(√(dT)/ε)", "O~", 40),
        ("O~(nlogn)", "O~", N * LOG),
        (r"$\tilde{\mathcal{O}}\left(\frac{\sqrt{dT}}{2}\right)$", "O~", 10),
    ],
)
def test_rates_as_people_type_them(text, kind, expected):
    variables = {"n": N, "T": N, "d": 4, "ε": 0.5}
    rate = parse_rate(text, variables)
    assert rate.kind == kind
    assert rate.formula.evaluate(variables) == pytest.approx(expected)
    MathTextParser("path").parse(f"${rate.tex()}$")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("sqrt(n)", "write O"),
        ("o(n)", "strict"),
        ("O(n^2/3)", "fractional power"),
        ("O(1/n log n)", "divisor"),
        ("O(log 2n)", "what log applies to"),
        ("O(n) + O(1)", "unexpected"),
        ("O(n +)", "ends too early"),
        ("O(min(n))", "two or more"),
        ("O(__import__('os'))", "unexpected"),
        ("O(" + "(" * 100 + "n" + ")" * 101, "nested"),
        ("O(" + "n+" * 200 + "n)", "limit of 250"),
        pytest.param("O(" + "n" * 10**6 + ")", "limit of 1,000", id="oversized"),
    ],
)
def test_bad_rates_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_rate(text)


def test_names_powers_and_constants():
    assert parse_expression("a.regret - b.regret * pi").names == {"a.regret", "b.regret"}
    steps = np.arange(40)
    assert (parse_expression("2^(10+step)").evaluate({"step": steps}) == 1024 << steps).all()
    assert parse_expression("-2^2 + 2^3^2").evaluate({}) == 508
    assert parse_expression("e").evaluate({}) == math.e
    assert parse_expression("e").evaluate({"e": 2}) == 2
    assert parse_expression("9^9^9^9").evaluate({}) == math.inf
    with pytest.raises(InputError, match="did you mean 'regret'"):
        parse_expression("regert").evaluate({"regret": 1})
    with pytest.raises(InputError, match="did you mean 'sqrt'"):
        parse_expression("sqr(n)")


formulas = st.recursive(
    st.sampled_from(["n", "long_name", "2.0", "0.5", "3e0"]),
    lambda inner: st.one_of(
        st.builds("{} {} {}".format, inner, st.sampled_from("+-*/"), inner),
        st.builds("({})".format, inner),
        st.builds("-{}".format, inner),
        st.builds("abs({})**{}".format, inner, st.sampled_from(["n", "-0.5", "2.0"])),
        st.builds("max({}, {})".format, inner, inner),
    ),
    max_leaves=8,
)


@quick
@given(formulas)
def test_arithmetic_agrees_with_python(text):
    variables = {"n": 1.7, "long_name": -0.3}
    try:
        expected = eval(text, dict(variables))
    except (ZeroDivisionError, OverflowError):
        return
    assert parse_expression(text).evaluate(variables) == pytest.approx(expected)


@settings(quick, max_examples=25)
@given(formulas)
def test_matplotlib_can_typeset_any_formula(text):
    assert MathTextParser("path").parse(f"${parse_expression(text).tex()}$").width > 0


@quick
@given(st.text() | st.lists(st.sampled_from([*"n2(){}^*/-,.√²\\ ", "log", "min"])).map("".join))
def test_any_text_is_parsed_or_refused(text):
    try:
        formula = parse_rate(f"O({text})").formula
    except InputError:
        return
    assert formula.evaluate(dict.fromkeys(formula.names, 2.0)).shape == ()
    assert formula.tex()
