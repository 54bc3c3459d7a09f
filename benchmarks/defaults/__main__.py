"""Print the tables of docs/defaults.md: python -m benchmarks.defaults [FAMILY ...]"""

import importlib
import sys

from benchmarks import harness

FAMILIES = ["greedy", "fisher", "knapsacks", "olp", "pricing"]

if __name__ == "__main__":
    harness.prepare()
    if unknown := set(sys.argv[1:]) - set(FAMILIES):
        sys.exit(f"unknown family {unknown.pop()!r}; choose from {', '.join(FAMILIES)}")
    for family in sys.argv[1:] or FAMILIES:
        for title, headings, rows in importlib.import_module(f"{__package__}.{family}").tables():
            print(f"\n{title}\n\n| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
            for row in rows:
                print(f"| {' | '.join(row)} |", flush=True)
