#!/usr/bin/env bash
# Reports: every kind of chart is drawn, the page stands alone, and names stay text.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

# report NAME SETTING... : runs configs/NAME.yaml at a small size, and reports it with no device.
mkdir empty
report() {
    expect 0 'chips report' chips run "$1" --out folder --fresh --set games=200 --device reference "${@:2}"
    OCL_ICD_VENDORS=$PWD/empty/ expect 0 'report.html' chips report folder
    find folder -name '*.svg' -exec xmllint --noout --nonet {} +
    if grep -Eq '<(link|img)|<script [^>]*src|(src|href)=.https?:' folder/report.html; then
        fail "the page is not self-contained"
    fi
}
has() {
    local chart
    for chart; do
        [[ -s folder/$chart.svg ]] || fail "there is no $chart.svg"
    done
}

lacks() {
    [[ ! -e folder/$1.svg ]] || fail "there is a $1.svg"
}
# texts CHART: its texts, each followed by a bar.
texts() {
    xmllint --xpath "//*[local-name()='text']//text()[normalize-space()]" "folder/$1.svg" | tr '\n' '|'
}
# reads CHART PATTERN
reads() {
    [[ $(texts "$1") =~ $2 ]] || fail "no '$2' in $1.svg: $(texts "$1")"
}
says() {
    grep -qF -- "$1" folder/report.html || fail "the page does not say: $1"
}
# ticks CHART AXIS: the labels on the x axis, which are centred, or on the y axis, which are right-aligned.
ticks() {
    local anchor=middle
    [[ $2 == y ]] && anchor=end
    xmllint --xpath "//*[local-name()='text'][@text-anchor='$anchor'][not(@fill)]/text()" "folder/$1.svg" |
        grep -E '^-?[0-9][-+0-9.e]*[kMGTP]?$' | xargs
}
# tooltips CHART: the tooltips of its marks, each on one line.
tooltips() {
    xmllint --xpath "/*/*/*[local-name()='title']" "folder/$1.svg" | tr '\n' '|' | sed 's,</title>|,\n,g; s,<title>,,g'
}
# has_ticks CHART AXIS PATTERN
has_ticks() {
    [[ $(ticks "$1" "$2") =~ ^$3$ ]] || fail "the $2 axis of $1.svg reads: $(ticks "$1" "$2")"
}
printf 'rules: {chips: 5}\nstrategies: [fewest]\n' >small.yaml

# Rows are ranked by exact values, though these few games put highmax ahead of fewest.
report "$configs/billion.yaml" --set seed=9
holds folder/results.json '.points[2].mean < .points[0].mean'
reads strategies 'optimal.*fewest\|[0-9.]+ ± [0-9.]+, exact 16.8636\|highmax.*most'
has distribution distribution-7 first-roll open-at-end
lacks learning
lacks differences
has_ticks distribution y "$(ticks distribution-4 y)"
says '<div class="finding">'
reads strategies '^Mean score\|.*\|published\|$'
tooltips strategies | grep -q '^learn|mean score: .*, published 17.2353$'
[[ $(xmllint --xpath "string(//*[local-name()='source'])" folder/gap.svg) == "run billion, seed 9, $(chips --version | cut -d' ' -f1,2)" ]]
says 'reference engine'
says '<dd>the sum of the open chips</dd>'

report "$configs/boards.yaml" --set strategies=fewest --set sweep.grid.rules.chips='[6, 7, 8, 10]'
reads strategies '\|16\.86\|'
report "$configs/pick15.yaml" --set 'strategies=[random, {learn: {games: 200, rounds: 2}}]'
reads strategies '\|29\.68\|'
has learning-gap

# Yellow is good whichever way a measure runs: the first cell is the easiest board. A strategy
# that is always the best has no panel of gaps.
for measure in mean clear_rate; do
    report small.yaml --set 'strategies=[fewest, worst]' --set "rank_by=$measure" \
        --set 'sweep={grid: {rules.chips: [1, 4, 5, 6], rules.dice: [1d1, 1d3, 2d4, 2d6], rules.max_flip: [2, 3]}}'
    grep -m 1 '<rect x' folder/strategies.svg | grep -q '#FDE725' || fail "the best is not yellow"
    reads strategies '\|(0|100) \(best\)'
    has strategies-4
    has gap-2
    [[ $measure == clear_rate ]] || lacks gap-3
done

# Seeds are pooled. Each other key is an axis, a colour or a panel, and labels have only what differs.
report small.yaml --set 'strategies=[{name: loop, learn: {games: 50, rounds: 2}}]' --set 'sweep={grid: {
    strategies.loop.learn.explore: [0.1, 0.2, 0.4], strategies.loop.learn.credit: [position, move],
    seed: [71, 72, 73]}}'
