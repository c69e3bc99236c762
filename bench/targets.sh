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

# timed NAME COMMAND...: adds the seconds to the file NAME, and the peak kilobytes to NAME.peak.
timed() {
    local began=$EPOCHREALTIME
    /usr/bin/time -f %M -a -o "$scratch/$1.peak" "${@:2}" >/dev/null
    awk "BEGIN { print $EPOCHREALTIME - $began }" >>"$scratch/$1"
}

median() {
    sort -g "$scratch/$1" | awk '{ value[NR] = $1 } END { print value[int((NR + 1) / 2)] }'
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
        awk -v t="$(median "$1-$i")" -v b="$(median baseline)" -v kb="$(median "$1-$i.peak")" \
            "BEGIN { printf \" %7.3f s %5.0f MB %6.2f\", t, kb / 1024, ${3:-t / b} }"
    done
    echo "  ${4:-of the time of the baseline}"
}

# speed NAME TEXT GAMES: a row of games a second, over the baseline's.
speed() {
    row "$1" "$2" "$3 / 1e9 * b / t" "times its speed"
}

fixed=(--set 'strategies=[fewest, most, highmax, lowmax, optimal, optimal-clear]')
pub='rules={chips: 9, one_die: {when: highest, at_most: 6, optional: true}}'
sweep=(--set games=1e5 --set 'strategies=[fewest, most, highmax, lowmax, random]'
    --set 'sweep={grid: {rules.chips: {from: 8, to: 11}, seed: {from: 1, to: 500}}}')
measure warm run --set games=2e6
for ((repeat = 0; repeat < repeats; repeat++)); do
    timed baseline "$build/chips-baseline" 1e9
    measure six run --set 'strategies=[fewest, most, highmax, lowmax, random, learn]'
    measure fewest run --set strategies=fewest
    measure joint run "${fixed[@]}"
    measure random run --set strategies=random
    measure learn run --set games=1 --set 'strategies=[{learn: {games: 5e8}}]'
    measure compare run "${fixed[@]}" --set games=5e8 --set compare=fewest
    measure pub run --set strategies=optimal --set "$pub"
    measure one run --set strategies=optimal --set 'rules={chips: 9, flip: one}' --set games=5e8
    measure 20 run --set strategies=fewest --set 'rules={chips: 20, dice: 4d6}' --set games=1e8 --set exact=false
    measure 24 run --set strategies=fewest --set 'rules={chips: 24, dice: 4d6}' --set games=1e8
    measure 40 run --set strategies=fewest --set 'rules={chips: 40, dice: 7d6}' --set games=3e7
    measure optimal solve --set strategies=optimal --set 'rules={chips: 20, dice: 4d6}'
    measure solve solve --set strategies=fewest --set 'rules={chips: 19, dice: 6d8}'
    measure start run --set strategies=fewest --set games=1
    measure sweep run "${sweep[@]}"
done

"$build/chips" devices
echo "The baseline's 1e9 games took $(median baseline) s."
row six "The six published rows with training"
speed fewest "Fewest, 1e9 games" 1e9
speed joint "Six fixed strategies, 1e9 games each" 6e9
speed random "Random, 1e9 games" 1e9
speed learn "A first round of Learn, 5e8 games" 5e8
speed compare "The six with compare, 5e8 games each" 3e9
speed pub "Optimal under pub rules, 1e9 games" 1e9
speed one "Optimal, 9 chips, flip: one, 5e8 games" 5e8
speed 20 "Fewest, 20 chips, 4d6, 1e8 games" 1e8
speed 24 "Fewest, 24 chips, 4d6, 1e8 games" 1e8
speed 40 "Fewest, 40 chips, 7d6, 3e7 games" 3e7
row optimal "Solving optimal, 20 chips, 4d6"
row solve "Solving fewest, 19 chips, 6d8"
row start "Start-up, and one game"
row sweep "10,000 points of 1e5 games"
jq -r '"The six rows spent \(.seconds - .devices[0].seconds) s outside launches."' "$scratch/out-six-0/run.json"
"$build/chips" run "$billion" --out "$scratch/gpu" --quiet --kernel gpu "${sweep[@]}" >/dev/null
jq -r '"The sweep took \(.devices[0].launches) launches in the GPU shape."' "$scratch/gpu/run.json"
