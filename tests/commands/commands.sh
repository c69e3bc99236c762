#!/usr/bin/env bash
# The commands, as a user meets them.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

billion=$configs/billion.yaml

for command in run solve replay advise explain export traps bench devices status merge show report schema; do
    expect 0 "^  chips $command" chips "$command" --help
done
expect 0 '^chips [0-9]' chips --version
expect 2 'Usage' chips
expect 2 "did you mean 'run'" chips rnu
expect 2 "did you mean '--device'" chips run "$billion" --devcie cpu
expect 2 'needs a value' chips run "$billion" --out
expect 2 'needs CONFIG' chips run
expect 2 'nowhere.yaml' chips run nowhere.yaml
expect 2 'cpu, gpu, direct' chips run "$billion" --kernel fast
expect 2 'indices' chips run "$billion" --device 0,
expect 2 'no device 99' chips run "$billion" --device 99
expect 2 'I/N' chips run "$billion" --shard 3/3
expect 2 '--set games=lots: .*not a number' chips run "$billion" --set games=lots
printf 'games: 1\nstrategies: [fewst]\n' >typo.yaml
expect 2 '^typo.yaml:2:14: ' chips run typo.yaml

mkdir empty
OCL_ICD_VENDORS=$PWD/empty/ expect 1 'need an OpenCL device.*pocl-opencl-icd' chips run "$billion" --kernel gpu
OCL_ICD_VENDORS=$PWD/empty/ expect 0 '7 sweep points, 7,000,000,000 games' chips run "$billion" --dry-run --out dry
[[ ! -e dry ]]
expect 0 '' chips devices --json
holds out '.[0].index == 0 and .[0].compute_units >= 1'

# A setting wins over a sweep.
expect 0 '^9 sweep points, 45 games' chips run "$configs/boards.yaml" --dry-run --set games=5 --set rules.chips=6
expect 0 '^14 sweep points, 70 games' chips run "$configs/large-boards.yaml" --dry-run --set games=5 --set rules.dice=2d6
expect 0 '^12 sweep points' chips run "$configs/boards.yaml" --dry-run --set 'rules={chips: 7}'
expect 0 'warning: .*excludes nothing' chips run "$configs/boards.yaml" --dry-run --set 'sweep.exclude=[{rules.dice: 3d5}]'
expect 0 '^60 sweep points' chips run "$configs/boards.yaml" --dry-run --set 'sweep.exclude=[{rules.dice: 3d4}, {rules.dice: 3D4}, {rules.chips: 6, rules.dice: 2d6}]'
[[ ! -s err ]]
expect 2 "replaces all of 'rules'" chips run "$configs/equality.yaml" --dry-run --set rules.chips=6

OCL_ICD_VENDORS=$PWD/empty/ expect 0 "'learn' is left out" chips solve "$billion" --out solved
grep -q '^fewest,,,,,16.863635056' solved/summary.csv
expect 2 'limit of 28' chips solve "$configs/large-boards.yaml"

# The replayed games are the run's own, for a learned strategy and a large board too.
for settings in 'strategies=random' 'strategies={learn: {games: 5000}}' 'rules={chips: 40, dice: 2d20}'; do
    printf 'games: 12\nstrategies: [fewest]\n' >twelve.yaml
    expect 0 '' chips run twelve.yaml --set "$settings" --device reference
    name=$(jq -r '.points[0].strategy' results/twelve/results.json)
    total=0
    for game in {0..11}; do
        expect 0 '^Score: ' chips replay twelve.yaml --set "$settings" --strategy "$name" --game "$game"
        total=$((total + $(sed -n 's/^Score: //p' out)))
    done
    holds results/twelve/results.json ".points[0] | [.scores, .counts] | transpose | map(.[0] * .[1]) | add == $total"
done
expect 0 'A draw' chips replay "$configs/pick15.yaml" --strategy perfect --opponent exploit --game 3
expect 2 "did you mean 'fewest'" chips replay "$billion" --strategy fewst --game 0

# A game as JSON follows the rules from step to step, and is the game that the table shows.
for game in 0 1 2; do
    expect 0 '' chips replay "$configs/pub.yaml" --strategy random --game $game
    score=$(sed -n 's/^Score: //p' out)
    expect 0 '' chips replay "$configs/pub.yaml" --strategy random --game $game --json
    holds out ".kind == \"chips-replay\" and .format == 1 and .seed == 1 and .game == $game and .result.score == $score"
    holds out '[[range(1; 10)], (.steps[] | .position - (.move // []))] == [.steps[].position, .result.position]'
    holds out 'all(.steps[]; .seat == 1 and (.dice | add) == .roll and (.move == null or (.move | add) == .roll))'
    holds out '(.result.position | add // 0) == .result.score and (.steps[-1].move == null) == (.result.score > 0)'
