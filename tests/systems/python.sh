#!/usr/bin/env bash
# Makes the wheel, installs it into a virtual environment, and tests and lints the Python package there.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

venv=$build/venv
# Without optimisation the program builds in a third of the time, and must still give the same results.
"$source_dir/packaging/make-wheel" "$venv" . --config-settings=cmake.define.CMAKE_C_FLAGS_RELEASE=-O0
wheel=$(echo chips_sim-*manylinux*.whl)
"$venv/bin/pip" uninstall --quiet --yes chips-sim 2>/dev/null
"$venv/bin/pip" install --quiet --no-compile --disable-pip-version-check "./${wheel}[test]"

# The wheel needs nothing of the system but the C library, and finds a GPU's driver.
ldd "$venv"/lib/*/site-packages/chips/bin/chips | grep '=>' >libraries
grep -Ev "$venv|lib(c|m)\.so" libraries && fail "the wheel lacks a library"
CHIPS_MOCK_GPUS=a1 LD_LIBRARY_PATH=$build/tests/mock-driver expect 0 'Mock GPU' "$venv/bin/chips" devices
CHIPS_MOCK_GPUS=a1 LD_LIBRARY_PATH=$build/tests/mock-driver expect 0 'on device [0-9]' \
    "$venv/bin/chips" run - <<<'{games: 1000, strategies: [fewest]}'

cd "$source_dir"
export PYTHONPYCACHEPREFIX=$build/pycache CHIPS_BUILD=$build MPLBACKEND=agg
"$venv/bin/ruff" check --no-cache
"$venv/bin/ruff" format --no-cache --check
"$venv/bin/mypy" --cache-dir "$build/mypy"
"$venv/bin/mypy" --cache-dir "$build/mypy-win32" --platform win32
"$venv/bin/pytest" -q -W error -p no:cacheprovider python/tests
