#!/usr/bin/env bash
# The defaults of `one_die`, `shut_wins` and --goal, and how results record them.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

echo '{games: 20001, rules: {chips: 6, one_die: {when: highest, at_most: 6, optional: true}}, strategies: [fewest]}' >die.yaml
expect 0 '^fewest +3\.935497 ' chips solve die.yaml
expect 0 '^fewest +8\.851337 ' chips solve die.yaml --set strategies.fewest.one_die=always
expect 0 '^fewest +11\.188298 ' chips solve "$configs/pub.yaml"

# Every kind of strategy follows `low`, in every kernel, on one row and on two. With `at_most: 4`, both the
# rule's condition and the strategy's decide.
cat >all.yaml <<'END'
games: 20001
strategies:
  - fewest
  - random
  - {name: formula, prefer: [survive]}
  - {name: loop, learn: {rounds: 2}}
  - {name: next, learn: {rounds: 2, backup: next}}
  - {name: tuned, tune: {games: 3200, rounds: 2}}
sweep:
  grid:
    rules:
      - {chips: 7, one_die: {when: highest, at_most: 4, optional: true}}
      - {chips: 4, back_row: {chips: [4, 3, 2, 1]}, one_die: {when: sum, at_most: 9, optional: true}}
END
expect 0 '' chips run all.yaml --device reference --out reference
holds reference/results.json 'all(.points[].players[], .config.strategies[]; .one_die == "low")'
grep -q 'one_die: low' reference/policies/tuned.*.yaml
for options in '--kernel cpu' '--kernel direct' '--kernel gpu' '--kernel direct --work-group 8'; do
    # shellcheck disable=SC2086 # The options are several words.
    expect 0 '' chips run all.yaml $options --out played --fresh
    same_results reference played
done
jq .config reference/results.json >again.json
expect 0 'played none' chips run again.json --out reference

# Results name every rule, even those that are switched off.
expect 0 '' chips solve --set strategies=fewest --json
holds out '.config.rules == {chips: 10, dice: "2d6", score: "sum", max_flip: "none", one_die: "never", flip: "sum",
    back_row: "none", payout: "none", allow: "none"}'

# Shards that differ only after their first point are not of one run.
sweep=(--set 'sweep.grid.rules.one_die.at_most=[3, 6]')
expect 0 '' chips run die.yaml "${sweep[@]}" --shard 0/2 --out low
expect 0 '' chips run die.yaml "${sweep[@]}" --shard 1/2 --out always --set strategies.fewest.one_die=always
expect 2 'different runs' chips merge low always --out mixed

# A tournament plays all its rounds, and so does every other match of its config.
echo '{rules: {chips: 9, dice: 3d6}, strategies: [fewest], match: {players: 4, rounds: 7}}' >seven.yaml
expect 0 '' chips solve seven.yaml --json
holds out '.config.match.shut_wins == false and (.points[0] | .exact_mean_rounds > 6.999999 and (.exact_share_1 - 0.25 | fabs) < 1e-9)'
expect 0 '' chips solve seven.yaml --json --set match.shut_wins=true
holds out '.points[0].exact_mean_rounds < 3'
expect 0 '' chips solve seven.yaml --json --set 'sweep.grid.match.rounds=[1, 2]'
holds out '[.points[].match.shut_wins, .config.match.shut_wins] == [false, false, false]'
expect 0 '' chips solve seven.yaml --json --set match.rounds=1
holds out '.points[0].match.shut_wins'
expect 0 '' chips run seven.yaml --set games=100 --shard 0/1 --out seven-shard
holds seven-shard/shard.json '.source.defaults == {one_die: "low", shut_wins: false} and .config.match.shut_wins == false'
expect 0 '' chips merge seven-shard --out seven --json
holds out '.points[0].mean_rounds == 7'

# `advise` and `explain` answer the config's own question, and say which rules they use.
expect 0 '' chips advise "$configs/pub.yaml" --open 1,2,4 --json
holds out '.goal == "clear"'
expect 0 '' chips advise "$configs/pub.yaml" --open 1,2,4 --json --goal score
holds out '.goal == "score"'
expect 0 '' chips explain "$configs/payout.yaml" --strategy fewest --json
holds out '.goal == "payout"'
for command in 'advise --roll 9' 'explain --strategy most' 'export --strategy most' 'export --graph' \
    'replay --set strategies=most --game 0'; do
    # shellcheck disable=SC2086 # The command is several words.
    expect 0 '' chips $command
    grep -q 'rules: chips: 1 to 10; dice: 2d6' err || fail "'chips $command' does not name its rules"
done
expect 0 '' chips advise --open 1-3,7,9-10 --roll 9 --json
holds out '.open == [1, 2, 3, 7, 9, 10]'
for open in 9-1 1- 1-11 1-3,3; do
    expect 2 'is not a position' chips advise --open $open
done