reads strategies 'position.*move.*explore of loop|explore of loop.*position.*move'
reads learning '\|0\.1\|0\.2\|0\.4\|'
[[ $(texts learning)$(texts learning-2) =~ credit\ of\ loop:\ position.*credit\ of\ loop:\ move ]]
lacks learning-3
has_ticks learning y "$(ticks learning-2 y)"
tooltips learning | grep -q 'exact mean score: [0-9.]* [±(]' || fail "there is no interval"
[[ $(texts strategies)$(texts learning) == *seed* ]] && fail "a chart shows the seed"
says 'means over 3 seeds'

# The interval over seeds is Student's.
report small.yaml --set 'strategies=[{learn: {games: 10}}]' --set games=1e4 --set 'sweep={grid: {seed: [1, 2, 3]}}'
reads strategies "± $(jq '[.points[].mean] | (add / 3) as $mean | map(pow(. - $mean; 2)) | 4.303 * (add / 6 | sqrt)' \
    folder/results.json | xargs printf '%.2g'),"

# Kinds of score share no axis, and rules are in words.
report small.yaml --set 'strategies=[fewest, most]' --set compare=fewest --set 'sweep={grid: {
    rules.score: [sum, digits], rules.one_die: [never, {when: sum, at_most: 6}]}}'
has_ticks strategies x "$(ticks strategies-2 x)"
[[ $(ticks strategies x) != "$(ticks strategies-3 x)" ]] || fail "two kinds of score share an axis"
tooltips strategies-2 | grep -q 'one die: required once the open sum is at most 6'
reads differences "never\|\+[0-9.]+ ± [0-9.]+, exact $(jq '.points[1].comparison.exact_difference' \
    folder/results.json | xargs printf '\\%+.4f')"
sed '/<script/,/<\/script>/d' folder/report.html | grep at_most && fail "the page has JSON"

# A rule from a later version is listed as it is.
jq '.points[].rules.side_bet = {stakes: [1, 2], open: true}' folder/results.json >later.json
mv later.json folder/results.json
expect 0 '' chips report folder
says '<dt>side bet</dt><dd>stakes: (1 2), open: yes</dd>'

# Long values become titles, where they would squash a heat map.
report small.yaml --set 'strategies=[fewest, most]' --set 'sweep={grid: {rules.chips: [3, 4, 5, 6], rules.one_die: [never,
    {when: sum, at_most: 5}, {when: sum, at_most: 6}, {when: highest, at_most: 6, optional: true}]}}'
reads strategies-4 'one die: allowed once the top chip is at most 6'

# A sweep of games has a log scale. A learning curve needs exact values.
report "$configs/learn.yaml" --set rules.chips=5 --set 'sweep.grid.games=[10, 100, 1000]'
has_ticks strategies x '10 100 1000'
report "$configs/loop.yaml" --set rules.chips=5 --set exact=false
lacks learning
grep -qi '>[-+]*nan' folder/report.html && fail "the page has a NaN"

# A chart that would need more than 12 panels, or too many cells, is left out, and the page says so.
for chips in 8 9; do
    report small.yaml --set 'strategies=[fewest, most]' --set "sweep={grid: {rules.chips: {from: 3, to: $chips},
        rules.dice: [1d6, 1d7, 1d8, 1d9, 2d4, 2d5, 2d6, 3d3], rules.max_flip: [1, 2, 3, 4, 5, 6, 7, 8]}}"
    if ((chips == 8)); then has strategies-12; fi
done
lacks strategies
lacks distribution
says 'too large for static charts of “Mean score”'
report small.yaml --set games=1 --set 'strategies=[{name: w, weights: {1: 0, 2: 0}}]' \
    --set 'sweep={grid: {strategies.w.weights.1: {from: 1, to: 130}, strategies.w.weights.2: [1, 2, 3, 4]}}'
lacks strategies
report small.yaml --set 'strategies=[{learn: {games: 10, rounds: 300}}]'
says 'at most 200 of its rounds'
[[ $(tooltips learning | tail -1) == *'training games: 3,000|'* ]] || fail "the last round is not drawn"

# A trifling difference does not fill a chart.
report small.yaml --set 'strategies=[fewest, highmax]' --set 'rules={chips: 9, dice: 3d6}' --set 'match={rounds: 3, shut_wins: true}'
has_ticks rounds x '0 .*'

# A sweep over games draws each chart once.
report small.yaml --set 'strategies=[{learn: {}}, optimal]' --set 'sweep={grid: {games: [10, 100, 1000]}}'
lacks learning
lacks learning-gap

# has_games_ticks GAMES PATTERN
has_games_ticks() {
    expect 0 '' chips solve small.yaml --out folder --fresh --set "sweep={grid: {games: $1}}"
    expect 0 '' chips report folder
    has_ticks strategies x "$2"
}

# Labels lose no digits.
report small.yaml --set 'strategies=[{learn: {games: 500, rounds: 6}}]'
has_ticks learning x '0 500 1000 1500 2000 2500 3000'
rm -r folder
has_games_ticks '{from: 20260101, to: 20260104}' '20260101 20260102 20260103 20260104'
has_games_ticks '[5e5, 1e6, 2.5e6]' '500k 1M 1\.5M 2M 2\.5M'
has_games_ticks '[1, 10, 1e6]' '1 10 100 1k 10k 100k 1M'

