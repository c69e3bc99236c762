#!/usr/bin/env bash
# The built-in device gives the reference engine's bytes with each instruction set that this processor has.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

expect 0 '' chips run "$configs/equality.yaml" --device reference --out reference
for isa in sse2:sse2 avx2:avx2 avx512:avx512bw; do
    if ! grep -qw "${isa#*:}" /proc/cpuinfo; then
        echo "Skipped ${isa%:*}: this processor lacks it."
        continue
    fi
    CHIPS_ISA=${isa%:*} expect 0 '' chips run "$configs/equality.yaml" --device builtin --out "$isa"
    holds "$isa/run.json" ".devices[0].driver | startswith(\"${isa%:*},\")"
    same_results reference "$isa"
    CHIPS_ISA=${isa%:*} expect 0 '' "$build/tests/test_engines" 'cpu_*'
    echo "${isa%:*} gives the same bytes."
done | tee "$build/isas.log"
grep -q 'same bytes' "$build/isas.log" || exit 77
