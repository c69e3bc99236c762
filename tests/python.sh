#!/usr/bin/env bash
# Installs the Python package from this source into a virtual environment, and tests and lints it there.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/lib.sh"

venv=$build/venv
python3 -m venv "$venv"
# Without optimisation the program builds in a third of the time, and must still give the same results.
CMAKE_BUILD_PARALLEL_LEVEL=$(nproc) "$venv/bin/pip" install --quiet --no-compile --disable-pip-version-check \
    --config-settings=cmake.define.CMAKE_C_FLAGS_RELEASE=-O0 "${source_dir}[test]"

cd "$source_dir"
export PYTHONPYCACHEPREFIX=$build/pycache CHIPS_BUILD=$build MPLBACKEND=agg
"$venv/bin/ruff" check --no-cache
"$venv/bin/ruff" format --no-cache --check
"$venv/bin/mypy" --cache-dir "$build/mypy"
"$venv/bin/pytest" -q -W error -p no:cacheprovider python/tests
