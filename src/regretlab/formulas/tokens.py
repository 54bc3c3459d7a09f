"""Splitting a formula into tokens, whether it is typed as code, as LaTeX or with maths signs."""

import re
from collections.abc import Collection

from regretlab.core.errors import InputError

MOST_CHARACTERS = 1000
MOST_TOKENS = 250

_SIGNS = str.maketrans(
    {"√": " sqrt ", "−": "-", "–": "-", "·": "*", "⋅": "*", "×": "*", "÷": "/", "ϵ": "ε"}
    | {"½": "(1/2)", "⅓": "(1/3)", "⅔": "(2/3)", "¼": "(1/4)", "¾": "(3/4)", "⅘": "(4/5)"}
)
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᐟ"
_LOWER = str.maketrans(_RAISED, "0123456789-/")
_REWRITES = [
    (r"\*\*|\\(?:cdot|times)(?![a-z])", lambda match: "^" if match[0] == "**" else "*"),
    (r"\\(?:left|right|[bB]igg?[lr]?|mathrm|operatorname)(?![a-z])|\\[,;! ]", lambda _: " "),
    (r"log(?:_\{?(2|10)\}?|₂)", lambda match: f"log{match[1] or 2} "),
    (r"\\[dt]?frac", lambda _: " frac"),
    (r"\\(?=[A-Za-z])", lambda _: " "),
    (f"[{_RAISED}]+", lambda match: f"^({match[0].translate(_LOWER)})"),
]
NUMBER = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
NAME = re.compile(r"[^\W\d]\w*(?:\.[^\W\d]\w*)*")
_TOKEN = re.compile(rf"{NUMBER.pattern}|{NAME.pattern}|\S")


def refuse_oversized(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        raise InputError(
            f"the formula has {len(text):,} characters, above the limit of {MOST_CHARACTERS:,}"
        )


def tokenise(text: str, words: Collection[str] = ()) -> list[str]:
    """Return numbers, names and signs. A name that is a run of `words` is split: dT, nlogn."""
    refuse_oversized(text)
    text = text.translate(_SIGNS)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    tokens = [part for token in _TOKEN.findall(text) for part in _split(token, words)]
    if len(tokens) > MOST_TOKENS:
        raise InputError(f"the formula has {len(tokens)} parts, above the limit of {MOST_TOKENS}")
    return tokens


def _split(token: str, words: Collection[str]) -> list[str]:
    if not words or not NAME.fullmatch(token):
        return [token]
    parts, rest = [], token
    while rest:
        word = max((word for word in words if rest.startswith(word)), key=len, default="")
        if not word:
            return [token]
        parts.append(word)
        rest = rest.removeprefix(word)
    return parts
