"""A private pricer for real buyers, one at a time. docs/pricing.md says what it protects."""

import functools
import hashlib
import os
import secrets
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, Self, TypeVar, cast

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, as_count, as_floats, as_number, as_option
from regretlab.core.errors import InputError
from regretlab.core.labels import in_order
from regretlab.pricing import laws
from regretlab.pricing.first_format import migrated
from regretlab.pricing.policies.filtering import PrivateFilter, WaryFilter
from regretlab.pricing.policies.leaders import PrivateLeader
from regretlab.pricing.protocol import Setting
from regretlab.pricing.secret_stream import SecretStream
from regretlab.states.decoding import decode
from regretlab.states.encoding import encode
from regretlab.states.files import PRICER, read_record, write_record

Method = TypeVar("Method", bound=Callable[..., Any])

_POLICIES = {"wary-filter": WaryFilter, "filter": PrivateFilter, "leader": PrivateLeader}
_LAWS = ("Logistic", "Normal", "Laplace", "TruncatedLaplace", "Uniform", "Exponential")
_SAVED = (
    *("_epsilon", "_setting", "_is_private", "_stream", "_policy_name", "_policy"),
    *("_rounds", "_offer", "_labels"),
)


def _exclusive(method: Method) -> Method:
    """One thread at a time, and never in a forked process, which would repeat the noise."""

    @functools.wraps(method)
    def guarded(pricer: "Pricer", *arguments: Any, **keywords: Any) -> Any:
        if os.getpid() != pricer._process:
            raise InputError("a pricer serves only the process that made it, or noise would repeat")
        with pricer._lock:
            return method(pricer, *arguments, **keywords)

    return cast(Method, guarded)


class Pricer:
    """Posts prices that are epsilon-differentially private in each buyer's valuation.

    Call `price`, then `learn`, for each of at most `horizon` buyers. `law` is the noise in
    valuations, no context may be longer than `context_bound`, and `weight_bound` is the largest
    plausible norm of the true weights. None of them may be derived from the private sales.

    `policy` is "wary-filter" (`WaryFilter`), "filter" (`PrivateFilter`) or the talk's "leader"
    (`PrivateLeader`). The noise is keyed from the operating system. A `simulation_seed` makes it
    repeatable, and so not private.

    Contexts have `dimension` entries. `epsilon` covers all the prices together.
    """

    def __init__(
        self,
        *,
        epsilon: float,
        horizon: int,
        dimension: int,
        law: laws.Law,
        context_bound: float,
        weight_bound: float,
        policy: Literal["wary-filter", "filter", "leader"] = "wary-filter",
        simulation_seed: int | None = None,
    ) -> None:
        as_option("policy", policy, _POLICIES)
        if type(law) not in (getattr(laws, name) for name in _LAWS):
            raise InputError(f"law must be made by one of {', '.join(_LAWS)}")
        self._epsilon = as_number("epsilon", epsilon, "positive")
        self._setting = Setting(
            as_count("horizon", horizon),
            as_count("dimension", dimension, most=1_000_000),
            law,
            as_number("context_bound", context_bound, "positive"),
            as_number("weight_bound", weight_bound, "positive"),
        )
        self._is_private = simulation_seed is None
        if simulation_seed is None:
            key = secrets.token_bytes(32)
        else:
            key = hashlib.sha256(b"%d" % as_count("simulation_seed", simulation_seed, 0)).digest()
        self._stream = SecretStream(key)
        self._policy_name = policy
        self._policy = _POLICIES[policy](
            self._setting, cast(Generator, self._stream), self._epsilon
        )
        self._process, self._lock = os.getpid(), threading.Lock()
        self._rounds = 0
        self._offer: tuple[Floats, float] | None = None

    @property
    def rounds(self) -> int:
        """How many buyers have decided."""
        return self._rounds

    @property
    def estimate(self) -> Floats:
        """The current weights. They are as private as the prices."""
        return np.array(self._policy.estimate)

    @property
    def is_private(self) -> bool:
        """False if the noise comes from a simulation seed."""
        return self._is_private

    @_exclusive
    def price(self, context: ArrayLike) -> float:
        """The price for the next buyer."""
        if self._offer is not None:
            raise InputError("the last price awaits its answer; call learn(sold) first")
        if self._rounds == self._setting.horizon:
            raise InputError(f"the horizon of {self._setting.horizon:,} buyers is over")
        context = in_order(self, context, "features")
        checked = as_floats("context", context, (self._setting.dimension,))
        length, bound = float(np.hypot.reduce(checked, initial=0)), self._setting.context_bound
        if length > bound * (1 + 1e-9):
            raise InputError(f"context has norm {length:g}, above the context_bound of {bound:g}")
        if length > bound:
            checked *= bound / length
        self._offer = checked, float(self._policy.price(checked))
        return self._offer[1]

    @_exclusive
    def learn(self, sold: bool) -> None:
        """Record whether the buyer took the last price."""
        if self._offer is None:
            raise InputError("no price awaits an answer; each buyer's decision is given once")
        if not (isinstance(sold, int | np.integer | np.bool_) and sold in (0, 1)):
            raise InputError("sold must be True or False")
        offer, self._offer = self._offer, None
        self._rounds += 1
        self._policy.learn(*offer, bool(sold))

    @_exclusive
    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the whole state to a file that only its owner can read. Keep that file secret.

        It replaces only an earlier state of this same pricer.
        """
        path = Path(path).resolve()
        if path.exists():
            saved = Pricer.restore(path)
            if saved._stream.key != self._stream.key:
                raise InputError(f"{path} holds another pricer; restore it, or choose another path")
            if saved.rounds > self._rounds:
                raise InputError(f"{path} holds a later state of this pricer; restore that one")
        state = {name: value for name, value in vars(self).items() if name in _SAVED}
        write_record(path, PRICER, encode(state, "the pricer"))

    @classmethod
    def restore(cls, path: str | os.PathLike[str]) -> Self:
        """Go on from a saved file, with the noise that it had drawn and would have drawn."""
        record = read_record(path := Path(path))
        if record["kind"] != PRICER:
            raise InputError(f"{path} holds a {record['kind']}, not a pricer")
        if record["version"] == 1:
            return cast(Self, migrated(cls, record, path))
        pricer = cls.__new__(cls)
        vars(pricer).update(decode(record["state"], path))
        pricer._process, pricer._lock = os.getpid(), threading.Lock()
        return pricer

    def __repr__(self) -> str:
        shown = ", ".join(f"{key}={value!r}" for key, value in self._public_settings().items())
        warning = "" if self._is_private else ", NOT PRIVATE: simulation seed"
        return f"Pricer({shown}, rounds={self._rounds}{warning})"

    def __getstate__(self) -> object:
        raise TypeError("a copy would expose the secret state and reuse the noise; use save()")

    def _public_settings(self) -> dict[str, Any]:
        settings = {key: value for key, value in self._setting._asdict().items() if key != "law"}
        return {"epsilon": self._epsilon, **settings, "policy": self._policy_name}
