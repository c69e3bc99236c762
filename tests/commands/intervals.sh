#!/usr/bin/env bash
# Every 95% interval holds the solver's value in at least 93% of 400 fixed seeds, even for rare outcomes and few
# games, and at ordinary sizes it is hardly wider than 1.96 standard errors.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

# covers CONFIG
covers() {
    echo "{$1, sweep: {grid: {seed: {from: 1, to: 400}}}}" >seeds.yaml
    expect 0 '' chips run seeds.yaml --kernel cpu --out seeds --fresh
    jq -c '[.points[] | . as $point | (.strategy // .first // .seat_1) as $name |
        (to_entries[] | select(.key | endswith("_interval")) | (.key | rtrimstr("_interval")) as $measure |
            {what: "\($name) \($measure)", interval: .value, exact: $point["exact_\($measure | sub("^payout"; "mean_payout"))"]}),
        (.comparison // empty | {what: "\($name) difference", interval, exact: .exact_difference})] |
        map(select(.exact)) | group_by(.what)[] |
        {what: .[0].what, held: (map(select(.interval[0] <= .exact + 1e-12 and .exact - 1e-12 <= .interval[1])) | length)}' \
        seeds/results.json >coverage
    [[ -s coverage ]] || fail "no intervals for $1"
    jq -se 'all(.held >= 372)' coverage >/dev/null || fail "$1: $(cat coverage)"
}

covers 'games: 1000, rules: {chips: 12, payout: {0: 100000, other: -1}}, strategies: [most, fewest]'
covers 'games: 1000, compare: fewest, strategies: [fewest, highmax, optimal]'
covers 'games: 200, rules: {chips: 9, score: digits}, strategies: [fewest]'
covers 'games: 500, game: pick15, strategies: [three-step]'
covers 'games: 200, match: {players: 3}, rules: {chips: 9}, strategies: [fewest]'
echo '{games: 20000, strategies: [fewest, most]}' >ordinary.yaml
expect 0 '' chips run ordinary.yaml --device reference --out seeds --fresh
holds seeds/results.json 'all(.points[]; (.mean_interval[1] - .mean_interval[0]) / .std_error < 3.93)'

# ends_with CONFIG PATTERN: the pattern is in the finding.
ends_with() {
    echo "$1" >one.yaml
    expect 0 "$2" chips run one.yaml --device reference --out one --fresh
}
ends_with '{games: 1000, exact: false, rules: {chips: 12, payout: {0: 100000, other: -1}}, strategies: [most]}' \
    'mean payout of -1.0000 \[-1.0000, 338\.'
ends_with '{games: 1000, exact: false, compare: fewest, strategies: [fewest, highmax]}' 'tell them apart.* 0 \[-0\.18'
for repeat in 'seed: [1, 0x1]' 'rules.chips: [10, 1e1]'; do
    ends_with "{games: 1000, exact: false, strategies: [fewest], sweep: {grid: {$repeat}}}" '\[16\.[0-9]+, 17\.[0-9]+\]\. These values are estimates'
    chips show one --verdicts | awk -F, 'END {exit !($NF - $(NF - 2) > 0.6)}'
done
ends_with '{games: 10, strategies: [highmax], rules: {chips: 9}}' ''
holds one/results.json '.points[0].exact_mean_rolls * 1e6 | round == 5713296'
ends_with '{games: 10, rank_by: clear_rate, strategies: [fewest, optimal, optimal-clear]}' \
    '^optimal-clear has the highest possible clear rate, .* optimal comes closest, [0-9.]* percentage points behind it'
expect 0 '' chips report one --rank-by mean
grep -q 'has the lowest possible mean score' one/report.html
[[ -s one/gap.svg ]]
expect 2 'the results of this run have no payout' chips report one --rank-by payout
expect 2 "did you mean 'clear_rate'" chips report one --rank-by clear-rate
ends_with '{games: 10, strategies: [fewest, most], sweep: {grid: {rank_by: [mean, clear_rate]}}}' '^With rank_by=mean, fewest has the best mean score'
ends_with '{games: 10, game: pick15, strategies: [three-step, perfect]}' 'wins less losses'

# Two boards that read alike are not two seeds of one.
echo '{games: 1, strategies: [fewest, most], sweep: {grid: {rules: [{chips: 5}, {chips: [5]}]}}}' >alike.yaml
expect 0 '' chips solve alike.yaml --out alike
finding=$(tail -1 out)
expect 0 '' chips report alike
grep -qF "$finding" alike/report.html
! grep -q '2 seeds' alike/report.html || fail "the page pools two boards"
