#!/usr/bin/env bash
# The learners reach their figures, and tuned weights can be reused.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

cat >next.yaml <<'END'
games: 1
strategies: [{learn: {games: 2.5e6, rounds: 4, backup: next}}]
sweep: {grid: {seed: {from: 1, to: 7}}}
END
expect 0 '' chips run next.yaml --out next
holds next/results.json '[.points[].learning[-1].gap_to_optimal | numbers] | length == 7 and sort[3] <= 0.0003'
[[ $(head -1 next/learning.csv) == *,gap_to_optimal$'\r' ]]

cat >tune.yaml <<'END'
games: 1e6
rules: {chips: 24, dice: 4d6}
strategies: [fewest, {name: tuned, tune: {games: 3e5, rounds: 100}}]
compare: fewest
END
tune=(chips run tune.yaml --out tuned)
expect 0 '' "${tune[@]}" --set strategies.tuned.tune.rounds=10
expect 0 'Reused 4,000,000 games' "${tune[@]}"
holds tuned/results.json '.points[1] | .comparison.difference <= -1.8 and (.learning | length == 100 and .[-1].training_games == 3e7)'
holds tuned/results.json '[.points[1].learning[50:][].lead_over_fewest] | add / length > 1.5'
expect 0 'played none' "${tune[@]}"
expect 0 '' chips report tuned
[[ -s tuned/weights.svg && -s tuned/tuning.svg ]]

# reuse FOLDER OPTION...: the saved line plays as the search's result did, under the same name.
reuse() {
    expect 0 '' chips run tune.yaml --out pasted "${@:2}" --set "strategies=[fewest, $(cat "$1"/policies/*.yaml)]"
    cmp "$1/summary.csv" pasted/summary.csv
}
reuse tuned
odd=(--set games=1000 --set 'rules={chips: [1, 1, 2, 3, 5, 40], one_die: {when: highest, at_most: 40, optional: true}}')
expect 0 '' chips run tune.yaml --out odd "${odd[@]}" \
    --set 'strategies=[fewest, {name: "a: \"b\" \\ #é🎲\u0085\n}", tune: {games: 640, rounds: 3}, one_die: never}]'
reuse odd "${odd[@]}"
holds odd/results.json '.points[1] | (.weights | keys) == ["1", "2", "3", "5"] and .learning[-1].exact_mean == .exact_mean'