# Each of the six rounds has a marker, though the first is optimal.
report small.yaml --set 'strategies=[{learn: {games: 5000, rounds: 6}}]'
holds folder/results.json '.points[0].learning | map(.gap_to_optimal) | .[0] == 0 and max > 0'
has_ticks learning-gap y '0 .*'
(($(tooltips learning-gap | grep -c 'training games') == 6)) || fail "a round is not drawn"

cat >names.yaml <<'END'
name: "</title><script>alert(1)</script>"
strategies:
  - {name: "`touch owned` a_b^c @x", prefer: [most]}
  - {name: "it's \"<b>\" &#x41; |0|\\", learn: {}}
sweep: {grid: {rules.chips: [5, 6]}}
END
for chips in '[5, 6]' '[4, 5, 6]'; do
    report names.yaml --set "sweep.grid.rules.chips=$chips"
    [[ ! -e owned && ! -e folder/owned ]]
    for chart in strategies distribution{,-2}; do
        xmllint --xpath 'string(/)' "folder/$chart.svg" | sort -u
    done >text
    # shellcheck disable=SC2016 # The backticks are the point.
    (($(grep -cF '`touch owned` a_b^c @x' text) >= 2))
    (($(grep -cF "it's \"<b>\" &#x41; |0|\\" text) >= 2))
    grep -q '<b>' folder/report.html && fail "a name became markup"
done

# A match has its own charts, and none of scores.
report small.yaml --set 'match={}' --set 'strategies=[fewest, {name: "@a_b <b>", prefer: [most]}]' \
    --set 'sweep={grid: {match.players: [2, 3]}}'
reads shares-2 'fewest v @a_b &lt;b&gt;.*fair share'
reads fairness-2 "all fewest\|$(jq '.points[4] | 300 * (.exact_share_1 - .exact_share_3)' folder/results.json | xargs printf %.4f)\|"
lacks strategies
lacks distribution
says '<dt>shutting the box</dt><dd>wins at once</dd>'

# bars CHART: the heights of its bars, in 36ths of the highest.
bars() {
    sed -n 's/^<rect x.* height="\([0-9.]*\)".*<title>.*/\1/p' "folder/$1.svg" |
        awk '{h[NR] = $1; if ($1 > most) most = $1} END {for (i = 1; i <= NR; i++) printf "%.0f ", 36 * h[i] / most}'
}
# House rules. One die flips a 1 or a 2 with equal chances, however many there are.
report small.yaml --set 'rules={chips: [1, 1, 1, 2], dice: 1d6, flip: one, payout: {0: 5, 1-2: 1, other: -1}}'
[[ $(bars first-roll) == '36 36 ' ]]
says '<dd>one chip, of a die or of the total</dd>'
says '<dd>score 0 pays 5, 1 to 2 pays 1, any other -1</dd>'
reads payouts "$(jq '.points[0].payout_interval[]' folder/results.json | xargs printf '%.2f to %.2f')\), exact"
# With two chips a move, the back 4 takes a 5, and the back 5 a 7: 4 and 6 ways.
report small.yaml --set 'rules={chips: 2, max_flip: 2, back_row: {chips: [4, 5], front_counts: 2}}' \
    --set 'rules.one_die={when: sum, at_most: 1, optional: true}' --set 'strategies=[{name: f, builtin: fewest}]' \
    --set 'sweep={grid: {strategies.f.one_die: [always, never]}}'
[[ $(bars first-roll-2) == '24 36 ' ]]
has_ticks open-at-end-2 x '4 5'
says '<dd>4 5, the front row counting 2 times</dd>'
says '<dd>always taken; never taken</dd>'
lacks payouts

# A folder of release 0.1.0 is reported, and its report is known without the list of files.
cp -r "$source_dir"/tests/stored/format-1/folder old
printf '<!DOCTYPE html>\n<style>\n.scroll { overflow: auto; max-height: 33rem; }\n' >old/report.html
printf '<?xml version="1.0"?>\n<svg>\n<desc>Produced by GNUPLOT 5.4</desc>\n</svg>\n' >old/sweep-1.svg
expect 0 'report.html' chips report old
[[ -s old/strategies.svg && ! -e old/sweep-1.svg ]]

expect 0 '' chips solve "$configs/pub.yaml" --out solved
expect 0 '' env "PATH=$build" chips report solved # It runs no other program.
rm solved/.chips-files                            # Its charts are known by their content too.
expect 0 '' chips report solved
[[ -s solved/strategies.svg ]]
grep -q 'id="points-data"' solved/report.html
grep -qF "$(chips show solved --finding | head -1 | cut -d "'" -f 1)" solved/report.html
truncate -s 2000 solved/results.json
expect 1 'damaged' chips report solved
expect 2 'no results.json' chips report empty
