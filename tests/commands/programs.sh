#!/usr/bin/env bash
# What other programs use: configs on standard input, JSON on standard output, and a log of JSON lines.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

chips export --strategy most >most.json
config='{games: 1000, strategies: [fewest, {name: saved, policy: most.json}]}'
expect 0 'Results are in results/stdin' chips run - --device reference --json <<<"$config"
cmp out results/stdin/results.json
expect 0 '' chips solve - --json <<<"$config"
cmp out results/stdin/exact/results.json
for shard in 0 1; do
    expect 0 '' chips run - --device reference --shard $shard/2 <<<"$config"
done
expect 0 '' chips merge results/stdin/shard-* --out merged --json
cmp out results/stdin/results.json
expect 2 'a shard has none' chips run - --shard 0/2 --json <<<"$config"
expect 2 '^stdin:1:2: unknown key' chips run - <<<'{gmaes: 1}'

expect 0 '' chips run - --device reference <<<"$config"
mv out printed
expect 0 '' chips show results/stdin
cmp out printed
expect 0 '^fewest has the best clear rate' chips show results/stdin --rank-by clear_rate --finding
[[ $(wc -l <out) == 1 ]]

expect 2 '' chips solve - --log-json <<<'{strategies: [{name: "a\nb\e", learn: {}}, most], exact: false}'
holds err '.event == "error" and (.message | test("nothing to solve"))'
expect 0 '' chips solve - --log-json <<<'{strategies: [{name: "a\nb", learn: {}}, most]}'
jq -se 'map(.event) | .[0] == "warning" and .[-1] == "note"' err >/dev/null

# A lone 3 is flipped by a roll of 3, which has a chance of 2 in 36.
expect 0 '^open,reach_chance,expected_score,clear_chance' chips export --strategy fewest --values
grep -Eq '^3,[0-9.]+,2\.83333333333333,0\.0555555555555556' out
expect 2 'has none' chips export --strategy perfect --values --set game=pick15
expect 2 'only CSV' chips export --strategy fewest --values --format json

# Results that a later run has not replaced yet are said to be old.
jq '.complete = false' results/stdin/run.json >run.json
mv run.json results/stdin
expect 0 'warning: the last run in results/stdin is unfinished' chips show results/stdin
