"""Look for wrong functions that are marked right: python -m scripts.mutate_functions [NAME ...]

It prints each mismarked function, and then the figures for docs/internals/figures.md.
`--every N` tries only every Nth mutant.
"""

import argparse
import inspect
import sys
from collections import Counter

from scripts.audit import functions as audit
from scripts.audit.mutants import built, mutated


def examine(name, every):
    exercise, question = audit.EXERCISES[name], audit.question(name)
    tally = Counter({"inputs compared": len(exercise.answers())})

    def report(fault, source, case):
        tally[fault] += 1
        print(f"{name}: {fault}, on {case}\n{source}\n", flush=True)

    wrong = [(inspect.getsource(slip), slip) for slip in exercise.slips]
    tally["slips"] = len(wrong)
    for source, names in audit.solutions(name):
        function = built(source, names)
        tally["right solutions"] += 1
        if case := audit.differs(name, function):
            report("not right after all", source, case)
        if not (result := question.check(function)):
            report("right but refused", source, result.counterexample)
        mutants = mutated(source, names)[::every]
        tally["mutants"] += len(mutants)
        wrong += mutants

    for source, function in wrong:
        if not (result := question.check(function)):
            tally["caught"] += 1
            if not audit.is_truly_wrong(name, function, result):
                report("right but refused", source, result.counterexample)
        elif case := audit.differs(name, function):
            report("wrong but passed", source, case)
        else:
            tally["still right"] += 1
    return tally


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--every", type=int, default=1, metavar="N")
    arguments = parser.parse_args()
    total = Counter()
    for name in arguments.names or audit.EXERCISES:
        total += (tally := examine(name, arguments.every))
        print(f"== {name}: {dict(tally)}", flush=True)
    print(f"== all: {dict(total)}")
    sys.exit(any(map(total.get, ("not right after all", "right but refused", "wrong but passed"))))
