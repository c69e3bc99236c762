#!/usr/bin/env bash
# Every kernel and variant under Oclgrind: no race, no uninitialised read, no access out of bounds or
# out of line, and the reference engine's counts. This holds whatever processor the test runs on.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

command -v oclgrind >/dev/null || exit 77

cat >grind.yaml <<'END'
games: 90
strategies: [fewest, random, {name: loop, learn: {rounds: 2}}, {name: moves, learn: {rounds: 2, credit: move}}]
END

# shellcheck disable=SC2016 # The inner shell expands it, after Oclgrind has set LD_PRELOAD.
whole_writes=(bash -c 'LD_PRELOAD=$0:$LD_PRELOAD exec "$@"' "$build/tests/libwhole_writes.so")

# grind KERNEL WORK_GROUP OPTION...
grind() {
    local checks=(--data-races --check-api)
    # Oclgrind cannot follow uninitialised values through the CPU kernel: it lacks LLVM's `freeze`.
    [[ $1 == cpu ]] || checks+=(--uninitialized)
    expect 0 'Oclgrind' oclgrind "${checks[@]}" --local-mem-size 131072 --max-wgsize "$2" --log log \
        "${whole_writes[@]}" chips run grind.yaml --out simulated --fresh --kernel "$1" "${@:3}"
    [[ ! -s log ]] || fail "$(head -30 log)"
    expect 0 '' chips run grind.yaml --out reference --fresh "${@:3}" --device reference
    same_results reference simulated
}

odd='rules={chips: 7, dice: [[1, 1, 3], [1, 2, 4]], one_die: {when: sum, at_most: 5}, score: digits}'
for kernel in cpu gpu; do
    grind $kernel 256
    grind $kernel 100 --set "$odd" --set 'strategies=[fewest, random, {learn: {rounds: 2, backup: next}}]'
    # Indices of 32 bits, and then direct play.
    grind $kernel 64 --set rules.chips=12 --set 'strategies=[random, {learn: {rounds: 2}}]'
    grind $kernel 64 --set 'rules={chips: 17, dice: 4d6}' --set strategies=highmax
    grind $kernel 100 --set 'strategies=[fewest, random]' --set 'rules={chips: 33, dice: 3d6}' --set games=30
done
grind gpu 100 --set 'strategies=[fewest, random]' --set rules.chips=21 --set games=30
grind cpu 100 --set "$odd" --set compare=random --set 'strategies=[fewest, random]'
grind gpu 100 --set compare=fewest --set 'strategies=[fewest, most]'
house='rules={chips: [1, 2, 2], back_row: {chips: 3}, flip: one, dice: 2d3, one_die: {when: sum, at_most: 3}}'
grind direct 64 --set "$house" --set 'strategies=[random, optimal-win]' --set 'match={seats: [random, optimal-win]}'
grind direct 100 --set 'strategies=[random, learn]' --set "$odd"

# Only long jobs get stride tables and product automata, so those come from a test that can play a sliver of one.
# It also has edgeless graphs and a match in both kernels.
expect 0 '' oclgrind --data-races --check-api --log log "$build/tests/test_engines" '*slivers'
[[ ! -s log ]] || fail "$(head -30 log)"
