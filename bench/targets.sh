#!/usr/bin/env bash
# Measures the project's speed targets as whole-process times, each beside the baseline in the same run.
# It takes some minutes, and wants an idle machine with 4 GB of memory. docs/performance.md has the figures.
#
#   bench/targets.sh [BUILD_FOLDER [REPEATS [ANOTHER_CHIPS]]]
#
# With another build's program, such as an earlier release, each row is measured on that too.
set -euo pipefail
build=$(cd "${1:-build}" && pwd)
repeats=${2:-4}
programs=("$build/chips" "${@:3:1}")
billion=$(dirname "$0")/../configs/billion.yaml
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export LC_ALL=C

# timed NAME COMMAND...: adds the seconds to the file NAME, and the peak kilobytes to NAME.peak.
timed() {
    local began=$EPOCHREALTIME
    /usr/bin/time -f %M -a -o "$scratch/$1.peak" "${@:2}" >/dev/null 2>"$scratch/log" || {
        cat "$scratch/log" >&2
        exit 1
    }
    awk "BEGIN { print $EPOCHREALTIME - $began }" >>"$scratch/$1"
}

median() {
    sort -g "$scratch/$1" | awk '{ value[NR] = $1 } END { print (value[int((NR + 1) / 2)] + value[int(NR / 2) + 1]) / 2 }'
}

# launch_share FOLDER SECONDS: the percentage of a run's time in which its device was playing games.
launch_share() {
    if [[ -e $1/run.json ]]; then
        jq "100 * .devices[0].seconds / $2" "$1/run.json"
    else
        echo 0
    fi
}

