#!/usr/bin/env bash
# The kernel cache is private and bounded, and a full or damaged one is worked around or named.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

unset OCL_ICD_VENDORS OPENCL_VENDOR_PATH POCL_CACHE_DIR
export XDG_CACHE_HOME=$scratch/home TMPDIR=$scratch/tmp
cache=$XDG_CACHE_HOME/chips spare=$TMPDIR/chips-$EUID
mkdir "$TMPDIR"
printf 'games: 100\nstrategies: [fewest]\n' >small.yaml
run=(chips run small.yaml --kernel gpu --fresh)

# unregistered FULL STATUS PATTERN: lists the devices, with a GPU whose driver has no .icd file.
unregistered() {
    CHIPS_FULL=$1 CHIPS_MOCK_GPUS=a1 LD_LIBRARY_PATH=$build/tests/mock-driver \
        faulty none 0 expect "$2" "$3" chips devices
}
(umask 0 && unregistered "$XDG_CACHE_HOME" 0 'Mock GPU')
[[ $(stat -c %a "$spare") == 700 && $(ls "$spare") == *vendors-* ]] || fail "$(ls -la "$spare")"
grep -qs libnvidia-opencl /etc/OpenCL/vendors/*.icd || unregistered "$scratch" 0 "make room in $cache or $spare"

expect 0 '' "${run[@]}"
cp -a "$cache" sound
for damaged in '*.so' '*.bc'; do
    find "$cache/pocl" -name "$damaged" -exec truncate -s 1000 {} +
    status=0
    "${run[@]}" >out 2>err || status=$?
    ((status == 0)) || { ((status == 1)) && grep -qF "delete the kernel cache $cache/pocl" err; } ||
        fail "status $status with a short $damaged: $(cat err)"
    rm -r "$cache"
    cp -a sound "$cache"
done

mkdir -p "$cache"/pocl/ZZ/{1..250} "$cache"/pocl-{gone,busy}-0
touch "$cache"/pocl/ZZ/{1..250}/program.bc
touch -d '1 hour ago' "$cache"/pocl/tempfile_{1..30} "$cache"/pocl/ZZ/*
touch -d '1 year ago' "$cache/pocl-gone-0"
expect 0 '' "${run[@]}"
kept=("$cache"/pocl/??/*)
((${#kept[@]} == 200)) || fail "${#kept[@]} programs are kept"
[[ ! -e $cache/pocl/tempfile_1 && ! -e $cache/pocl-gone-0 && -e $cache/pocl-busy-0 ]] || fail "$(ls -R "$cache")"
