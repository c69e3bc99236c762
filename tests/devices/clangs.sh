#!/usr/bin/env bash
# The oldest and the newest Clang that are installed each build a CPU kernel that gives the reference engine's bytes.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

mapfile -t versions < <(compgen -c clang- | sed -n 's/^clang-\([0-9]*\)$/\1/p' | sort -nu | awk '$1 >= 13')
((${#versions[@]})) || exit 77
expect 0 '' chips run "$configs/equality.yaml" --device reference --out reference
for version in $(printf '%s\n' "${versions[0]}" "${versions[-1]}" | uniq); do
    # Only the kernel depends on CHIPS_CLANG, so the host is compiled once, and without optimisation.
    expect 0 '' cmake -S "$source_dir" -B "$build/clangs" -DCMAKE_BUILD_TYPE=Unoptimised -DCHIPS_MPI=OFF \
        -DCHIPS_TESTS=OFF "-DCHIPS_CLANG=$(command -v "clang-$version")"
    expect 0 '' cmake --build "$build/clangs" --target chips
    for isa in sse2 avx2 avx512; do
        CHIPS_ISA=$isa expect 0 '' "$build/clangs/chips" run "$configs/equality.yaml" --device builtin --out played --fresh
        holds played/run.json ".devices[0].driver | contains(\"Clang $version.\")"
        same_results reference played
    done
done
