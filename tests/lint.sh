#!/usr/bin/env bash
# The formatter, the linters, and the rule that a folder includes only those below it.
#
#   tests/lint.sh BUILD_FOLDER
set -euo pipefail
build=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."

clang_format=$(command -v clang-format-14 || echo clang-format)
clang_tidy=$(command -v clang-tidy-14 || echo clang-tidy)

echo "Checking the layers"
# From the top: each of these folders includes only itself and those that come after it.
layers=(
    cli
    report/{coach,html,analysis}
    study/{config,run,results,store,learn}
    engine/{schedule,device,opencl,builtin,sim}
    model/{match,solve,policy,game}
    base
)
for i in "${!layers[@]}"; do
    for above in "${layers[@]:0:i}"; do
        if grep -rn "#include \"$above/" "host/${layers[i]}"; then
            echo "host/${layers[i]} must not include host/$above" >&2
            exit 1
        fi
    done
done
if find host -type f | grep -vE "^host/($(IFS='|' && echo "${layers[*]}"))/"; then
    echo "Every file of host/ must be in one of the layers that tests/lint.sh lists" >&2
    exit 1
fi
# A module is a header with its source files: x.h, x.c, and any x_y.c that has no header of its own.
# tsort fails if modules include each other in a circle. Those of base/ may.
find host -name '*.[ch]' | while read -r file; do
    module=${file%.?}
    [[ -e $module.h || ! -e ${module%_*}.h ]] || module=${module%_*}
    sed -En "/base\//d; s|^#include \"(.*/.*)\.h\"|${module#host/} \1|p" "$file"
done | tsort >/dev/null
if grep -rnE '#include (<CL/|"engine/opencl/opencl.h")' host --exclude-dir=opencl; then
    echo "Only host/engine/opencl may use OpenCL" >&2
    exit 1
fi

if grep -rnE '#include <(uv|windows|pthread|semaphore|dirent|fcntl|sys/.*)\.h>|_WIN32|__APPLE__|__linux__' host |
    grep -vE '^host/(base/|engine/opencl/(drivers\.c|opencl\.h))'; then
    echo "Only host/base may call the operating system, apart from finding drivers" >&2
    exit 1
fi

if grep -rnE '\((volatile |const )*__(global|local)[^()]*\*\)' kernels; then
    echo "Kernels cast no pointers: use a union, or an argument of that type" >&2
    exit 1
fi

echo "Running clang-format"
find host kernels tests bench \( -name '*.[ch]' -o -name '*.cl' \) -exec "$clang_format" --dry-run --Werror {} +

echo "Running shellcheck"
shellcheck -x quickstart .ci/run tests/{,*/}*.sh bench/*.sh packaging/{check-node,make-wheel,windows/build-libraries,windows/make-wheel} packaging/*.bash configs/slurm/*

if command -v actionlint >/dev/null; then
    echo "Running actionlint"
    actionlint
else
    echo "Skipping actionlint, which Debian does not have"
fi

echo "Running ESLint and tsc"
# Debian's ESLint finds its modules by itself only under Debian's own Node.js.
NODE_PATH=/usr/share/nodejs eslint --format unix --max-warnings 0 page
tsc --project page/report
tsc --project page/coach

echo "Running clang-tidy"
# The analyzer's default of 225,000 steps a function takes minutes.
shallower=(--extra-arg={-Xclang,-analyzer-config,-Xclang,max-nodes=30000})
# A file is linted once, however many programs it is compiled for.
mkdir -p "$build/lint"
jq 'map(select(.file | contains("/generated/") | not)) | unique_by(.file)' "$build/compile_commands.json" \
    >"$build/lint/compile_commands.json"
jq -r '.[].file' "$build/lint/compile_commands.json" | tr '\n' '\0' |
    xargs -0 -n 4 -P "$(nproc)" "$clang_tidy" --quiet -p "$build/lint" "${shallower[@]}" 2>&1 |
    { grep -v 'warnings\? generated' || true; }