# measure NAME COMMAND OPTION...
measure() {
    local i turn
    for turn in "${!programs[@]}"; do
        i=$(((turn + ${repeat:-0}) % ${#programs[@]})) # The second can reuse the first's memory, so they take turns.
        timed "$1-$i" "${programs[i]}" "$2" "$billion" --out "$scratch/out-$1-$i" --fresh --quiet "${@:3}"
        launch_share "$scratch/out-$1-$i" "$(tail -1 "$scratch/$1-$i")" >>"$scratch/$1-$i.launches"
    done
}

# play NAME CHIPS DICE GAMES STRATEGY
play() {
    measure "$1" run --set "rules={chips: $2, dice: $3}" --set "games=$4" --set "strategies=[$5]"
}

# row NAME TEXT [RATIO MEANING [BASE]]: in RATIO, t is the row's time, and b that of BASE or the baseline.
row() {
    local i
    printf '%-44s' "$2"
    for i in "${!programs[@]}"; do
        [[ -e $scratch/$1-$i ]] || continue
        awk -v t="$(median "$1-$i")" -v b="$(median "${5:-baseline}")" -v kb="$(median "$1-$i.peak")" \
            -v share="$(median "$1-$i.launches")" \
            "BEGIN { printf \" %7.3f s %3.0f%% in launches %5.0f MB %6.2f\", t, share, kb / 1024, ${3:-t / b} }"
    done
    echo "  ${4:-of the time of the baseline}"
}

# speed NAME TEXT GAMES: a row of games a second, over the baseline's.
speed() {
    row "$1" "$2" "$3 / 1e9 * b / t" "times its speed"
}

# gain NAME TEXT: a row of how many times as fast the work is as with the other program, if there is one.
gain() {
    if ((${#programs[@]} > 1)); then
        row "$1" "$2" "b / t" "times as fast as the other program" "$1-1"
    else
        row "$1" "$2"
    fi
}

fixed=(--set 'strategies=[fewest, most, highmax, lowmax, optimal, optimal-clear]')
pub='rules={chips: 9, one_die: {when: highest, at_most: 6, optional: true}}'
sweep=(--set games=1e5 --set 'strategies=[fewest, most, highmax, lowmax, random]'
    --set 'sweep={grid: {rules.chips: {from: 8, to: 11}, seed: {from: 1, to: 500}}}')
weights=(--set 'strategies=[{name: w, weights: {1: -1, 9: 1}}]' --set 'sweep={grid: {
    strategies.w.weights.2: {from: 1, to: 100}, strategies.w.weights.7: {from: 1, to: 50}}}')
params=(--set 'strategies=[{name: f, prefer: "survive - a * left_score - b * count", params: {a: 0, b: 0}}]'
    --set 'sweep={grid: {strategies.f.params.a: {from: 0.001, to: 0.1, step: 0.001},
    strategies.f.params.b: {from: 0.01, to: 0.5, step: 0.01}}}')
triples='rules={chips: [1,1,1,2,2,2,3,3,3,4,4,4,5,5,5,6,6,6,7,7,7,8,8,8,9,9,9,10,10,10,11,11,11,12,12,12]}'
"$build/chips" export --set 'rules={chips: 16, dice: 4d6}' --strategy optimal >"$scratch/saved.json" 2>/dev/null
measure warm run --set games=2e6
for ((repeat = 0; repeat < repeats; repeat++)); do
    timed baseline "$build/chips-baseline" 1e9
    measure six run --set 'strategies=[fewest, most, highmax, lowmax, random, learn]'
    measure table run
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
    measure seeds run --set strategies=fewest --set games=1 --set 'sweep={grid: {seed: {from: 1, to: 100000}}}'
    measure weights run --set games=1 "${weights[@]}"
    measure params run --set games=1 "${params[@]}"
    timed solver-24 "$build/solver-baseline" 24 4 6
    measure solve-24 solve --set strategies=optimal --set 'rules={chips: 24, dice: 4d6}'
    play play-24 24 4d6 1e8 optimal
    play learn-20 20 4d6 1e6 learn
    play learn-22 22 4d6 1e6 learn
    play rounds 16 3d6 1e5 '{learn: {rounds: 20}}'
    play next-16 16 3d6 1e5 '{learn: {rounds: 20, backup: next}}'
    play next-10 10 2d6 1e3 '{learn: {rounds: 1000, backup: next}}'
    play tune-40 40 7d6 1e3 '{tune: {rounds: 100, games: 320}}'
    play tune-64 64 8d8 1e3 '{tune: {rounds: 20, games: 320}}'
    play formula 20 4d6 1e5 '{name: f, prefer: ["survive * (40 - left_top)"]}'
    play saved 16 4d6 1e6 "{name: s, policy: \"$scratch/saved.json\"}"
    play random-24 24 4d6 2e7 random
    measure triples run --set strategies=fewest --set "$triples" --set games=1e7 --set exact=false
done
timed solver-28 "$build/solver-baseline" 28 5 6
measure solve-28 solve --set strategies=optimal --set 'rules={chips: 28, dice: 5d6}'

"$build/chips" devices
echo "The baseline's 1e9 games took $(median baseline) s."
row table "The table of the README"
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
gain seeds "100,000 points of one game, over seeds"
row weights "5,000 points of one game, over weights"
gain params "5,000 points of one game, over params"
row solve-24 "Solving optimal, 24 chips, 4d6" "t / b" "of the time of solver-baseline" solver-24
row solve-28 "Solving optimal, 28 chips, 5d6, once" "t / b" "of the time of solver-baseline" solver-28
gain play-24 "Optimal, 24 chips, 1e8 games, with solving"
gain learn-20 "Learn, 20 chips, 4d6, 1e6 games"
gain learn-22 "Learn, 22 chips, 4d6, 1e6 games"
gain rounds "20 rounds of 1e5 games, 16 chips, 3d6"
gain next-16 "The same with backup: next"
gain next-10 "1,000 rounds of 1e3 games, backup: next"
gain tune-40 "tune, 40 chips, 7d6, 100 rounds of 320"
gain tune-64 "tune, 64 chips, 8d8, 20 rounds of 320"
gain formula "A formula of the position, 20 chips, 4d6"
gain saved "A saved policy, 16 chips, 4d6, 1e6 games"
gain random-24 "Random, 24 chips, 4d6, 2e7 games"
gain triples "Fewest, three each of 1 to 12, 1e7 games"
"$build/chips" run "$billion" --out "$scratch/gpu" --quiet --kernel gpu "${sweep[@]}" >/dev/null
jq -r '"The sweep took \(.devices[0].launches) launches in the GPU kernel."' "$scratch/gpu/run.json"
