#!/usr/bin/env bash
# A driver with no .icd file is used, a missed GPU is reported, and no GPU counts twice. See mock_driver.c.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

unset OCL_ICD_VENDORS OPENCL_VENDOR_PATH OCL_ICD_FILENAMES
export LD_LIBRARY_PATH=$build/tests/mock-driver${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
export XDG_CACHE_HOME=$scratch/cache CHIPS_MOCK_GPUS=a1
mkdir empty cpu mock
cp /etc/OpenCL/vendors/*pocl*.icd cpu
echo "$build/tests/mock-driver/libnvidia-opencl.so.1" >mock/mock.icd

if grep -qs '/libnvidia-opencl' /etc/OpenCL/vendors/*.icd; then
    echo "Skipped the unregistered driver: NVIDIA's own is registered by its path."
else
    for rank in {0..7}; do
        chips devices --json >"rank-$rank" &
    done
    wait
    for rank in {0..7}; do
        holds "rank-$rank" '(map(select(.name == "Mock GPU")) | length) == 1 and any(.type == "cpu")'
    done
    HOME=/dev/null XDG_CACHE_HOME='' TMPDIR=$scratch expect 0 'Mock GPU' chips devices
    [[ ! -s err ]] || fail "a warning, though a GPU is listed"
fi

# The user's choice of drivers stands, and here it hides the GPU.
export OCL_ICD_VENDORS=$PWD/cpu/
hint="NVIDIA's OpenCL driver is installed"
[[ -e /dev/dxg ]] && hint=WSL2
printf 'games: 100\nstrategies: [fewest]\n' >small.yaml
expect 0 "warning: $hint" chips devices --json
holds out 'all(.type == "cpu")'
expect 0 "warning: $hint" chips run small.yaml --kernel gpu --fresh
(($(grep -c "$hint" err) == 1)) || fail "the warning is repeated"
faulty launch 0 expect 1 "warning: $hint" chips bench --kernel gpu
expect 0 '' chips run small.yaml --kernel gpu --fresh --device cpu
grep -q "$hint" err && fail "a warning, though the CPU was asked for"
expect 1 "$hint" chips run small.yaml --fresh --device gpu
OCL_ICD_VENDORS=$PWD/empty/ expect 0 "$hint" chips devices

# duplicates GPUS SAME_AS
duplicates() {
    OCL_ICD_PLATFORM_SORT=none OCL_ICD_VENDORS=$PWD/mock/ CHIPS_MOCK_GPUS=$1 \
        expect 0 '' chips devices --json
    holds out ".[:-1] | map(.same_as) == $2"
}
duplicates a1b1 '[null, null]'
duplicates -1-1/-1-1 '[null, null, 0, 1]'
duplicates a1b1/b1a1 '[null, null, 1, 0]'
duplicates -1/-1-1 '[null, 0, null]'
duplicates a1/a- '[null, 0]'
duplicates a1/b1 '[null, 0]'
duplicates a-/a1/-1 '[null, 0, 0]'
duplicates 1-/-1 '[null, null]'
duplicates --/-- '[null, null]'
CHIPS_MOCK_KINDS=rocm,rocm duplicates -1-2/a2 '[null, null, 1]'
CHIPS_MOCK_KINDS=old duplicates a1/a1 '[null, null]'
