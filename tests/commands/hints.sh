#!/usr/bin/env bash
# Input that cannot mean what its writer wants gets an error or a warning, with a hint that fits the mistake.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

# checks STATUS PATTERN CONFIG
checks() {
    echo "{games: 10, $3}" >hint.yaml
    expect "$1" "$2" chips run hint.yaml --dry-run
    [[ $2 || ! -s err ]] || fail "$3 gave: $(cat err)"
}

# formula STATUS PATTERN FORMULA
formula() {
    checks "$1" "$2" "strategies: [{prefer: [\"$3\"]}]"
}
formula 2 '"3 < top && top < 7"' '3 < top < 7'
formula 2 'chains two comparisons' 'count == 1 > top'
formula 2 'chains two comparisons' 'max(1, 3 <= top + (count) != 7)'
formula 0 '' '(3 < top) < 7 && top < 9 ? count > 1 : min(top < 2, top > 3)'
formula 0 'counts chips that none of its boards has: 11' 'flips(11) + left(2)'
formula 0 'is always 0' 'flips(1.5)'
formula 0 'is always 0' 'left(0)'
formula 0 'gives no number' 'min(0/0, top)'
formula 0 'gives no number' '(count - 1) / (count - 1) > 0'
formula 0 '' 'left_count == 0 ? 0 : 1 / left_count'
formula 2 "write && for 'and'" 'flips(1) and flips(2)'
formula 2 "write \|\| for 'or'" 'top > 3 or count'
formula 2 'write x == 0' 'not count'
formula 2 '"2 \* count"' '2count'
formula 2 'power as a product' 'top**2'
formula 2 'a sign between' 'top count'
checks 2 'in quotes' 'strategies: [{prefer: [max(top, 2)]}]'
echo '{strategies: [{prefer: ["3 < top && top < 7"]}]}' >band.yaml
expect 0 '27\.245950' chips solve band.yaml

# excludes POINTS MAPPING
excludes() {
    checks 0 "^$1 sweep points" "strategies: [fewest, most, random], sweep: {exclude: [$2],
        grid: {rules.chips: {from: 5, to: 9}, rules.dice: [2d6, 3d4], seed: [1, 2, 3]}}"
}
excludes 36 '{rules.chips: {from: 6, to: 8}}'
excludes 54 '{rules.chips: {from: 5, to: 20, step: 3}}'
excludes 30 '{seed: [1, 3]}'
excludes 78 '{seed: [1, 3], strategy: [most, random], rules.chips: {from: 7, to: 9}, rules.dice: [2d6]}'
[[ ! -s err ]]
excludes 90 '{rules.chips: [6, 7]}'
grep -q 'for this key a list is one value' err
checks 2 'limit' 'strategies: [most], sweep: {grid: {seed: [1]}, exclude: [{seed: {from: 1, to: 1e15, step: 1}}]}'

checks 0 'at most 24, so the chips above that can never be flipped' 'strategies: [most], rules: {chips: 40, dice: 4d6}'
checks 2 'cannot share a sweep' 'strategies: [most], sweep: {grid: {match: [none, {players: 2}]}}'
checks 2 'there is no payout to rank by' 'strategies: [most], rank_by: payout'
checks 2 'ranked by its shares' 'strategies: [most], rank_by: mean, match: {}'

echo '{"kind": "chips-policy", "format": "one"}' >format.json
echo '{"kind": ' >broken.json
for file in format broken; do
    checks 2 "chips export" "strategies: [{policy: $file.json}]"
    ! grep -q 'legal move\|give the path' err || fail "$(cat err)"
done

echo "{games: 10, strategies: [{name: '-x', builtin: most}, {name: \"'-x\", builtin: fewest}]}" >names.yaml
expect 0 '' chips run names.yaml --device reference
[[ $(cut -d, -f1 results/names/summary.csv | paste -sd ' ') == "strategy '-x ''-x" ]]
expect 0 '' chips solve names.yaml
tail -1 err | grep -qF 'The new figures are in results/names/exact/summary.csv'
chips replay names.yaml --point 1 --game 3 --json >replay.json
holds replay.json ".players == [\"'-x\"]"

expect 0 'Shares of the win' chips solve "$configs/match.yaml"
! grep -qF '+/-' out || fail "it explains a column that is not there"
expect 2 'too small' chips run --set games=0 --set 'strategies=[fewest]'
