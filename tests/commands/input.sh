#!/usr/bin/env bash
# Policy files as people edit them, settings that have no effect, and the labels of swept values.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

cat >saved.yaml <<'END'
rules: {chips: 6, one_die: {when: sum, at_most: 6, optional: true}}
strategies: [{name: saved, policy: edited.json}]
END
chips export saved.yaml --set 'strategies=[fewest]' --strategy fewest >own.json
solve=(chips solve saved.yaml --out saved)

# refused FILTER PATTERN
refused() {
    jq "$1" own.json >edited.json
    expect 2 "$2" "${solve[@]}"
}
refused '.positions[-1].one_die = "true"' '"one_die" must be true or false'
refused '.positions[-1].one_die = 1' '"one_die" must be true or false'
refused '.positions[-1].moves = []' '"moves" must'
refused '.format = 1.5' '"format"'
for field in format game seat positions; do
    refused "del(.$field)" "\"$field\" is missing"
done

# Whole numbers may have a point, and other rules are played where the moves are legal.
sed -E 's/("format": |"seat": |\[)1([],])/\11.0\2/g' own.json >edited.json
expect 0 '' "${solve[@]}" --set 'strategies=[{name: saved, policy: edited.json}, fewest]' \
    --set 'sweep.grid.rules.score=[sum, count]'
holds saved/results.json '[.points[].exact_mean] | .[0] == .[1] and .[2] == .[3] and .[2] < .[0]'
expect 2 'not a legal move.*made for the rules' "${solve[@]}" --set rules.max_flip=1
expect 2 'no entry' "${solve[@]}" --set rules.chips=7

echo '{games: 10, strategies: [most, {name: w, weights: {10: 1, 12: 1}}]}' >weights.yaml
expect 0 "weights.yaml:1:32: 'w' weighs chips .*: 12$" chips run weights.yaml --dry-run
expect 0 '' chips run weights.yaml --dry-run --set 'sweep.grid.rules.chips=[10, 12]'
[[ ! -s err ]] || fail "a warning for a weight that one board uses"
expect 0 'excludes nothing' chips run weights.yaml --dry-run \
    --set 'sweep={grid: {seed: [1]}, exclude: [{strategy: mots}]}'

expect 2 'nothing to solve' chips solve weights.yaml --set exact=false
expect 0 '' chips advise weights.yaml --set exact=false --roll 8

close=(1000000.000000001 1000000.000000002 -1000000.000000001 1234.567890123 1234.567890124 123456.123456789)
expect 0 '' chips solve weights.yaml --out close --set "sweep.grid.strategies.w.weights.10=[$(IFS=,; echo "${close[*]}")]"
[[ $(tail -n +2 close/summary.csv | cut -d, -f1 | uniq | xargs) == "${close[*]}" ]] ||
    fail "labels: $(cut -d, -f1 close/summary.csv)"
