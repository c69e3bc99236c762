#!/usr/bin/env bash
# Reports: every kind of chart is drawn, the page stands alone, and names stay text.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/lib.sh"

# report NAME SETTING... : runs configs/NAME.yaml at a small size, and reports it with no device.
mkdir empty
report() {
    expect 0 'chips report' chips run "$1" --out folder --fresh --set games=200 --device reference "${@:2}"
    OCL_ICD_VENDORS=$PWD/empty/ expect 0 'report.html' chips report folder
    xmllint --noout --nonet folder/*.svg
    if grep -Eq '<(script|link|img)|(src|href)=.https?:' folder/report.html; then
        fail "the page is not self-contained"
    fi
}
has() {
    local chart
    for chart; do
        [[ -s folder/$chart.svg ]] || fail "there is no $chart.svg"
    done
}

report "$configs/billion.yaml"
has distribution-1 distribution-7 first-roll open-at-end learning
grep -q '>17.2353<' folder/report.html
grep -q 'reference engine' folder/report.html
report "$configs/boards.yaml"
has sweep-1 sweep-3
[[ ! -e folder/learning.svg ]]
report "$configs/learn.yaml" --set 'sweep.zip={seed: [1, 2], strategies.by-move.learn.games: [10, 20]}'
grep -q '>by-position seed=2<' folder/learning.svg
report "$configs/ties.yaml" --set rules.score=digits
has sweep
report "$configs/pick15.yaml" --set strategies.learn.learn.games=200
has cross-table learning-gap
report "$configs/ties.yaml" --set 'sweep={grid: {seed: {from: 1, to: 300}}}' --set rules.chips=21
has sweep

# ticks CHART AXIS: the labels on the x or y axis, which gnuplot centres and right-aligns.
ticks() {
    local anchor=middle
    [[ $2 == y ]] && anchor=end
    xmllint --xpath "//*[@text-anchor='$anchor']/*[local-name()='text']//text()" "folder/$1.svg" |
        grep -E '^ *-?[0-9][-+0-9.e]*[kMGTP]?$' | xargs
}
# has_ticks CHART AXIS PATTERN
has_ticks() {
    [[ $(ticks "$1" "$2") =~ ^$3$ ]] || fail "the $2 axis of $1.svg reads: $(ticks "$1" "$2")"
}
# has_seed_ticks SEEDS PATTERN
has_seed_ticks() {
    report small.yaml --set "sweep={grid: {seed: $1}}"
    has_ticks sweep x "$2"
}
printf 'rules: {chips: 5}\nstrategies: [fewest]\n' >small.yaml

# Labels lose no digits.
report small.yaml --set 'strategies=[{learn: {games: 500, rounds: 6}}]'
has_ticks learning x '0 500 1000 1500 2000 2500 3000'
has_seed_ticks '{from: 20260101, to: 20260105}' '20260101 20260102 20260103 20260104 20260105'
has_seed_ticks '[0, 2500000]' '0 500k 1M 1\.5M 2M 2\.5M'
has_seed_ticks '[1, 1000000]' '1 10 100 1k 10k 100k 1M'
report small.yaml --set 'sweep={grid: {seed: [1, 2]}}' --set 'rules={chips: 10, dice: 1d2, score: digits}'
has_ticks sweep y '[0-9 ]+'

# Each of the six rounds has a marker, though the first is optimal. One more is in the key.
report small.yaml --set 'strategies=[{learn: {games: 5000, rounds: 6}}]'
holds folder/results.json '.points[0].learning | map(.gap_to_optimal) | .[0] == 0 and max > 0'
has_ticks learning-gap y '0 .*'
(($(grep -c "<use xlink:href='#gpPt6' transform" folder/learning-gap.svg) == 7)) || fail "a round is not drawn"

cat >names.yaml <<'END'
name: "</title><script>alert(1)</script>"
strategies:
  - {name: "`touch owned` a_b^c @x", prefer: [most]}
  - {name: "it's \"<b>\" &#x41; |0|\\", learn: {}}
sweep: {grid: {rules.chips: [5, 6]}}
END
report names.yaml
[[ ! -e owned && ! -e folder/owned ]]
xmllint --xpath 'string(/)' folder/sweep.svg >text
# shellcheck disable=SC2016 # The backticks are the point.
grep -qF '`touch owned` a_b^c @x' text
grep -qF "it's \"<b>\" &#x41; |0|\\" text
grep -q '<b>' folder/report.html && fail "a name became markup"

expect 0 '' chips solve "$configs/pub.yaml" --out solved
expect 0 '' chips report solved
expect 1 'gnuplot-nox' env "PATH=$build" chips report solved
truncate -s 2000 solved/results.json
expect 1 'damaged' chips report solved
expect 2 'no results.json' chips report empty
