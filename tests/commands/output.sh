#!/usr/bin/env bash
# What is shown: small numbers keep their digits, any name lines up and stays text, and the finding
# says no more than the figures do.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

# Only 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 clears this board, with a chance of 8^-8.
rare='rules={chips: [8], dice: 8d8}'
echo '{games: 10, strategies: [most]}' >c.yaml
expect 0 ' 5\.96e-06%' chips solve c.yaml --set "$rare"
expect 0 ' 5\.96e-06%' chips advise --set "$rare"

cat >names.yaml <<'END'
games: 10
strategies:
  - {name: "\u65e5\u672c\u8a9e", prefer: [most]}
  - {name: "e\u0301e\u0301e\u0301", prefer: [most]}
  - {name: "a\u009b\ufffe", prefer: [most]}
  - {name: "\n=1+1", prefer: [most]}
END
folder=$'f\e[31m\x9b'
expect 0 '^a\\u009b\\ufffe ' chips run names.yaml --device reference --out "$folder"
[[ $(sed 's/日本語/123456/; s/\xcc\x81//g; /^$/,$d' out | awk '{print length}' | sort -u | wc -l) == 1 ]]
LC_ALL=C grep -q $'[\e\x9b]' out err && fail "a control character was printed"
grep -q "^\"'\$" "$folder/summary.csv"
expect 0 '^f\\u001b\[31m\\x9b/report.html' chips report "$folder"
xmllint --noout --nonet "$folder"/*.svg

mkdir -p far/bin
cp "$build/chips" far/bin
expect 2 'after --compare, give' far/bin/chips bench --compare --device reference

# The table comes first and the finding last.
run=(chips run --device reference --quiet)
echo '{games: 2000, strategies: [highmax, fewest]}' >two.yaml
expect 0 '' "${run[@]}" two.yaml
[[ $(head -1 out) == strategy*games*mean* && -z $(sed -n 4p out) ]]
[[ $(tail -n +5 out) == 'fewest has the best mean score, 16.8636, and is 0.0136 ahead of highmax. These values are exact.' ]]
expect 0 'too few games to tell them apart' "${run[@]}" two.yaml --set exact=false
expect 0 '^fewest and same tie for the best mean score, 16\.8636' chips solve two.yaml \
    --set 'strategies=[most, fewest, {name: same, prefer: [fewest]}]'

# Only the paired difference tells these two apart.
large=("${run[@]}" two.yaml --set 'rules={chips: 24, dice: 4d6}' --set games=2e4)
expect 0 'too few games to tell them apart' "${large[@]}"
expect 0 '^fewest has the best.* 0\.[0-9]+ \[0\..*\] ahead of highmax.*on the same dice' "${large[@]}" --set compare=fewest
grep -Eq '^highmax +fewest +0\.[0-9]+ +0\.[0-9]+ to 0\.[0-9]+ +0\.[0-9]+ +1\.[0-9]+$' out
expect 0 '^fewest has the best.*compared on the same dice' "${large[@]}" --set compare=highmax
expect 0 '^1 of 2 sweep points ran out of games before reaching the precision' "${large[@]}" --set compare=fewest --set precision=0.001

# Luck makes no extreme, with exact values or without.
echo '{games: 20, strategies: [fewest], sweep: {grid: {games: {from: 100, to: 160}}}}' >luck.yaml
expect 0 '^fewest +61 +everywhere +16\.8636$' "${run[@]}" luck.yaml
expect 0 '^fewest +61 +everywhere, within the noise ' "${run[@]}" luck.yaml --set exact=false

# Kinds of score are kept apart.
cat >kinds.yaml <<'END'
games: 1
strategies: [fewest, most]
sweep:
  grid: {rules.score: [sum, count], rules.chips: {from: 3, to: 9}}
  zip: {rules.dice: [2d6, 3d4], rules.max_flip: [3, 4]}
END
expect 0 '^fewest has the best mean score in [0-9]+ of the 28 cases\.' chips solve kinds.yaml
[[ $(grep -E ' (lowest|highest) ' out | grep -o 'score=[a-z]*' | uniq -c | awk '{printf $1}') == 44 ]]

cat >where.yaml <<'END'
games: 1
strategies: [fewest, most]
sweep: {grid: {rules.chips: {from: 1, to: 10}}}
END
expect 0 '^fewest has the best mean score in [0-9] of the 10 cases.* fewest and most tie for first place in [0-9] of the 10 cases' chips solve where.yaml
grep -Eq '^1 +fewest +most +0\.0000 +tied$' out
grep -Eq '^10 +fewest +most +15\.4916$' out
expect 0 '^perfect has the best rate of wins less losses as the first player against both opponents' chips solve two.yaml \
    --set game=pick15 --set 'strategies=[random, perfect]'

# A match. The shares are the published 50.2810 and the rest, and the gap is their difference.
cat >match.yaml <<'END'
games: 400
rules: {chips: 6}
match: {players: 2}
strategies: [fewest, most]
END
expect 0 '^optimal-win v optimal-win +exact +50\.2810 +49\.7190 ' chips solve match.yaml --set strategies=optimal-win \
    --set 'rules={chips: 9, one_die: {when: sum, at_most: 6}}'
grep -Eq '^optimal-win v optimal-win +seat 1 +0\.5621 +1\.1241$' out

# figure FORMAT FILTER: of the last match's points.
figure() {
    jq ".points | $2" results/match/results.json | xargs printf "$1"
}
# A strategy is ahead only with its seat held fixed.
expect 0 '' chips solve match.yaml
grep -Eq "^ +most +share_1 +fewest +most +$(figure %.4f '100 * (.[1].exact_share_1 - .[3].exact_share_1)')$" out
expect 0 '' chips solve match.yaml --set 'match={seats: [[most, most, most], [most, most, fewest]]}'
grep -q "^With seat_1=most seat_2=most, fewest .* seat 3, .* $(figure %.2f '100 * (.[1].exact_share_3 - .[0].exact_share_3)') percentage points ahead of most" out
expect 0 '^most in seat 1 wins [0-9.]+% of the matches and fewest in seat 2 .* does not show whether the seats are fair' chips solve match.yaml --set 'match.seats=[[most, fewest]]'

# Versions are ranked within a number of players.
versions=(match.yaml --set strategies=fewest --set 'sweep={grid: {match.players: [2, 6], rules.chips: [5, 7, 6]}}')
expect 0 '' chips solve "${versions[@]}"
grep -Eq "^6 +7 +6 x fewest +seat 1 +[0-9.]+ +$(figure %.4f '600 * (.[4] | .exact_share_1 - .exact_share_6)') +fairest$" out
expect 0 '^6 +7 +6 x fewest +none +0\.0000 +0\.0000$' chips solve "${versions[@]}" --set match.shut_wins=false
expect 0 'within the noise' "${run[@]}" "${versions[@]}" --set exact=false --set games=1
grep -qw nan out && fail "a NaN was printed"
for games in 2 400; do
    expect 0 ' [0-9.]+ +[0-9.]+ to [0-9.]+ +[0-9.]+$' "${run[@]}" "${versions[@]}" --set match.shut_wins=false --set exact=false --set games=$games
    grep -Eq 'fairest|least fair' out && fail "noise was ranked"
done
expect 0 'fewest has the best share of the wins in all 240 comparisons' chips solve match.yaml --set 'sweep={grid: {games: {from: 1, to: 60}}}'
[[ $(wc -l <out) -lt 50 ]]

# Payouts are ranked apart from scores, and keep their sign.
pays=(two.yaml --set 'rules={chips: 6, payout: {0: -10}}' --set 'strategies=[fewest, most]' --out pays)
expect 0 '^fewest has the best mean score' "${run[@]}" "${pays[@]}"
grep -q '^most has the best mean payout, -0\.[0-9]*, and is 0\.[0-9]* ahead of fewest' out
grep -Eq "^most .* $(jq '.points[1] | -10 * .clear_rate, .payout_interval[], -10 * .exact_clear_rate' pays/results.json |
    xargs printf '%.4f +%.4f to %.4f +%.6f')$" out
expect 0 '^most has a mean payout of -0\.' chips solve "${pays[@]}" --set strategies=most

# ends_with COMMAND CONFIG PATTERN: the pattern is in the last three lines.
ends_with() {
    echo "$2" >odd.yaml
    [[ $1 == run ]] && set -- "$@" --device reference
    rm -rf results/odd
    expect 0 '' chips "$1" odd.yaml "${@:4}"
    tail -3 out | grep -Eq -- "$3" || fail "no '$3' in: $(cat out)"
}
ends_with run '{games: 3000, compare: fewest, strategies: [fewest, most],
    sweep: {grid: {seed: [1, 2]}, exclude: [{seed: 1, strategy: fewest}]}}' '^most +fewest +15\..* 15\.4916 '
ends_with run '{games: 50, exact: false, strategies: [fewest, optimal], sweep: {grid: {rules.chips: [8, 9, 10]}}}' \
    'fewest is .*not clearly behind it'
ends_with run '{games: 3000, rules: {chips: 7}, strategies: [learn, highmax]}' "exact, and learn's policy is from one seed"
ends_with solve '{strategies: [{name: x, builtin: optimal}, fewest, most], sweep: {grid: {strategies.x.builtin: [optimal, worst]}}}' \
    '^x has the lowest possible mean score in 1 of the 2 cases\. fewest is 0\.2179 behind it'
ends_with solve '{strategies: [fewest, most], sweep: {grid: {rules.chips: [6, 7, 8]},
    exclude: [{strategy: most, rules.chips: 6}, {strategy: most, rules.chips: 8}]}}' '^With rules\.chips=7, fewest has the best'
ends_with solve '{rules: {chips: 6}, strategies: [fewest, {name: twin, builtin: fewest}, most],
    match: {rounds: 3, seats: [[fewest, twin, most], [most, most, most]]}}' 'most in every seat.* The seats are exactly fair'
ends_with solve '{strategies: [fewest], sweep: {grid: {rules.score: [sum, count, digits]}}}' 'score=count, fewest has a mean score of 2\.8969'
ends_with solve '{strategies: [fewest], sweep: {grid: {rules.score: [sum, count], rules.chips: [5, 6]}}}' '^With fewest and scoring by count, the mean score ranges from'
ends_with run '{games: 1e5, exact: false, rules: {chips: 9}, compare: fewest, rank_by: clear_rate, strategies: [fewest, highmax]}' \
    ' 0\.0350 percentage points \[-0\.0286, 0\.0986\] ahead'

# All the strategies that tie are named, and so are all the swept values.
ends_with solve '{rules: {chips: 2}, strategies: [fewest, most, random]}' '^fewest, most and random tie for the best'
ends_with solve '{rules: {chips: 9}, strategies: [fewest], sweep: {grid: {rules.max_flip: [1, 2, 4, 5, none]}}}' \
    'from 11\.3231 \(rules\.max_flip=4, 5 and none, which tie exactly\) to [0-9.]+ \(rules\.max_flip=1\) over the 5 cases'
ends_with run '{games: 10, strategies: [{name: l, learn: {games: 5e4, rounds: 6}}], rules: {chips: 8},
    sweep: {grid: {strategies.l.learn.explore: [0.1, 0.11, 0.12, 1], seed: [1, 2, 3, 4]}}}' \
    'in the 4 cases, which cannot be told apart'
ends_with run '{games: 1000, exact: false, strategies: [fewest, highmax], sweep: {zip: {seed: [1, 2, 3], rules.chips: [9, 9, 10]}}}' \
    '^There were too few games to show which strategy has the best mean score in both cases'
ends_with solve "$(cat "$configs/pub.yaml")" '^optimal-clear has the highest possible clear rate, 9\.76%\. optimal comes closest'
ends_with solve '{strategies: [fewest, optimal], rank_by: clear_rate, sweep: {grid: {rules.chips: {from: 6, to: 12}}}}' \
    '^With optimal, the clear rate ranges from 0\.36% \(rules\.chips=12\) to 13\.26% \(rules\.chips=6\) over the 7 cases\. These values are exact\.$'
ends_with solve '{rules: {chips: 9}, strategies: [fewest], match: {players: 2}}' \
    '^With fewest in every seat, seat 1 wins 50\.24% of the matches and seat 2 49\.76%\. The seats are not fair'

# Swept mappings are put in words, and long ones get a legend.
expect 0 '^#2 +30 +optimal ' chips solve "$configs/sentence.yaml"
grep -q '^rules #2: chips 9, one die required' out
(($(sed '/^$/,$d' out | wc -L) < 80))

# Names that look like numbers stay names.
alike='strategies: [{name: "1.10", builtin: fewest}, {name: "1.1", builtin: most}], rules: {chips: 6}'
ends_with solve "{$alike, sweep: {grid: {compare: ['1.10', '1.1']}}}" 'in both cases'
holds results/odd/results.json '[.points[].swept.compare] | unique == ["1.1", "1.10"]'
ends_with solve "{$alike, match: {}, sweep: {grid: {match.seats: [[['1.10', '1.1']], [['1.1', '1.10']]]}}}" '1\.10 in seat 1 wins'
holds results/odd/results.json '.points[0].swept["match.seats"] == [["1.10", "1.1"]]'

# A match that the limit on rounds would cut off needs that limit to be asked for.
echo '{games: 100, rules: {chips: 6}, strategies: [fewest], match: {until: 1000, shut_wins: false}}' >long.yaml
expect 2 "^chips: 98\.74% of the matches .*'rounds: 200'" chips solve long.yaml
expect 2 'of the matches' "${run[@]}" long.yaml --set exact=false --shard 0/2
expect 2 'of the matches' "${run[@]}" long.yaml --set exact=false
expect 0 'played none' chips run long.yaml --device reference --set exact=false --set match.rounds=200
expect 0 '' chips solve long.yaml --set match.until=500
