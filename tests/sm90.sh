#!/usr/bin/env bash
# Every variant of the GPU shape compiles for NVIDIA's sm_90 with no stack frame and no spills.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/lib.sh"

library=$(find /usr/lib/clc /usr/share/clc -name 'nvptx64--nvidiacl.bc' 2>/dev/null | head -1) || true
if [[ ! $library ]] || ! command -v clang >/dev/null || ! command -v ptxas >/dev/null; then
    echo "This needs clang, libclc and CUDA's ptxas."
    exit 77
fi

# check DIRECT TWO_D6 CHOICES TRAINING LOCAL_TABLES [EDGELESS [CONTEST]]
check() {
    clang -x cl -cl-std=CL1.2 -D__OPENCL_VERSION__=120 -w -O3 -S -o kernel.ptx \
        -target nvptx64--nvidiacl -march=sm_80 -Xclang -finclude-default-header \
        -Xclang -mlink-builtin-bitcode -Xclang "$library" -DDIRECT="$1" -DTWO_D6="$2" -DCHOICES="$3" \
        -DTRAINING="$4" -DLOCAL_TABLES="$5" -DEDGELESS="${6:-0}" -DCONTEST="${7:-0}" "$build/generated/gpu.cl"
    ptxas -arch=sm_90 -v kernel.ptx -o kernel.cubin 2>usage
    grep -A2 'properties for play' usage >figures || fail "ptxas printed no figures for $*"
    grep -q 'stack frame' figures || fail "ptxas said nothing of the stack for $*"
    echo "$*: $(grep -o '[0-9]* registers' figures)"
    if grep 'stack frame' usage | grep -v ' 0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads'; then
        fail "$* uses the stack"
    fi
}

for two_d6 in 0 1; do
    for is_local in 0 1; do
        check 0 $two_d6 0 0 $is_local
        check 0 $two_d6 1 0 $is_local
        check 0 $two_d6 1 1 $is_local
    done
    check 1 $two_d6 0 0 0
    check 1 $two_d6 1 0 0
done
check 0 0 1 0 0 1
check 0 0 1 1 0 1
check 0 1 0 0 1 0 1
check 1 0 1 0 0 1 1