done
expect 0 '' chips replay "$configs/pick15.yaml" --strategy perfect --opponent exploit --game 3 --json --set seed=18446744073709551615
holds out '.seed == "18446744073709551615" and .players == ["perfect", "exploit"] and .result.verdicts == ["draw", "draw"]'
holds out '[.steps[].seat] == [1, 2, 1, 2, 1, 2, 1, 2, 1] and ([.steps[].move[]] | sort) == [range(1; 10)]'
holds out 'all(.steps[]; .dice == [] and .roll == null) and .steps[1].position == .steps[0].move'

# After 8 from 1, 2, 5 and 9, only the 9 is left, and four rolls of 36 flip it.
expect 0 '' chips advise --open 1,2,5,9 --roll 8 --json
holds out '.moves | length == 1 and .[0].move == [1, 2, 5] and .[0].expected_score == 8 and (.[0].clear_chance * 9 - 1 | fabs) < 1e-12'
expect 0 'no legal move' chips advise --open 9 --roll 2
expect 0 '' chips advise "$configs/pub.yaml" --open 1 --json
holds out '.before_rolling[0].dice == 1 and .before_rolling[1].clear_chance == 0'
expect 2 'distinct chips' chips advise --open 1,1 --roll 2
expect 2 'from 2 to 12' chips advise --roll 13
expect 0 '' chips advise --picked 4 --json
holds out '[.moves[] | select(.result == "draw").move] == [[5]]'

expect 0 'gap of 0.231558' chips explain "$billion" --strategy highmax
expect 0 '^48 forced-reply' chips traps
grep -q '89/96' out
expect 0 '' chips traps --json
holds out '(.free_choice | length) == 80 and .value == "draw" and .safe_replies["5"] == [2, 4, 6, 8]'

# Policies.
mkdir saved
chips export --strategy optimal >saved/best.json
printf 'games: 1000\nstrategies: [optimal, {name: saved, policy: best.json}]\n' >saved/play.yaml
play=(chips run saved/play.yaml --device reference)
expect 0 '' "${play[@]}"
holds results/play/results.json '.points[0].checksum == .points[1].checksum'
cp saved/best.json best.json
{ printf '\xef\xbb\xbf' && jq '.positions |= reverse' best.json; } >saved/best.json
expect 0 'played none' "${play[@]}"
jq '.positions[0].moves["7"] = [[3, 4]]' best.json >saved/best.json
expect 0 'Played 1,000 games' "${play[@]}"
jq '.positions[0].moves["7"] = [[3, 5]]' best.json >saved/best.json
expect 2 '3 5 is not a legal move for roll 7' "${play[@]}"
jq 'del(.positions[0])' best.json >saved/best.json
expect 2 'no entry' "${play[@]}"
jq '.format = 99' best.json >saved/best.json
expect 2 'newer' "${play[@]}"
head -c 1000 best.json >saved/best.json
expect 2 'damaged' "${play[@]}"
cp best.json saved/best.json
expect 2 'for the rules' "${play[@]}" --set rules.chips=9
expect 0 '^1 2 5 9,2,8,1 2 5,1' chips export --strategy fewest --format csv

# Bench records. In `after`, random's range overlaps the first, and training's is apart by less than its width.
released=$source_dir/tests/stored/format-1/bench.json
OCL_ICD_VENDORS=$PWD/empty/ expect 0 '^fewest +132.1 +21% ' chips bench --show "$released" "$source_dir/tests/stored/format-1/records"
grep -q '^bench-epyc-zen2-pocl-7.1.json  *#4 ' out
# record FILE RATES: each workload's rate in each round, in millions.
record() {
    jq "(${2}) as \$rates | .devices[0] |= (.workloads = (\$rates | map_values({})) |
        .rounds = [range(\$rates.fewest | length) as \$round | \$rates | map_values(.[\$round] * 1e6)]) | ${3:-.}" "$released" >"$1"
}
record before.json '{fewest: [95, 100, 105], random: [80, 80, 100], training: [80, 100, 100]}'
record after.json '{fewest: [190, 200, 210], random: [99, 110, 110], training: [101, 110, 110], joint: [7, 7, 7]}' \
    '.label = "new\u001b[2J\u009b"'
expect 0 '^fewest +100.0 +10% +200.0 +10% +2.00$' chips bench --show before.json after.json
[[ $(grep -cE '^(random|training) .*% +~$' out) == 2 ]]
grep -qE '^joint +7.0 +0%$' out
grep -qF 'new\u001b[2J\u009b' out
expect 0 '' chips bench --show before.json after.json --json
holds out '.records[1].workloads | map_values([.differs, .times_first]) ==
    {fewest: [true, 2], random: [false, null], training: [false, null], joint: [null, null]}'
