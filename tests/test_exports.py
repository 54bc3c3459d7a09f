"""What release 0.1.0 exported from a family, or named in a study, is still found there."""

import subprocess
import sys
from functools import reduce
from pathlib import Path

import pytest

import regretlab

RELEASED = Path(__file__).with_name("released_names.txt").read_text().split()


def test_released_names_are_found():
    for path in RELEASED:
        assert reduce(getattr, path.split("."), regretlab) is not None


def test_an_unknown_name_is_an_error_of_the_family():
    with pytest.raises(AttributeError, match=r"'regretlab\.games' has no attribute 'Rival'"):
        _ = regretlab.games.Rival


def test_importing_the_library_loads_no_claims():
    code = (
        "import sys; from regretlab import choice, fisher, games, greedy, olp, pricing; "
        "print([name for name in sys.modules if '.claims' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
