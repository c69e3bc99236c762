#!/usr/bin/env bash
# Measures the project's speed targets as whole-process times, each beside the baseline in the same run.
# It takes some minutes, and wants an idle machine. docs/performance.md has the figures.
#
#   bench/targets.sh [BUILD_FOLDER [REPEATS [ANOTHER_CHIPS]]]
#
# With another build's program, such as an earlier release, each row is measured on that too.
set -euo pipefail
build=$(cd "${1:-build}" && pwd)
repeats=${2:-3}
programs=("$build/chips" "${@:3:1}")
billion=$(dirname "$0")/../configs/billion.yaml
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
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

# measure NAME COMMAND OPTION...
measure() {
    local i
    for i in "${!programs[@]}"; do
        timed "$1-$i" "${programs[i]}" "$2" "$billion" --out "$scratch/out-$1-$i" --fresh --quiet "${@:3}"
    done
}

# row NAME TEXT [RATIO MEANING]: in RATIO, t is the row's time and b the baseline's.
row() {
    local i
    printf '%-44s' "$2"
    for i in "${!programs[@]}"; do
        awk -v t="$(median "$1-$i")" -v b="$(median baseline)" "BEGIN { printf \" %7.2f s %6.2f\", t, ${3:-t / b} }"
    done
    echo "  ${4:-of the time of the baseline}"
}

sweep=(--set games=1e5 --set 'strategies=[fewest, most, highmax, lowmax, random]'
    --set 'sweep={grid: {rules.chips: {from: 8, to: 11}, seed: {from: 1, to: 500}}}')
measure warm run --set games=2e6
measure warm run --set games=1 --set strategies=fewest --set 'rules={chips: 24, dice: 4d6}'
for ((repeat = 0; repeat < repeats; repeat++)); do
    timed baseline "$build/chips-baseline" 1e9
    measure fewest run --set strategies=fewest
    measure joint run --set 'strategies=[fewest, most, highmax, lowmax, optimal, optimal-clear]'
    measure six run --set 'strategies=[fewest, most, highmax, lowmax, random, learn]'
    measure large run --set strategies=fewest --set 'rules={chips: 24, dice: 4d6}' --set games=5e7
    measure optimal solve --set strategies=optimal --set 'rules={chips: 20, dice: 4d6}'
    measure solve solve --set strategies=fewest --set 'rules={chips: 19, dice: 6d8}'
    measure start run --set strategies=fewest --set games=1
    measure sweep run "${sweep[@]}"
done

"$build/chips" devices
echo "The baseline's 1e9 games took $(median baseline) s."
row fewest "Fewest, 1e9 games" "b / t" "times its speed"
row joint "Six fixed strategies, 6e9 games scored" "6 * b / t" "times its speed"
row six "The six published rows with training"
row large "Fewest, 24 chips, 4d6, 5e7 games" "b / t / 20" "times its speed"
row optimal "Solving optimal, 20 chips, 4d6"
row solve "Solving fewest, 19 chips, 6d8"
row start "Start-up with a warm kernel cache"
row sweep "10,000 points of 1e5 games"
jq -r '"The six rows spent \(.seconds - .devices[0].seconds) s outside launches."' "$scratch/out-six-0/run.json"
"$build/chips" run "$billion" --out "$scratch/gpu" --quiet --kernel gpu "${sweep[@]}" >/dev/null
jq -r '"The sweep took \(.devices[0].launches) launches in the GPU shape."' "$scratch/gpu/run.json"
