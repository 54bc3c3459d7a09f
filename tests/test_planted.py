"""The planted bugs still fit the code that they are planted in."""

import ast
import importlib

from regretlab.core.sources import PACKAGE


def test_each_bug_changes_exactly_one_place(checkout, monkeypatch):
    monkeypatch.syspath_prepend(checkout)
    for bug in importlib.import_module("benchmarks.planted.__main__").BUGS:
        source = (PACKAGE / bug.file).read_text()
        assert source.count(bug.right) == 1, bug.name
        planted = ast.parse(source.replace(bug.right, bug.wrong))
        assert ast.dump(planted) != ast.dump(ast.parse(source)), bug.name
