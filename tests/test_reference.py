"""The reference is made from the docstrings, so each must say what its parameters are."""

import inspect
import pkgutil
import re
from pathlib import Path

import pytest
import yaml

CONFIGURATION = yaml.safe_load((Path(__file__).parents[1] / "mkdocs.yml").read_text())
# The contracts of policies and trials give these their meaning, at the top of each family's page.
BY_CONTRACT = {"setting", "rng", "instance", "drawn", "start", "world_rng", "policy_rng"}
BY_CONTRACT |= {"horizon", "checkpoints"}


def public_names():
    for module in CONFIGURATION["extra"]["reference"]:
        for name in pkgutil.resolve_name(module).__all__:
            if callable(pkgutil.resolve_name(path := f"{module}.{name}")):
                yield path


def parameters_of(target):
    if inspect.isclass(target) and issubclass(target, BaseException):
        return set()
    # The fields of a record are documented one by one, beside their types.
    if hasattr(target, "_fields") or hasattr(target, "__dataclass_fields__"):
        return set()
    return set(inspect.signature(target).parameters) - BY_CONTRACT - {"args", "kwargs"}


@pytest.mark.parametrize("path", list(public_names()))
def test_a_docstring_names_each_parameter(path):
    target = pkgutil.resolve_name(path)
    if not (inspect.isclass(target) or inspect.isfunction(inspect.unwrap(target))):
        return
    assert target.__doc__, "it has no docstring"
    named = set(re.findall(r"`\*{0,2}(\w+)[^`]*`", target.__doc__))
    assert parameters_of(target) - named == set()
