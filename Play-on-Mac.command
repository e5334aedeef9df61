#!/bin/sh
# Double-click to start Mexican Train. The first time, it fetches uv, Python and the libraries.
# They go in a folder of their own, beside the saved games. It runs on Linux too.

here=$(cd "$(dirname "$0")" && pwd)
words=$here/src/mexican_train/words
uv_release=${MEXICAN_TRAIN_UV_URL:-https://github.com/astral-sh/uv/releases/download/0.13.15}
if [ "$(uname -s)" = Darwin ]; then
    tools="$HOME/Library/Application Support/mexican-train/launcher"
    system=apple-darwin
    # Terminal sets LANG to C or to English when the language is unusual for the region.
    preferred=$(defaults read -g AppleLanguages 2>/dev/null | tr -d '(", ')
else
    tools=${XDG_DATA_HOME:-$HOME/.local/share}/mexican-train/launcher
    system=unknown-linux-gnu
    preferred=${LC_ALL:-${LC_MESSAGES:-$LANG}}
fi
python=$tools/env/bin/python

choose_language() {
    for wanted in $preferred en; do
        language=${wanted%%[-_.]*}
        [ -f "$words/$language.json" ] && return
    done
}

say() {
    sed -n "s/^ *\"$1\": \"\(.*\)\",\{0,1\}\$/\1/p" "$words/$language.json"
}

fail() {
    echo
    say "$1"
    say "launcher.close"
    read -r _
    exit 1
}

fetch_uv() {
    say "launcher.fetching_uv"
    name=uv-$(uname -m | sed s/arm64/aarch64/)-$system
    # Unpacked apart and then moved, so that a broken download is never taken for the program.
    curl --fail --location --progress-bar --retry 2 --output "$scratch/uv.tar.gz" "$uv_release/$name.tar.gz" &&
        tar -xzf "$scratch/uv.tar.gz" -C "$scratch" && mv "$scratch/$name/uv" "$tools/uv"
}

fetch_python() {
    # On a Mac without the developer tools, running its python3 or its install_name_tool brings up an offer
    # of them. uv calls the latter for a step that only a compiler needs, and goes on if it fails.
    mkdir "$scratch/bin" && ln -s /usr/bin/false "$scratch/bin/install_name_tool"
    search=$scratch/bin:$PATH
    xcode-select --print-path >/dev/null 2>&1 && search=$PATH
    PATH=$search UV_PYTHON_PREFERENCE=${UV_PYTHON_PREFERENCE:-only-managed} \
        "$tools/uv" venv --no-project --allow-existing --python "${UV_PYTHON:-3.13}" "$tools/env"
}

install_libraries() {
    set -- --python "$python" --only-binary :all:
    # uv keeps the versions that are in the file, which the tests ran with, wherever they fit this system.
    cp requirements-dev.txt "$scratch/libraries.txt" &&
        "$tools/uv" pip compile --quiet "$@" pyproject.toml --output-file "$scratch/libraries.txt" &&
        "$tools/uv" pip install "$@" --requirements "$scratch/libraries.txt"
}

check_system() {
    case $system-$(uname -m)-$(uname -r) in
    apple-darwin-*-1[0-8].* | apple-darwin-arm64-20.*) fail "launcher.too_old" ;;
    esac
}

set_up() {
    check_system
    say "launcher.first_time"
    mkdir -p "$tools" && scratch=$(mktemp -d "$tools/download.XXXXXX") || fail "launcher.cannot_write"
    trap 'rm -rf "$scratch"' EXIT
    [ -x "$tools/uv" ] || fetch_uv || fail "launcher.cannot_fetch"
    say "launcher.fetching_python"
    fetch_python || fail "launcher.cannot_fetch"
    say "launcher.fetching_libraries"
    install_libraries || fail "launcher.cannot_fetch"
    cp pyproject.toml "$tools/installed.toml"
    rm -rf "$scratch"
}

if ! choose_language; then
    # No catalogue is at hand to say this.
    echo "Keep this file in the Mexican Train folder, with everything that came with it."
    exit 1
fi
cd "$here" || exit 1
{ [ -x "$python" ] && cmp -s pyproject.toml "$tools/installed.toml"; } || set_up
say "launcher.starting"
PYTHONPATH=$here/src "$python" -m mexican_train serve --lang "$language" "$@" || fail "launcher.stopped"
