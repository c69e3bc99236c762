#!/usr/bin/env bash
# Installs the wheel for Windows in Windows' own Python, under Wine, and holds it against Linux's program.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

if ! command -v micromamba >/dev/null; then
    echo "SKIPPED: the test of the wheel for Windows needs micromamba, to fetch Windows' Python"
    exit 77
fi
# NumPy needs the C library that comes with this Python, and Python 3.12 a function that Wine 8 lacks.
export WINEPREFIX=$build/windows/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=;ucrtbase=n,b' LC_ALL=C.UTF-8
export OMP_WAIT_POLICY=passive PIP_DISABLE_PIP_VERSION_CHECK=1
trap 'wineserver -k; rm -rf "$scratch"' EXIT
python=$build/windows/python
[[ -e $python/python.exe ]] ||
    micromamba create --quiet --yes --prefix "$python" --platform win-64 -c conda-forge python=3.11 >/dev/null
# pip judges by this system which packages are needed, and so would leave out the last two.
"$build/wheel-tools/bin/pip" install --quiet --no-compile --target site --only-binary=:all: --platform win_amd64 \
    --python-version 3.11 "$build"/windows/*.whl tzdata colorama
wineserver -p
winecfg -v win10 2>/dev/null

echo "The wheel for Windows gives Linux's checksums"
chips run --example billion --set games=100003 --out linux --quiet >/dev/null
# Under Wine, Python cannot start unless its standard streams are pipes.
piped() { : | "$@" 2>&1 | cat; }
PYTHONPATH=site expect 0 'All passed' piped wine "$python/python.exe" "$source_dir/tests/systems/windows_python.py"
