#!/usr/bin/env bash
# Tournaments and `allow`, through the commands. The exact figures are from a separate solver that goes through
# every vector of totals.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

echo '{games: 2000, rules: {chips: 9}, strategies: [fewest, optimal], match: {seats: [[fewest, optimal]]}}' >t.yaml
near='def near(x): . - x | fabs < 1e-9;'

# solves SEATS KEYS SHARE ROUNDS
solves() {
    expect 0 '' chips solve t.yaml --set "match={seats: [$1], $2}" --json
    holds out "$near .points[0] | (.exact_share_1 | near($3)) and (.exact_mean_rounds | near($4))"
}
solves 'fewest, optimal' 'rounds: 5, shut_wins: false' 0.486274696 5
solves 'fewest, optimal' 'until: 100, shut_wins: false' 0.481279681 8.429723170
solves 'fewest, fewest' 'out_at: 45, shut_wins: true' 0.507412725 3.026269774
solves 'fewest, fewest' 'out_at: 45, rotate: true, shut_wins: true' 0.501341946 3.026269774
holds out '.points[0] | .scores == [1, 2, 3] and (.exact_seat_means[1] * 1e6 | round) == 11323147'

# One round is the released match, whatever else is said, and has the columns of rounds only beside a tournament.
run=(chips run t.yaml --device reference)
expect 0 '' "${run[@]}" --out one
grep -q rounds one/summary.csv out && fail "a match of one round has a column of rounds"
expect 0 ' rounds$' "${run[@]}" --set match.until=30 --set match.shut_wins=true --set 'sweep={grid: {match.rounds: [1, 9]}}' --out both
grep -q 'exact_tie_rate,mean_rounds,exact_mean_rounds,checksum' both/summary.csv
holds both/results.json ".points | .[0].mean_rounds == 1 and .[1].mean_rounds > 2 and
    .[0].checksum == $(jq .points[0].checksum one/results.json)"
mv out printed
expect 0 '' chips show both
cmp out printed

# The last seat that plays to win scores worse than optimal play, and shuts the box less often than it could.
expect 0 '' chips solve t.yaml --set strategies=optimal-win --set 'match={}' --json
holds out '.points[0] | .exact_seat_means[1] > 11.1576 and .exact_seat_means[1] < 12 and .exact_seat_clear_rates[1] > 0.05'

# The replayed matches add up to the run's, and the first round is the match of one round.
three=(--set 'match={seats: [fewest, optimal, fewest], out_at: 25, rotate: true, shut_wins: true}')
expect 0 '' "${run[@]}" "${three[@]}" --set games=12 --out twelve
for game in {0..11}; do
    chips replay t.yaml "${three[@]}" --game "$game" --json
done | jq -s . >games.json
holds games.json "map(.result.rounds | length) | add == $(jq '.points[0].mean_rounds * 12 | round' twelve/results.json)"
holds games.json 'all(.[].result; .totals == (.rounds | transpose | map(map(.score // 0) | add)))'
expect 0 '' chips replay t.yaml "${three[@]}" --set match.rounds=1 --game 3 --json
holds games.json ".[3].result.rounds[0] == $(jq -c .result.turns out)"
expect 0 '^Totals after round 2: .*\(out\)' chips replay t.yaml "${three[@]}" --game "$(jq 'map(.result.rounds[2]) | index(map(arrays)[:1])' games.json)"

expect 0 '' "${run[@]}" --set match.rounds=3 --set games=1e6 --set precision=0.02 --json
holds out '.points[0] | .precision_reached and .games < 4000 and .share_1_interval[1] - .share_1 <= 0.02'

digits=(--set rules.score=digits --set match.rounds=3)
for _ in new stored; do
    expect 0 '' "${run[@]}" "${digits[@]}" --out digits --json
    holds out '.points[0] | .exact_share_1 == null and .exact_mean_rounds == null and .share_1 > 0 and .exact_seat_means[0] > 0'
done
expect 2 'limit of 65,535' chips solve t.yaml "${digits[@]}"
expect 2 'keep one' "${run[@]}" --set match.until=9 --set match.out_at=9
expect 2 'from 1 to 200' "${run[@]}" --set match.rounds=201
expect 2 'every set of totals' "${run[@]}" --set strategies=optimal-win --set 'match={rounds: 2}'
expect 2 'one round' chips advise t.yaml --set match.rounds=2 --to-beat 3

