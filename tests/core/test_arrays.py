import pytest

from regretlab.core.arrays import as_checkpoints, as_count, as_number, as_option
from regretlab.core.errors import InputError


def test_a_count_keeps_the_digits_that_a_float_would_lose():
    assert as_count("seed", 2**60 + 1) == 2**60 + 1


def test_least_and_most_are_allowed():
    assert [as_number("share", value, least=1, most=2) for value in (1, 2)] == [1.0, 2.0]


@pytest.mark.parametrize(
    ("check", "message"),
    [
        (lambda: as_number("base", 1, least=1.01), "base must be at least 1.01, not 1"),
        (lambda: as_number("peak", 1.5, most=1), "peak must be at most 1, not 1.5"),
        (lambda: as_number("share", 1, below=1), "share must be below 1, not 1"),
        (lambda: as_checkpoints("steps", [4, 4]), "steps must be one number, or several that"),
        (lambda: as_option("rule", "frist", ["first"]), "unknown rule 'frist'; did you mean"),
        (lambda: as_option("rule", ["first"], {"first": 1}), "unknown rule"),
    ],
)
def test_a_bad_argument_is_named(check, message):
    with pytest.raises(InputError, match=message):
        check()
