#!/usr/bin/env bash
# Every variant of the GPU shape compiles for NVIDIA's sm_90 with no stack frame and no spills.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/lib.sh"

library=$(find /usr/lib/clc /usr/share/clc -name 'nvptx64--nvidiacl.bc' 2>/dev/null | head -1) || true
if [[ ! $library ]] || ! command -v clang >/dev/null || ! command -v ptxas >/dev/null; then
    echo "This needs clang, libclc and CUDA's ptxas."
    exit 77
fi

# check PROGRAM TWO_D6 NARROW CHOICES TRAINING LOCAL_TABLE LOCAL_TALLIES
check() {
    clang -x cl -cl-std=CL1.2 -D__OPENCL_VERSION__=120 -w -O3 -S -o kernel.ptx \
        -target nvptx64--nvidiacl -march=sm_80 -Xclang -finclude-default-header \
        -Xclang -mlink-builtin-bitcode -Xclang "$library" -DTWO_D6="$2" -DNARROW="$3" -DCHOICES="$4" \
        -DTRAINING="$5" -DLOCAL_TABLE="$6" -DLOCAL_TALLIES="$7" "$build/generated/$1.cl"
    ptxas -arch=sm_90 -v kernel.ptx -o kernel.cubin 2>usage
    grep -A2 'properties for play' usage >figures || fail "ptxas printed no figures for $*"
    grep -q 'stack frame' figures || fail "ptxas said nothing of the stack for $*"
    echo "$*: $(grep -o '[0-9]* registers' figures)"
    if grep 'stack frame' usage | grep -v ' 0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads'; then
        fail "$* uses the stack"
    fi
}

for two_d6 in 0 1; do
    check gpu $two_d6 1 0 0 1 0
    for narrow in 0 1; do
        check gpu $two_d6 $narrow 0 0 0 0
        check gpu $two_d6 $narrow 1 0 0 0
        check gpu $two_d6 $narrow 1 1 0 0
        check gpu $two_d6 $narrow 1 1 0 1
    done
    check direct $two_d6 0 0 0 0 0
    check direct $two_d6 0 1 0 0 0
done
