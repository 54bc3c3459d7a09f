"""Random draws that cannot be predicted from earlier ones, as NumPy's generators can."""

import hashlib
import random

from regretlab.core.arrays import Floats


class SecretStream(random.Random):
    """BLAKE2b of a counter under a secret key, with the methods of a generator that sellers use.

    The key and the counter fix all later draws. So a pricer that is restored after a crash and
    given the same buyers again posts the same prices, and spends no privacy twice.
    """

    def __init__(self, key: bytes) -> None:
        super().__init__(0)
        self.key = key
        self.draws = 0

    def random(self) -> float:
        self.draws += 1
        digest = hashlib.blake2b(self.draws.to_bytes(16, "little"), key=self.key, digest_size=8)
        return (int.from_bytes(digest.digest(), "little") >> 11) / 2**53

    def standard_normal(self, out: Floats) -> None:
        out[:] = [self.normalvariate(0, 1) for _ in range(len(out))]

    def standard_gamma(self, shape: float) -> float:
        return self.gammavariate(shape, 1)
