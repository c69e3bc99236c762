#!/usr/bin/env bash
# What is shown: small numbers keep their digits, any name lines up and stays text, and the finding
# says no more than the figures do.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/lib.sh"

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
[[ $(tail -n +5 out) == 'fewest is better, with a mean score of 16.8636: ahead of highmax by 0.0136 (exact).' ]]
expect 0 'within the noise of each other' "${run[@]}" two.yaml --set exact=false
expect 0 '^fewest and same tie for the best mean score, 16\.8636' chips solve two.yaml \
    --set 'strategies=[most, fewest, {name: same, prefer: [fewest]}]'

# Only the paired difference tells these two apart.
large=("${run[@]}" two.yaml --set 'rules={chips: 24, dice: 4d6}' --set games=2e4)
expect 0 'within the noise of each other' "${large[@]}"
expect 0 '^fewest is better.* ahead of highmax by 0\.[0-9]+ \+/- 0\.[0-9]+ \(95%, paired\)' "${large[@]}" --set compare=fewest
grep -Eq '^highmax +fewest +0\.[0-9]+ +0\.[0-9]+ to 0\.[0-9]+ +0\.[0-9]+% +1\.[0-9]+%$' out
expect 0 '^fewest is better.*paired' "${large[@]}" --set compare=highmax
expect 0 '^The cap on games came before the precision in 1 of 2 points' "${large[@]}" --set compare=fewest --set precision=0.001

# Luck makes no extreme, with exact values or without.
echo '{games: 20, strategies: [fewest], sweep: {grid: {games: {from: 100, to: 160}}}}' >luck.yaml
expect 0 '^fewest +61 +everywhere +16\.8636$' "${run[@]}" luck.yaml
expect 0 '^fewest +61 +everywhere, within the noise ' "${run[@]}" luck.yaml --set exact=false

# Kinds of score are kept apart, and zipped keys count as one.
cat >kinds.yaml <<'END'
games: 1
strategies: [fewest, most]
sweep:
  grid: {rules.score: [sum, count], rules.chips: {from: 3, to: 9}}
  zip: {rules.dice: [2d6, 3d4], rules.max_flip: [3, 4]}
END
expect 0 '^Scored by count, rules\.chips matters most.* and rules\.dice with rules\.max_flip by' chips solve kinds.yaml
[[ $(grep -E ' (lowest|highest) ' out | grep -o 'score=[a-z]*' | uniq -c | awk '{printf $1}') == 44 ]]
grep -Eq '^(sum|count) +rules\.score' out && fail "kinds of score were compared"

cat >where.yaml <<'END'
games: 1
strategies: [fewest, most]
sweep: {grid: {rules.chips: {from: 1, to: 10}}}
END
expect 0 '^fewest is best in [0-9] of 10 cases.*; the top is tied in [0-9] \(exact values\)' chips solve where.yaml
grep -Eq '^1, 2.* fewest, most \(tied\)$' out
grep -Eq '^[0-9] to 10 +fewest$' out
expect 0 '^In the first seat, perfect is best in both cases.* wins less losses' chips solve two.yaml \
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
grep -Eq '^optimal-win v optimal-win +seat 1 +0\.5621 +1\.12%$' out
[[ $(tail -1 out) == 'With optimal-win in both seats, seat 1 is favoured: it leads seat 2 by 0.56 points (exact).' ]]

# figure FORMAT FILTER: of the last match's points.
figure() {
    jq ".points | $2" results/match/results.json | xargs printf "$1"
}
# A gain leaves out what the seat gives: by taking every order, or else against the same seat.
expect 0 '' chips solve match.yaml
grep -q "^In fewest v most, over 2 orders, fewest .*: $(figure %.2f '50 * (.[1].exact_share_1 + .[2].exact_share_2) - 50') points" out
expect 0 '' chips solve match.yaml --set 'match={seats: [[most, most, most], [most, most, fewest]]}'
grep -q ": $(figure %.2f '100 * (.[1].exact_share_3 - .[0].exact_share_3)') points (exact) more than most in its seat" out
expect 0 '^most v fewest +needs other orders' chips solve match.yaml --set 'match.seats=[[most, fewest]]'

# Versions are ranked within a number of players, and across them by the size of a fair share.
versions=(match.yaml --set strategies=fewest --set 'sweep={grid: {match.players: [2, 6], rules.chips: [5, 7, 6]}}')
expect 0 '^With fewest in all 6 seats, rules\.chips=7 is fairest' chips solve "${versions[@]}"
grep -Eq "^6 +7 +6 x fewest +seat 1 +[0-9.]+ +$(figure %.2f '600 * (.[4] | .exact_share_1 - .exact_share_6)')% +fairest$" out
grep -q '^Over all numbers of players, fewest is fairest with 2:' out
expect 0 '^With fewest in all 6 seats, all 3 versions are equally fair; in the first, the seats are even' \
    chips solve "${versions[@]}" --set match.shut_wins=false
expect 0 'too few games for an interval' "${run[@]}" "${versions[@]}" --set exact=false --set games=1
grep -qw nan out && fail "a NaN was printed"
for games in 2 400; do
    expect 0 ' [0-9.]+ +[0-9.]+ +[0-9.]+%$' "${run[@]}" "${versions[@]}" --set match.shut_wins=false --set exact=false --set games=$games
    grep -Eq 'fairest|favoured' out && fail "noise was ranked"
done
expect 0 '^fewest +60 +60 +[0-9.]+ +[0-9.]+$' chips solve match.yaml --set 'sweep={grid: {games: {from: 1, to: 60}}}'
[[ $(wc -l <out) -lt 20 ]]

# Payouts are ranked apart from scores, and keep their sign.
pays=(two.yaml --set 'rules={chips: 6, payout: {0: -10}}' --set 'strategies=[fewest, most]' --out pays)
expect 0 '^fewest is better, with a mean score' "${run[@]}" "${pays[@]}"
grep -q '^By payout, most is better, with a mean payout of -0\.[0-9]*: ahead of fewest by 0\.' out
grep -Eq "^most .* $(jq '.points[1] | -10 * .clear_rate, .payout_interval[], -10 * .exact_clear_rate' pays/results.json |
    xargs printf '%.4f +%.4f to %.4f +%.6f')$" out
expect 0 '^By payout, most has a mean payout of -0\.' chips solve "${pays[@]}" --set strategies=most
