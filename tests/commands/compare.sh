#!/usr/bin/env bash
# Paired differences, and stopping at a precision.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

cat >pairs.yaml <<'END'
games: 12
compare: HighMax
strategies: [random, highmax, {name: twin, prefer: [highmax]}, {name: loop, learn: {games: 2000}}]
END
run=(chips run pairs.yaml)

# Against the scores of single games.
for score in sum digits; do
    expect 0 '' "${run[@]}" --device reference --set rules.score=$score --out $score
    for game in {0..11}; do
        for strategy in random highmax; do
            chips replay pairs.yaml --set rules.score=$score --strategy $strategy --game "$game" --json | jq .result.score
        done | jq -s '.[0] - .[1]'
    done >gaps
    # shellcheck disable=SC2016 # The variables are jq's.
    jq -e --slurpfile gaps gaps '($gaps | add / 12) as $mean | .points[0].comparison
        | (.difference / $mean - 1 | fabs) < 1e-12 and .against == "highmax"
          and (.std_error / ($gaps | map(pow(. - $mean; 2)) | add / 11 / 12 | sqrt) - 1 | fabs) < 1e-12
          and (.worse_rate * 12 | round) == ($gaps | map(select(. > 0)) | length)
          and (.better_rate * 12 | round) == ($gaps | map(select(. < 0)) | length)' $score/results.json >/dev/null
done
[[ $(head -1 sum/differences.csv) == $'strategy,against,games,difference,std_error,exact_difference,better_rate,worse_rate\r' ]]
grep -q '^twin,highmax,12,0,0,0,0,0' sum/differences.csv

# The paired error is the spread over seeds, and its intervals hold the exact difference.
expect 0 '' "${run[@]}" --set games=20000 --set 'strategies=[highmax, most]' --set 'sweep.grid.seed={from: 1, to: 400}' --out seeds
# shellcheck disable=SC2016
holds seeds/results.json '[.points[].comparison // empty | (.difference - .exact_difference) / .std_error]
    | length == 400 and (map(. * .) | add / 400 | sqrt | . > 0.88 and . < 1.12)'

# The same bytes from the reference engine, from shards, and where comparing comes later or grows.
long=("${run[@]}" --set games=30011 --set 'sweep.grid.rules.chips=[9, 10]')
for precision in none 0.15; do
    expect 0 '' "${long[@]}" --set precision=$precision --out whole-$precision --device reference
    expect 0 '' "${long[@]}" --set compare=none --set games=5000 --out later-$precision
    [[ ! -e later-$precision/differences.csv ]]
    expect 0 '' "${long[@]}" --set games=7000 --out later-$precision
    expect 0 '' "${long[@]}" --set precision=$precision --out later-$precision
    same_results whole-$precision later-$precision
    expect 0 'played none' "${long[@]}" --set precision=$precision --out later-$precision
    for shard in 0 1 2; do
        expect 0 '' "${long[@]}" --set precision=$precision --shard $shard/3 --split games --out parts-$precision/$shard
    done
    chips status parts-$precision --json >status.json
    holds status.json .finished
    expect 0 '' chips merge parts-$precision/* --out merged-$precision
    same_results whole-$precision merged-$precision
done
holds whole-0.15/results.json 'all(.points[]; .precision_reached and .games < 30011 and (.comparison.std_error // 0) * 1.96 <= 0.15)
    and (.points[:4] | map(.games) | unique | length) == 1'

# More strategies than a job holds.
many=$(printf '{name: w%s, weights: {7: 1}}, ' {1..70})
expect 0 '' "${run[@]}" --set games=3000 --set "strategies=[$many highmax]" --out many
[[ $(tail -n +2 many/differences.csv | cut -d, -f2- | uniq -c | awk '{print $1}') == 70 ]]

alone=("${run[@]}" --set compare=none --set 'strategies=[fewest]' --set games=1e9)
expect 0 '' "${alone[@]}" --set precision=0.02 --out near
holds near/results.json '.points[0] | .std_error * 1.96 | . <= 0.02 and . > 0.017'
faulty launch 3 expect 1 '' "${alone[@]}" --set precision=0.02 --out cut --device 0
expect 0 'Reused' "${alone[@]}" --set precision=0.02 --out cut
same_results near cut
expect 0 '1 sweep point ran out of games before reaching the precision' "${alone[@]}" --set precision=0.02 --set games=5000 --out capped
holds capped/results.json '.points[0] | .games == 5000 and .precision_reached == false'
expect 0 '' "${alone[@]}" --set game=pick15 --set strategies=random --set precision=0.01 --out duel
holds duel/results.json '.points[0].games | . >= 9330 and . < 13000'

# One game in 10,000 scores 164, and all others 64. A thousand games show no spread at all.
rare="rules={chips: [1, 64], dice: [[$(printf '1, %.0s' {1..9999}) 2]], score: digits}"
expect 0 '' "${alone[@]}" --set "$rare" --set precision=0.002 --out rare
holds rare/results.json '.points[0] | .games > 500000 and (.mean - .exact_mean | fabs) < 0.004'

expect 2 "did you mean 'highmax'" "${run[@]}" --set compare=himax
expect 2 'play each other' "${run[@]}" --set game=pick15 --set strategies=random --set compare=random
expect 2 'precision' "${run[@]}" --set precision=-1
expect 0 '' "${run[@]}" --set 'sweep={grid: {seed: [1, 2]}, exclude: [{seed: 1, strategy: highmax}]}' --out part
[[ $(tail -n +2 part/differences.csv | cut -d, -f1 | uniq) == 2 ]]
