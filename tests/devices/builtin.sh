#!/usr/bin/env bash
# The built-in device is the default without a GPU, needs no driver, and takes the threads that it is given.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

echo '{games: 200003, strategies: [fewest, random, learn]}' >c.yaml
run=(chips run c.yaml --fresh)
expect 0 '' "${run[@]}" --device reference --out reference

mkdir none broken
echo libmissing.so >broken/missing.icd
echo libm.so.6 >broken/other.icd
for drivers in none broken; do
    OCL_ICD_VENDORS=$PWD/$drivers/ expect 0 'on the built-in device' "${run[@]}" --out $drivers-out
    same_results reference $drivers-out
    OCL_ICD_VENDORS=$PWD/$drivers/ expect 0 '^0 +cpu .* built-in ' chips devices
done
POCL_CACHE_DIR=/dev/null/cache expect 0 'on the built-in device' "${run[@]}" --device cpu
POCL_CACHE_DIR=/dev/null/cache expect 1 'cannot use POCL_CACHE_DIR' "${run[@]}" --device cpu --kernel gpu

expect 0 '' chips devices --json
holds out '.[0].platform != "built-in" and .[-1].platform == "built-in" and .[-1].index == length - 1'
expect 0 'on the built-in device' "${run[@]}" --device "$(jq '.[-1].index' out)"
expect 2 'only the CPU kernel' "${run[@]}" --device builtin --kernel gpu
CHIPS_ISA=avx3 expect 2 'use sse2, avx2 or avx512' "${run[@]}"

# No CPU driver is loaded, unless a GPU might be there.
LD_DEBUG=files expect 0 '' "${run[@]}" --device cpu
grep -q libpocl err && fail "PoCL was loaded"

for threads in 1 7; do
    OMP_NUM_THREADS=$threads expect 0 '' "${run[@]}" --device builtin --out threads
    holds threads/run.json ".devices[0].compute_units == $threads"
    same_results reference threads
done
expect 0 '' env -u OMP_NUM_THREADS taskset -c "$(taskset -cp $$ | grep -o '[0-9]*$')" "${run[@]}" --device builtin --out one
holds one/run.json '.devices[0].compute_units == 1'