grep -qF '\u009b' out
cp before.json bench.json
expect 0 'format-1/bench.json +#2' chips bench --show bench.json "$released"

# Many rounds tell 10% apart in spite of a few slow ones. Records of one label are pooled, and copies are not.
# shellcheck disable=SC2016 # The variable is jq's.
steady='([70, 80] + [range(18) | 99 + . / 9]) as $rates | {fewest: $rates, random: $rates, training: $rates}'
record slow.json "$steady" '.label = "a"'
record fast.json "$steady | map_values(map(. * 1.1))" '.label = "b" | .devices[0] += {valid: false, doubts: ["a storm"]}'
expect 0 '^score .* 1\.10$' chips bench --show slow.json fast.json --chart rates.svg
grep -q '^#2! was DISTURBED.*a storm' out || fail "the doubt is not shown"
[[ $(xmllint --xpath 'string(/)' rates.svg | xargs) == *'#2 (disturbed) b 109.8'* ]] || fail "the bars are wrong"
# top TEXT: how far down the chart a label stands.
top() { xmllint --xpath "string(//*[local-name()='text'][. = '$1']/@y)" rates.svg | sed 's/\..*//'; }
(($(top 109.8) < $(top 99.8))) || fail "the best is not first"
jq '.label = "a"' fast.json >again.json
expect 0 '' chips bench --show slow.json again.json slow.json --json
holds out '[.records[] | [.runs, .valid, (.score | .lowest, .highest | . / 1e6 | round)]] == [[2, false, 70, 111]]'
expect 2 'end its name in .svg' chips bench --show slow.json --chart rates.png
expect 2 "did you mean 'fewest'" chips bench --workload random,fewst
expect 0 '^No score' chips bench --workload fewest,baseline --duration 1 --out part.json
holds part.json '.devices[0] | (.workloads | keys) == ["baseline", "fewest"] and .score == null'
expect 0 '^fewest ' chips bench --show part.json --chart part.svg

# Other work on every core makes a record invalid.
for ((core = 0; core < $(nproc); core++)); do
    timeout 3 sh -c 'while :; do :; done' &
done
expect 0 'DISTURBED.*other work' chips bench --workload fewest,random,training --duration 1 --out busy.json
[[ $(head -n 1 out) == Score:*'million games a second'*'version 1 of the workloads' ]] || fail "$(cat out)"
holds busy.json '.devices[0] | .valid == false and .score_low <= .score and .score <= .score_high'
wait

expect 2 'cannot read nowhere.json' chips bench --show before.json nowhere.json
[[ ! -s out ]]
expect 2 'not a chips-bench file' chips bench --show best.json
expect 2 'empty has no bench' chips bench --show empty
expect 2 'leave out --out' chips bench --show before.json --out copy.json
for damage in '.devices = []' '.devices = [1]' 'del(.devices[0].rounds)' '.devices[0].rounds[].large = "0"'; do
    jq "$damage" "$released" >damaged.json
    expect 2 '^damaged.json: damaged' chips bench --show damaged.json
done

# There is no device 99, so these are refused before one is opened.
ln -s before.json link.json
echo mine | tee mine.txt >draft.json.part
for file in best.json mine.txt link.json empty draft.json; do
    expect 2 'left alone' chips bench --device 99 --out $file
done
expect 1 'cannot write nowhere/b.json' chips bench --device 99 --out nowhere/b.json
expect 2 'UTF-8' chips bench --device 99 --label $'\xff'
expect 2 'no device 99' chips bench --device 99 --out new.json
[[ ! -e new.json && ! -e new.json.part && $(cat mine.txt draft.json.part) == $'mine\nmine' ]]
expect 0 '^this run +#1!? +plain C ' chips bench --device reference --duration 1 --label 'plain C' --out before.json --compare after.json
holds before.json '.label == "plain C" and .devices[0].workloads.joint.lowest > 0'
expect 0 '^before.json +#1!? +plain C ' chips bench --show before.json

# A record names its machine. The one of release 0.1.0 cannot, and its kernels are unknown.
holds before.json '(.machine | .processor != "" and (.os | test("Linux")) and .load >= 0) and .devices[0].threads >= 1'
expect 0 '^#2 comes from a build .*different kernels' chips bench --show before.json "$released" --chart rates.svg
xmllint --xpath 'string(/)' rates.svg | grep -q 'plain C'
expect 0 '' chips bench --show before.json before.json
grep -q 'different kernels' out && fail "one build is said to differ from itself"
expect 0 '^record,label,.*,workload,kernel,games_per_second,' chips bench --show "$released" after.json --format csv
grep -Eq '^after.json,.*,fewest,[a-z]*,200000000,190000000,210000000,' out
