#!/usr/bin/env bash
# Measures the project's speed targets as whole-process times, each beside the baseline in the same run.
# It takes a few minutes, and wants an idle machine. docs/performance.md has the figures.
#
#   bench/targets.sh [BUILD_FOLDER [REPEATS]]
set -euo pipefail
build=$(cd "${1:-build}" && pwd)
repeats=${2:-3}
billion=$(dirname "$0")/../configs/billion.yaml
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
run=("$build/chips" run "$billion" --out "$scratch/out" --fresh --quiet)
export LC_ALL=C

# timed NAME COMMAND...
timed() {
    local began=$EPOCHREALTIME
    "${@:2}" >/dev/null
    awk "BEGIN { print $EPOCHREALTIME - $began }" >>"$scratch/$1"
}

median() {
    sort -g "$scratch/$1" | awk '{ seconds[NR] = $1 } END { print seconds[int((NR + 1) / 2)] }'
}

# row NAME TEXT [RATIO MEANING]
row() {
    printf '%-46s %7.2f s' "$2" "$(median "$1")"
    (($# < 3)) || printf '  %6.2f %s' "$(awk "BEGIN { print $3 }")" "$4"
    echo
}

sweep() {
    "${run[@]}" --set games=1e5 --set 'strategies=[fewest, most, highmax, lowmax, random]' \
        --set "sweep={grid: {rules.chips: {from: 8, to: 11}, seed: {from: 1, to: $1}}}"
}

ranks() {
    POCL_MAX_PTHREAD_COUNT=1 POCL_CPU_MAX_CU_COUNT=1 mpirun -n "$1" "${run[@]}" --set strategies=fewest --set "games=$2"
}

"${run[@]}" --set games=1e6 >/dev/null # Warms the kernel cache.
has_mpi=
if ranks 2 1e8 >/dev/null 2>&1; then
    has_mpi=1
fi
for ((repeat = 0; repeat < repeats; repeat++)); do
    timed baseline "$build/chips-baseline" 1e9
    timed fewest "${run[@]}" --set strategies=fewest
    timed six "${run[@]}" --set 'strategies=[fewest, most, highmax, lowmax, random, learn]'
    timed start "${run[@]}" --set strategies=fewest --set games=1
    timed sweep sweep 500
    if [[ $has_mpi ]]; then
        timed one ranks 1 3e9
        timed two ranks 2 3e9
    fi
done
timed tenfold sweep 5000

"$build/chips" devices
baseline=$(median baseline)
row baseline "The baseline, 1e9 games"
row fewest "Fewest, 1e9 games" "$baseline / $(median fewest)" "times as fast as the baseline"
row six "The six published rows, 7e9 games" "$(median six) / $baseline" "times the baseline's time"
row start "Start-up with a warm kernel cache" "100 * $(median start) / $(median six)" "% of the six rows"
row sweep "10,000 points of 1e5 games" "$(median sweep) / $baseline / 2" "times the baseline's time for 2e9"
row tenfold "100,000 points of 1e5 games" "$(median tenfold) / $(median sweep)" "times the 10,000"
if [[ $has_mpi ]]; then
    row one "One single-threaded rank, 3e9 games"
    row two "Two single-threaded ranks" "$(median one) / $(median two)" "times as fast as one"
fi
