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

# pinned RULES STRATEGY DIGEST: the policy file, the learning curve and the counts are those of release
# 0.3.0, on one thread and on three.
pinned() {
    local threads
    for threads in 1 3; do
        OMP_NUM_THREADS=$threads expect 0 '' chips run --out pinned --fresh --set games=2e4 --set "rules=$1" --set "strategies=[$2]"
        [[ $(cat pinned/summary.csv pinned/learning.csv pinned/policies/* | sha256sum) == "$3"* ]] ||
            fail "$2 under $1 gives other files, on $threads threads"
    done
    rm -r pinned
}
pinned '{chips: 17, dice: 4d6}' '{learn: {rounds: 2}}' c19811cb7afb
pinned '{chips: 16, dice: 3d6}' '{learn: {rounds: 3, backup: next}}' 14e875d3ac9f
pinned '{chips: 9, dice: [[2, 4, 6], [2, 4]], one_die: {when: sum, at_most: 30, optional: true}}' '{learn: {rounds: 2}, one_die: never}' 5743510e6691
pinned '{chips: [1, 1, 2, 2, 2, 3, 5, 6, 6]}' '{learn: {rounds: 3, games: 200}}' 0cb48a3d5f5b
pinned '{max_flip: 3}' '{learn: {rounds: 2, credit: move}}' bda194c6da56
pinned '{chips: 40, dice: 7d6}' '{tune: {rounds: 3, games: 640}}' 3d14681d7e7d
