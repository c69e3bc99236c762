#!/usr/bin/env bash
# The tables of `chips show` in every format.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

cat >odd.yaml <<'END'
games: 1000
strategies: [{name: fewest, published: 16.8644}, {name: "[a_b] | 5% & $\\x{}", builtin: most}]
sweep:
  grid:
    rules.chips: [9, 10]
    rules.one_die: [never, {when: sum, at_most: 6}]
END
expect 0 '' chips run odd.yaml --device reference --out odd

# JSON has the cells of the CSV, and swept values as they were written.
for table in --table --cases --verdicts; do
    chips show odd "$table" >table.csv
    chips show odd "$table" --format csv | cmp - table.csv
    chips show odd "$table" --format json >table.json
    python3 - <<'END'
import csv, json
rows = list(csv.DictReader(open("table.csv")))
objects = json.load(open("table.json"))
assert len(rows) == len(objects) >= 4
for row, item in zip(rows, objects):
    assert list(row) == list(item)
    for cell, value in zip(row.values(), item.values()):
        read = cell if isinstance(value, str) else json.loads(cell or "null")
        assert read == value, (cell, value)
END
done
holds table.json '.[1]["rules.one_die"] == {when: "sum", at_most: 6} and .[0].is_clear == true'

chips show odd --cases --format json >cases.json
holds cases.json "length == 4 and .[2][\"fewest.published\"] == 16.8644 and
    .[2][\"fewest.mean\"] == $(jq '.points[4].exact_mean' odd/results.json) and
    .[2][\"fewest.simulated_mean\"] == $(jq '.points[4].mean' odd/results.json)"

# The formats for people have rates in percent, and names stay text.
expect 0 '^10 +#1 +fewest +1,000 +exact +16\.8636 +3\.9094 ' chips show odd --table --format text
grep -q '^rules.one_die #2: required once' out
expect 0 '^\| 10 \| never \| fewest \| 1,000 \| exact \| 16\.8636 \| 3\.9094 \|' chips show odd --table --format markdown
# shellcheck disable=SC2016 # The dollar sign is part of a name.
grep -qF '| \[a\_b\] \| 5% \& \$\\x{} |' out
expect 0 '^\\toprule' chips show odd --table --format latex
# shellcheck disable=SC2016
grep -qF '& {[}a\_b{]} \textbar{} 5\% \& \$\textbackslash{}x\{\} &' out
if command -v pdflatex >/dev/null; then
    printf '\\documentclass{article}\\usepackage{booktabs}\\begin{document}\\input{table}\\end{document}\n' >paper.tex
    for table in --table --cases --verdicts; do
        chips show odd "$table" --format latex >table.tex
        expect 0 'Output written' pdflatex -halt-on-error -interaction=nonstopmode paper.tex
    done
fi

expect 2 'needs a table' chips show odd --format json
expect 2 "did you mean 'latex'" chips show odd --table --format latx
expect 2 'only one of' chips show odd --table --cases

# A match has its own columns, after those of release 0.3.0.
expect 0 '' chips solve --set 'strategies=[fewest, most]' --set 'rules.chips=6' --set 'match={players: 2}' --out match
expect 0 ',gap,seat_gap,seat_gap_low,seat_gap_high,clear_rate_1,clear_rate_2,mean_rolls' chips show match --table
chips show match --cases --format json >cases.json
holds cases.json '.[0] | .["fewest v most.seat_gap"] == null and
    (.["most v most.seat_gap"] - .["most v most.share_1"] + .["most v most.share_2"] | fabs) < 1e-14 and
    .["fewest v most.clear_rate_1"] == .["most v fewest.clear_rate_2"]'
