# Sourced by the other scripts, which set $root. Makes .venv, and installs what a script needs.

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

# Only where that needs no password.
apt_install() {
    command -v apt-get >/dev/null || return 1
    as_root=
    [ "$(id -u)" = 0 ] || as_root="sudo -n"
    echo "Installing $1 with apt." >&2
    $as_root apt-get update -qq >&2 || true
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$1" >&2
}
