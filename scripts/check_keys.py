"""Check every answer key from its page, and each check by mutation: python -m scripts.check_keys

It prints each fault, and then the figures for docs/marking-functions.md.
"""

import sys
from collections import Counter

from tests.lessons.keys import audit

SEEDS, SEEDS_FOR_A_MUTANT = range(1000), range(5)


def examine(name):
    tally = Counter({"questions": len(SEEDS)})
    for seed in SEEDS:
        question = audit.deal(audit.EXERCISES[name], seed)
        if not (audit.holds(name, question) and question.check(audit.solve(name, question))):
            tally["faults"] += 1
            print(f"{name}, seed {seed}: {question.prompt} The key is {question.answer}.")
    for source, dealt in audit.with_wrong_keys(name, SEEDS_FOR_A_MUTANT):
        tally["mutants"] += 1
        if all(audit.holds(name, question) for question in dealt):
            tally["faults"] += 1
            print(f"{name}: this passes\n{source}")
    if not tally["mutants"]:
        tally["faults"] += 1
        print(f"{name}: no mutant shows that its check can fail")
    return tally


if __name__ == "__main__":
    total = Counter()
    for name in sys.argv[1:] or audit.EXERCISES:
        total += (tally := examine(name))
        print(f"== {name}: {dict(tally)}", flush=True)
    print(f"== all: {dict(total)}")
    sys.exit(total["faults"] > 0)
