"""Bugs that were known while the claims were designed."""

from benchmarks.planted import Bug

BUGS = [
    Bug(
        "privacy noise halved",
        "pricing/noise.py",
        "self.scale = sensitivity * uses / setting.epsilon",
        "self.scale = sensitivity * uses / setting.epsilon / 2",
    ),
    Bug(
        "the tree one level too shallow",
        "pricing/counters.py",
        "uses=levels)\n        self.typical_norm",
        "uses=levels - 1)\n        self.typical_norm",
    ),
    Bug(
        "no projection",
        "pricing/policies/leaders.py",
        "if dot(gradient_sum, gradient_sum) > (radius * divisor) ** 2:",
        "if divisor == 0:",
    ),
    Bug(
        "features are never learnt",
        "pricing/policies/leaders.py",
        "self.counter.add(self.slope(context, price, sold), context)\n        _lead(",
        "self.counter.add(\n"
        "            self.slope(context, price, sold), context * (np.arange(len(context)) == 0)\n"
        "        )\n        _lead(",
    ),
]
