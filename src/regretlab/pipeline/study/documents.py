"""A YAML file that can say on which line a mistake lies."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from regretlab.core.errors import InputError
from regretlab.pipeline.study.schema.fields import PlacedError

MOST_BYTES = 2_000_000
MOST_NODES = 200_000
MOST_DEPTH = 40

Model = TypeVar("Model", bound=BaseModel)


class _Loader(yaml.CSafeLoader):
    """Reads 1e5 as a number, as YAML 1.2 and people do."""

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        try:
            return super().construct_object(node, deep)
        except (ValueError, KeyError, AttributeError):
            # PyYAML lets these escape from a date such as 2024-13-45, or from !!int word.
            kind = node.tag.rpartition(":")[2].replace("timestamp", "date")
            problem = f"{node.value!r:.60} is no valid {kind}; put it in quotes"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark) from None


_Loader.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"[-+]?[\d.]*\d\.?[eE][-+]?\d+$"), list("-+.0123456789")
)


class Document:
    """The contents of one YAML file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            if path.stat().st_size > MOST_BYTES:
                raise InputError(f"{path} is larger than the limit of {MOST_BYTES:,} bytes")
            content = path.read_bytes()
            self._refuse_deep_nesting(content)
            loader = _Loader(content)
            self._root = loader.get_single_node()
            self._refuse_repeats()
            self.data = {} if self._root is None else loader.construct_document(self._root)
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from None
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            raise InputError(f"{path}, line {line}: not valid YAML: {error.problem}") from None
        except yaml.YAMLError as error:
            raise InputError(f"{path}: not valid YAML: {str(error).splitlines()[0]}") from None

    def error(self, keys: Sequence[str | int], message: str) -> InputError:
        """An error that names this file, the line and the keys."""
        node, line = self._root, 1
        for key in keys:
            if isinstance(node, yaml.MappingNode):
                for key_node, value_node in node.value:
                    if key_node.value == str(key):
                        node, line = value_node, key_node.start_mark.line + 1
            elif isinstance(node, yaml.SequenceNode) and key in range(len(node.value)):
                node = node.value[int(key)]
                line = node.start_mark.line + 1
        place = "".join(f"{key} > " for key in keys if isinstance(key, str))[:-3]
        return InputError(f"{self.path}, line {line}: {place + ': ' if place else ''}{message}")

    def validate(self, model: type[Model]) -> Model:
        """Check the contents against `model`."""
        try:
            return model.model_validate(self.data)
        except ValidationError as error:
            raise self.error(*first_problem(error)) from None

    def _refuse_deep_nesting(self, content: bytes) -> None:
        # libyaml builds the tree by recursion, so depth is measured on its flat stream of events.
        depth = 0
        for event in yaml.parse(content, _Loader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MOST_DEPTH:
                raise InputError(f"{self.path} is nested deeper than the limit of {MOST_DEPTH}")

    def _refuse_repeats(self) -> None:
        """PyYAML lets a repeated key replace the first, and lets aliases multiply and nest."""
        waiting = [(self._root, 1)]
        for _ in range(MOST_NODES):
            if not waiting:
                return
            node, depth = waiting.pop()
            if depth > MOST_DEPTH + 1:
                raise InputError(f"{self.path} is nested deeper than the limit of {MOST_DEPTH}")
            if isinstance(node, yaml.SequenceNode):
                waiting += [(item, depth + 1) for item in node.value]
            elif isinstance(node, yaml.MappingNode):
                seen = set()
                for key, value in node.value:
                    place = f"{self.path}, line {key.start_mark.line + 1}"
                    if not isinstance(key, yaml.ScalarNode):
                        raise InputError(f"{place}: a key must be a name, not a list or a block")
                    if key.value in seen:
                        raise InputError(f"{place}: {key.value!r} is given twice")
                    seen.add(key.value)
                    waiting.append((value, depth + 1))
        raise InputError(f"{self.path} has more than the limit of {MOST_NODES:,} entries")


def first_problem(error: ValidationError) -> tuple[tuple[str | int, ...], str]:
    """The keys and a short wording of the first mistake that pydantic found."""
    problem = error.errors()[0]
    keys = tuple(key for key in problem["loc"] if not str(key).startswith("["))
    cause: Any = problem.get("ctx", {}).get("error")
    if isinstance(cause, PlacedError):
        return keys + cause.keys, str(cause)
    if cause is not None:
        return keys, str(cause)
    if problem["type"] == "missing":
        return keys[:-1], f"the key {keys[-1]!r} is missing"
    if problem["type"] in ("model_type", "dict_type"):
        return keys, f"expected keys and values, not {problem['input']!r:.60}"
    if problem["type"] in ("too_long", "too_short"):
        return keys, problem["msg"].replace(" after validation", "").lower()
    expectation = problem["msg"].replace("Input should be", "expected").partition(", unable")[0]
    return keys, f"{expectation}, not {problem['input']!r:.60}"


def read_value(text: str, place: str) -> Any:
    """One value as a study would have it."""
    try:
        return yaml.load(text, _Loader)
    except yaml.YAMLError:
        raise InputError(f"{place}: the value is not valid YAML") from None
