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
