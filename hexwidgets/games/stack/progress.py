"""The browser's records of Hexa Stack 10: best final scores, and the last rules chosen."""

from typing import Any

from hexwidgets.engine import results
from hexwidgets.games.stack.options import PRESETS, Options

CHOSEN = "chosen/stack"


def best_name(options: Options, laid_out: object = None) -> str:
    """The name of the record of the best score under these rules, from this starting board."""
    if options.name in PRESETS and not laid_out:
        return f"best/stack/{options.name}"
    return f"best/stack/{results.digest(repr((options.to_dict(), laid_out)))}"


def remembered(records: results.Readable) -> dict[str, Any]:
    """Arguments for `new`: the rules that were last chosen by hand, if any."""
    preset = records.get(CHOSEN)
    return {"preset": preset} if preset in list(PRESETS) else {}
