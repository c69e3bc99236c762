#!/usr/bin/env bash
# Figures at the edges: sweeps over `rank_by`, few seeds, intervals near a bound, and benchmark records.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

# cell COLUMN ROW: a cell of the CSV in `out`, with rows counted from 1.
cell() {
    tr -d '\r' <out | awk -F, -v name="$1" -v row="$2" 'NR == 1 {for (i = 1; i <= NF; i++) if ($i == name) at = i}
        NR == row + 1 {print at ? $at : "no such column"}'
}

# Each case's gap is in its own measure, whichever comes first.
for order in 'mean, clear_rate:1:3' 'clear_rate, mean:3:1'; do
    IFS=: read -r measures by_mean by_rate <<<"$order"
    expect 0 '' chips solve --set 'strategies=[fewest, optimal]' --set "sweep.grid.rank_by=[$measures]" --out ranks
    expect 0 '' chips show ranks --table
    [[ $(cell gap "$by_mean") == 0.217913* && $(cell gap "$by_rate") == 0.00080* ]] || fail "wrong gaps: $(cat out)"
done
expect 0 '' chips report ranks
grep -q 'gap in mean score' ranks/gap*.svg
grep -q 'gap in clear rate' ranks/gap*.svg

# Seeds that all agree give no interval, and a finding always says how many there were.
echo '{games: 10, rules: {chips: 5}, strategies: [{name: l, learn: {games: 30000}}, optimal], sweep: {grid: {seed: [1, 2, 3]}}}' >l.yaml
expect 0 'in each of these 3 seeds' chips run l.yaml --out agree
expect 0 '' chips show agree --verdicts
[[ $(cell basis 1) == seeds && ! $(cell gap_low 1)$(cell gap_high 1)$(cell value_low 1) ]] || fail "an interval: $(cat out)"

# An interval stays within the possible values, and ends exactly at their bound.
expect 0 'over 2 seeds' chips run l.yaml --out few --set rules.chips=10 --set strategies.l.learn.games=100 --set 'sweep.grid.seed=[1, 2]'
expect 0 '' chips show few --table
[[ $(cell clear_rate_low 1) == 0 ]] || fail "a negative rate: $(cat out)"
expect 0 '' chips run l.yaml --out few --set rules.chips=10 --set strategies.l.learn.games=3e4 --set 'sweep.grid.seed=[1, 2]'
expect 0 '' chips show few --verdicts
[[ $(cell gap_low 1) == 0 ]] || fail "a gap that beats optimal play: $(cat out)"
echo '{games: 1000, exact: false, rules: {chips: 9, score: digits}, strategies: [fewest, most]}' >digits.yaml
expect 0 '' chips run digits.yaml --out digits
expect 0 '' chips show digits --table
[[ $(cell mean_low 1) == 0 ]] || fail "not exactly 0: $(cat out)"

# A move that a policy file lists twice is not twice as likely, so it is refused.
chips export --set rules.chips=3 --strategy fewest --quiet | sed 's/"3": \[\[3\]\]/"3": [[3], [3]]/' >twice.json
expect 2 'listed twice' chips solve --set rules.chips=3 --set 'strategies={name: p, policy: twice.json}'

# Records are pooled only if they are from one computer.
record=$source_dir/results/reference/bench-epyc-built-in.json
jq '.devices[0].rounds[0].fewest += 1' "$record" >same.json
jq '.machine.processor = "another"' same.json >other.json
expect 0 '' chips bench --show "$record" same.json other.json --json
holds out '[.records[].runs] == [2, null]'

# Rates that are far apart get a ratio, however wide one's interval is.
with_rates() { jq --argjson rates "$1" 'del(.label) | .devices[0] |= (.rounds = [$rates[] | {fewest: (. * 1e6)}] | .workloads |= {fewest})' "$record"; }
with_rates '[39.8, 53.8, 130.1]' >wide.json
with_rates '[2.0, 2.1, 2.2]' >narrow.json
with_rates '[25, 37, 39]' >near.json
expect 0 '' chips bench --show wide.json narrow.json near.json --json
holds out '[.records[1:][].workloads.fewest.differs] == [true, false]'

# Ctrl-C keeps the rounds that a benchmark has finished.
chips bench --duration 300 --workload fewest,baseline --out cut.json >out 2>err &
wait_until grep -Eq '^ +[0-9.]+ +[0-9.]+$' err
kill -INT $!
status=0
wait $! || status=$?
((status == 130)) || fail "status $status after Ctrl-C: $(cat err)"
grep -q 'cut short after round' out
holds cut.json '.devices[0] | .cut_short and .valid == false and (.rounds | length) >= 1 and all(.rounds[]; .fewest and .baseline)'
