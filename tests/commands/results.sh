#!/usr/bin/env bash
# The result folder: its formats, what is reused, and what is never lost.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

run=(chips run small.yaml --device reference)
cat >small.yaml <<'END'
games: 2000
strategies: [fewest, {name: loop, learn: {games: 3000, rounds: 2}}]
sweep: {grid: {rules.chips: [8, 9]}}
END
expect 0 'Played 20,000 games' "${run[@]}"
folder=results/small
[[ $(head -1 $folder/summary.csv) == $'rules.chips,strategy,games,mean,std_error,clear_rate,exact_mean,exact_clear_rate,z,checksum\r' ]]
[[ $(head -1 $folder/learning.csv) == $'rules.chips,strategy,round,training_games,decisions_changed,exact_mean,gap_to_optimal\r' ]]
[[ $(wc -l <$folder/learning.csv) == 5 && $(find $folder/policies -type f | wc -l) == 2 ]]
# shellcheck disable=SC2016 # The variables are jq's.
holds $folder/results.json '.format == 1 and .stream == 1 and all(.points[]; .mean as $mean
    | ([.scores, .counts] | transpose) as $rows
    | ($rows | map(.[1]) | add) == .games and .clear_rate == .counts[0] / .games
      and (($rows | map(.[0] * .[1]) | add) / .games - $mean | fabs) < 1e-12
      and ((($rows | map((.[0] - $mean) * (.[0] - $mean) * .[1]) | add) / 1999 / 2000 | sqrt) - .std_error | fabs) < 1e-12)'
grep -q $'\x1b' out err && fail "there is an escape code in a pipe"

# Only missing games are played.
cp -r $folder first
cat >small.yaml <<'END'
# The same, written another way.
sweep: {grid: {rules.chips: {from: 8, to: 9}}}
strategies: [Fewest, {learn: {rounds: 2, games: 3e3}, name: loop}]
games: 2_000
END
expect 0 'Reused 20,000 games .* played none' "${run[@]}"
cmp first/summary.csv $folder/summary.csv
expect 0 'Played 2,000 games' "${run[@]}" --set games=2500
expect 0 '' "${run[@]}" --set games=2500 --out whole
same_results whole $folder
expect 0 'Played 10,000 games' "${run[@]}" --set 'sweep.grid.rules.chips=[7, 8, 9]'
expect 0 'Played 10,000 games' "${run[@]}" --set strategies.loop.learn.rounds=3
expect 0 'played none' "${run[@]}" --set strategies=fewest
[[ ! -e $folder/learning.csv ]]
expect 0 'played none' "${run[@]}"
holds $folder/run.json '.games_played == 0 and (.earlier | length) == 4'

expect 0 '' chips solve small.yaml
[[ -s $folder/exact/summary.csv ]]
cmp first/summary.csv $folder/summary.csv

printf 'x' | dd of=$folder/checkpoint.bin bs=1 seek=40 conv=notrunc status=none
expect 0 'warning: .*damaged' "${run[@]}" --quiet
cmp first/summary.csv $folder/summary.csv

expect 2 'no device 99' chips run small.yaml --fresh --device 99
cmp first/summary.csv $folder/summary.csv
echo mine | tee $folder/notes.txt >$folder/policies/mine.json
expect 0 'Played 2,000 games' "${run[@]}" --fresh --set strategies=most --set rules.chips=8
[[ $(cat $folder/notes.txt $folder/policies/*) == $'mine\nmine' && ! -e $folder/learning.csv ]]

# Names stay text.
cat >names.yaml <<'END'
name: ../../escape
games: 10
strategies:
  - {name: "=cmd|'/c calc'!A1", prefer: [most]}
  - {name: "a,\"b\"\nc\e[31m", prefer: [most]}
  - {name: ../../up, learn: {}}
END
mkdir -p deep/er
(cd deep/er && expect 0 '' chips run ../../names.yaml --device reference && ! grep -q $'\x1b' out)
[[ $(find deep -type f ! -path 'deep/er/results/_._.._escape/*' | sort) == $'deep/er/err\ndeep/er/out' ]]
grep -q "^'=cmd" deep/er/results/*/summary.csv
grep -q '^"a,""b""$' deep/er/results/*/summary.csv

expect 0 '^200 sweep points in all' chips run small.yaml --device reference --out many --set games=10 \
    --set strategies=most --set 'sweep.grid.seed={from: 1, to: 100}'
[[ $(wc -l <out) -lt 20 && $(wc -l <many/summary.csv) == 201 ]]

# Seeds are replicates, whichever axis they are.
cat >seeds.yaml <<'END'
games: 500
strategies: [fewest, {name: loop, learn: {games: 500}}]
sweep: {grid: {seed: [1, 2, 3], rules.chips: [7, 8]}}
END
seeds=(chips run seeds.yaml --device reference --out seeds)
expect 0 '^8 +loop +3 ' "${seeds[@]}"
[[ $(head -1 seeds/replicates.csv) == $'rules.chips,strategy,seeds,mean,std_dev,exact_mean,exact_std_dev\r' ]]
jq -Rn '[inputs | rtrimstr("\r") | split(",")][1:]' seeds/replicates.csv >rows.json
jq --slurpfile rows rows.json '.rows = $rows[0]' seeds/results.json >both.json
# shellcheck disable=SC2016 # The variables are jq's.
holds both.json 'def moments: (add / 3) as $mean | $mean, (map((. - $mean) * (. - $mean)) | add / 2 | sqrt);
    (.points | group_by([.rules.chips, .strategy])
        | map([3, (map(.mean) | moments), (map(.exact_mean) | moments)]) | flatten) as $wanted
    | (.rows | map(.[0] + .[1])) == ["7fewest", "7loop", "8fewest", "8loop"] and .rows[0][6] == "0"
      and ([$wanted, [.rows[][2:][] | tonumber]] | transpose | all(.[0] - .[1] | fabs < 1e-10))'
cp seeds/replicates.csv slowest.csv
expect 0 'played none' "${seeds[@]}" --set 'sweep={grid: {rules.chips: [7, 8], seed: [1, 2, 3]}}'
cmp slowest.csv seeds/replicates.csv
expect 0 '' "${seeds[@]}" --set 'sweep={zip: {seed: [1, 2], games: [100, 200]}}'
grep -Eq '^200,fewest,1,[0-9.]+,,16\.86[0-9]+,.$' seeds/replicates.csv
expect 0 '' "${seeds[@]}" --set 'sweep={grid: {rules.chips: [7]}}'
[[ ! -e seeds/replicates.csv ]]
expect 0 '' chips solve seeds.yaml --out duels --set game=pick15 --set 'strategies=[random]' --set 'sweep={grid: {seed: [1, 2]}}'
[[ $(cat duels/replicates.csv) == $'first,second,seeds,mean,std_dev,exact_mean,exact_std_dev\r\nrandom,random,2,,,0.5849'*$',0\r' ]]
expect 0 '^3 +3 x fewest +2 +1,000 +played' "${seeds[@]}" --set strategies=fewest --set rules.chips=5 --set 'match={}' \
    --set 'sweep={grid: {seed: [1, 2], match.players: [2, 3]}}'
[[ $(cut -d, -f1-5 seeds/replicates.csv | xargs) == 'match.players,seat_1,seat_2,seat_3,seeds 2,fewest,fewest,,2 3,fewest,fewest,fewest,2' ]]
holds seeds/results.json "(.points[1].share_1 + .points[3].share_1) / 2 - $(tail -1 seeds/replicates.csv | cut -d, -f6) | fabs < 1e-12"