expect 0 'optimal has the best share of the wins in all 8 comparisons, with a lead of 1\.17 to 17\.14 percentage points' chips solve "$configs/tournament.yaml"
expect 0 '' chips report results/tournament
[[ -s results/tournament/gains.svg && -s results/tournament/rounds.svg ]]

expect 0 '' chips solve "$configs/variants.yaml" --set strategies=optimal --json
holds out "$near"' .points | (.[1].exact_mean | near(18.693997282)) and (.[2].exact_mean | near(25.104846205))'

# Everything that chooses a move keeps to the formula.
echo '{games: 3200, rules: {chips: 6, allow: "left_count + count < 6 || flips(2)"},
    strategies: [random, worst, learn, {name: t, tune: {games: 640, rounds: 1}}, {name: s, prefer: [survive]}]}' >a.yaml
for strategy in random worst learn t s; do
    expect 0 '' chips export a.yaml --strategy $strategy --device reference
    holds out '.positions[0] | .open == [1, 2, 3, 4, 5, 6] and (.moves | length > 5 and all(.[][]; index(2)))'
done
expect 0 '' chips advise a.yaml --roll 7 --json
holds out '.moves | map(.move) | sort == [[1, 2, 4], [2, 5]]'
expect 0 "^There is no legal move under 'allow'. The game ends with a score of 21" chips advise a.yaml --roll 4
expect 0 '' chips explain a.yaml --strategy random --json
holds out '.total_cost - .gap | fabs < 1e-9'
chips export --strategy most --set rules.chips=6 >free.json
expect 2 'is not a legal move' chips solve a.yaml --set 'strategies=[{policy: free.json}]'

# Another formula is other games. Other capitals are not.
allow=(chips run a.yaml --set strategies=random --device reference --out kept --set)
expect 0 '' "${allow[@]}" 'rules.allow=roll != 7'
expect 0 '' "${allow[@]}" 'rules.allow=roll != 8'
holds kept/run.json '.games_played == 3200'
expect 0 '' "${allow[@]}" 'rules.allow=ROLL != 7'
holds kept/run.json '.games_played == 0'

expect 0 'warning: .*allows no first move' "${allow[@]}" 'rules.allow=roll > 12'
expect 0 "warning: .*'allow' has a formula that counts chips.*: 7" "${allow[@]}" 'rules.allow=flips(7) == 0'
expect 2 "cannot use 'survive'" "${allow[@]}" 'rules.allow=survive > 0.5'
expect 2 'no finite value' "${allow[@]}" 'rules.allow=1 / (roll - 7)'
expect 2 'compare with ==' "${allow[@]}" 'rules.allow=roll = 7'
expect 2 'one formula' "${allow[@]}" 'rules.allow=[roll != 7, top > 1]'
expect 2 'read the position have a limit of 24 chips' "${allow[@]}" rules.chips=25

expect 2 "write 'allow: none'" "${allow[@]}" rules.allow=false
expect 2 "'allow' belongs under 'rules'" "${allow[@]}" allow=1
expect 0 '' chips solve a.yaml --set 'rules.allow=count > 1 && left_count >= 0' --set 'strategies=[{prefer: [1 / (count - 1)]}]'

# Settings that do nothing get a warning. A sweep that uses them gets none.
for idle in 'rotate: true' 'rounds: 3, rotate: true' 'rounds: 1, out_at: 45' 'rounds: 2, until: 91'; do
    expect 0 'warning: .* has no effect here' chips solve t.yaml --set "match={$idle}"
done
expect 0 '' chips solve t.yaml --set 'match={until: 50, rotate: true, shut_wins: true}' --set 'sweep={grid: {match.rounds: [1, 9]}}' --quiet
grep -q 'has no effect' err && fail "$(cat err)"

# No interval holds a number of rounds that cannot be, and no gain is claimed that the seat may have given.
holds both/results.json '.points | .[0].rounds_interval == [1, 1] and .[1].rounds_interval[1] < 3.5'
expect 0 'does not show whether the seats are fair' "${run[@]}" --set 'match={seats: [optimal, fewest], rounds: 3, shut_wins: false}' --out fixed
holds fixed/results.json '.points[0].rounds_interval == [3, 3]'
