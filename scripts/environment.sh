# Sourced by the other scripts. `prepare FOLDER EXTRA` makes a virtual environment, installs the
# project into it whenever pyproject.toml has changed, and puts it first on PATH.

root=$(CDPATH= cd -- "$(dirname -- "$0")/.." && pwd)

find_python() {
    for candidate in ${PYTHON:+"$PYTHON"} python3 python python3.14 python3.13 python3.12 python3.11; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "hexwidgets needs Python 3.11 or newer. Install it, or name it in PYTHON." >&2
    return 1
}

prepare() {
    environment="$root/$1"
    wanted=$(echo "$root"; cat "$root/pyproject.toml")
    if [ "$wanted" != "$(cat "$environment/installed" 2>/dev/null)" ]; then
        echo "Setting up $1. The first time takes a minute or two." >&2
        python=$(find_python)
        "$python" -m venv "$environment"
        (cd "$root" && "$environment/bin/python" -m pip install --quiet --editable ".[$2]")
        printf '%s\n' "$wanted" > "$environment/installed"
    fi
    PATH="$environment/bin:$PATH"
}
