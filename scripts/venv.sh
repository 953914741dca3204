# Sourced by the other scripts, which set $root. Makes .venv, and installs a requirements file into it.

python="$root/.venv/bin/python"

make_venv() {
    "$python" -c 'import pip' 2>/dev/null && return
    for candidate in python3 python3.13 python3.12 python3.11 python3.14 python; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$candidate" -m venv --clear "$root/.venv" && return
            echo "Could not make .venv. On Debian or Ubuntu, first run: sudo apt install python3-venv" >&2
            exit 1
        fi
    done
    echo "Boonkeeper needs Python 3.11 or later: https://www.python.org/downloads/" >&2
    exit 1
}

# Asks the network only when the requirements have changed, so that a table without internet still starts.
install() {
    make_venv
    stamp="$root/.venv/installed-$1"
    wanted=$(cat "$root/requirements.txt" "$root/$1")
    if [ "$wanted" != "$(cat "$stamp" 2>/dev/null)" ]; then
        echo "Installing $1 into .venv. This takes a minute, and happens only once." >&2
        "$python" -m pip install --quiet --disable-pip-version-check --requirement "$root/$1" >&2
        printf '%s\n' "$wanted" >"$stamp"
    fi
}
