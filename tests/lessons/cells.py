"""Running code as a notebook's cells."""

import linecache


def run_cells(*cells):
    """Run code as a notebook does: each cell as a file of its own, with the names shared."""
    names = {"__name__": __name__}
    for cell in cells:
        file = f"<cell {hash(cell)}>"
        linecache.cache[file] = len(cell), None, cell.splitlines(keepends=True), file
        exec(compile(cell, file, "exec"), names)
    return names
