# Sourced by the other scripts. `prepare FOLDER EXTRA` makes a virtual environment, installs the
# project into it whenever pyproject.toml has changed, and puts it first on PATH.

root=$(CDPATH= cd -- "$(dirname -- "$0")/.." && pwd)
# Modules are compiled when first imported, and must stay so: the tests start hundreds of Pythons.
unset PYTHONDONTWRITEBYTECODE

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
        (cd "$root" && "$environment/bin/python" -m pip install --quiet --no-compile --editable ".[$2]")
        printf '%s\n' "$wanted" > "$environment/installed"
    fi
    PATH="$environment/bin:$PATH"
}

# The checks of the JavaScript need Node 20 or newer. Users of the package do not.
prepare_node() {
    if ! command -v npm >/dev/null; then
        if command -v apt-get >/dev/null && [ "$(id -u)" = 0 ]; then
            apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -yqq npm >/dev/null
        else
            echo "The tests need Node.js 20 or newer, with npm. Install it, and try again." >&2
            return 1
        fi
    fi
    if ! cmp -s "$root/package-lock.json" "$root/node_modules/installed"; then
        (cd "$root" && npm ci --silent --no-audit --no-fund)
        cp "$root/package-lock.json" "$root/node_modules/installed"
    fi
}

# Points Wine at a Windows of this checkout's own, so that `stop_wine` ends no other's programs.
# It lies outside the checkout, because its drive Z: is a link to /, which linters would follow.
use_wine() {
    checkout=$(echo "$root" | cksum | cut -d " " -f 1)
    export WINEPREFIX="${XDG_CACHE_HOME:-$HOME/.cache}/hexwidgets/wine-$checkout" WINEDEBUG=-all
    # numpy crashes with Wine's own C library. No debugger or installer may wait for a click.
    export WINEDLLOVERRIDES="ucrtbase=n,b;winedbg.exe,mscoree,mshtml,winemenubuilder.exe=d"
    unset DISPLAY
}

stop_wine() {
    wineserver --kill || true  # It fails if none is running.
    wineserver --wait
}
