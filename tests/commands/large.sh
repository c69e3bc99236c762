#!/usr/bin/env bash
# Boards of more than 2^20 positions, and the costs that a config is told of before it pays them.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

printf 'games: 1e5\nrules: {chips: 24, dice: 4d6}\nstrategies: [optimal, optimal-clear, fewest]\n' >300.yaml
expect 0 '' chips run 300.yaml --out 300
# The figures are those of bench/solver-baseline.c.
holds 300/results.json '.points | (.[0].exact_mean - 142.647143183 | fabs) < 1e-9
    and (.[1].exact_clear_rate / 9.0970416681e-08 - 1 | fabs) < 1e-10 and .[2].exact_mean == null'
(($(du -sk 300 | cut -f1) < 1000)) || fail "the folder is too large"

# A table of picks gives the reference engine's counts in both kernels, with the one die too.
run=(chips run 300.yaml --set 'rules={chips: 21, dice: 4d6, one_die: {when: sum, at_most: 30, optional: true}}'
    --set 'strategies=[optimal, {name: low, builtin: optimal, ties: low}, fewest]' --set games=2e4 --set exact=always)
expect 0 '' "${run[@]}" --device reference --out reference
holds reference/results.json '.config.exact == "always" and all(.points[]; .z | fabs < 5)'
expect 0 '' "${run[@]}" --device builtin --out builtin
expect 0 '' "${run[@]}" --kernel gpu --out gpu
same_results reference builtin
same_results reference gpu

# More nodes than the CPU kernel can list, and a learned table that is not stored.
expect 0 '' chips run 300.yaml --set 'rules={chips: 23, dice: 1d23, max_flip: 1}' --set games=2e3 \
    --set 'strategies=[{builtin: optimal, ties: random}]' --device builtin --out nodes
expect 0 '' chips run 300.yaml --set 'rules={chips: 21}' --set strategies=learn --out learn
[[ ! -e learn/policies ]] || fail "a large policy was written unasked"
expect 0 '"moves"' chips export 300.yaml --set 'rules={chips: 21}' --set strategies=learn --out learn

(
    ulimit -v 2000000
    expect 2 'needs 3.4 GB of memory' chips solve 300.yaml --set 'rules={chips: 28, dice: 5d6}' --out refused
    expect 2 'needs 5.1 GB of memory' chips run 300.yaml --set 'rules={chips: 24, dice: 4d6}' --out refused \
        --set 'strategies=[{learn: {rounds: 2}}]'
)
[[ ! -e refused ]]

printf 'games: 10\nrules: {chips: 3, dice: 1d3}\nstrategies: [fewest, most]\nmatch: {players: 6, until: 5}\n' >match.yaml
expect 0 '' chips run match.yaml --out match
(($(stat -c %s match/checkpoint.notes) < 64 * 20000)) || fail "quick tournaments filled the notes"

dry=(chips run 300.yaml --dry-run --set rules.chips=10 --set rules.dice=2d6 --set)
expect 0 "add 'backup: next'" "${dry[@]}" 'strategies=[{learn: {games: 1e4, rounds: 300}}]'
expect 0 '' "${dry[@]}" 'strategies=[{learn: {games: 1e4, rounds: 300, backup: next}}]'
[[ ! -s err ]]
expect 0 'will take about [0-9,]+ seconds' "${dry[@]}" strategies=tune \
    --set 'rules={chips: 20, dice: 4d6, allow: "count >= 2 || left_count < 8"}'
"${dry[@]}" strategies=most --set 'rules={chips: 20, dice: 8d8, allow: "count / (left_count + 1) < 2"}' 2>err &
wait_until grep -Eq '^\[[#.]+\] +[0-9]+% +checking$' err
kill $!
wait $! || true
