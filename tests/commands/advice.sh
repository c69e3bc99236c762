#!/usr/bin/env bash
# advise, explain, replay and export, under goals, house rules and matches.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

near='def near(x): (. - x | fabs) < 1e-12;'
optional='rules.one_die={when: sum, at_most: 6, optional: true}'
two_rows='rules={chips: 3, back_row: {chips: [3, 2, 1]}}'

# advised FILTER OPTION...
advised() {
    expect 0 '' chips advise "${@:2}" --json
    holds out "$near $1"
}

# With 1 and 5 left, a 6 clears and a 5 leaves 1. With 2 and 4, a 6 clears, and so do a 2 and a 4 in either order.
advised '.goal == "score" and (.moves[0] | .move == [2, 4] and (.expected_score | near(166 / 36)))' --open 1,2,4,5 --roll 6
advised '.moves[0] | .move == [1, 5] and (.clear_chance | near(186 / 1296))' --open 1,2,4,5 --roll 6 --goal clear
expect 0 '^1 5 +14.35% +4.7639$' chips advise --open 1,2,4,5 --roll 6 --goal clear

# A lone 5 stays on 32 throws of 36, and a 2 and a 3 both stay on 29.
five=(--open '2,3,5' --roll 5)
advised '[.moves[].move] == [[2, 3], [5]] and (.moves[0].expected_payout | near(320 / 36)) and
    (.moves[1].expected_payout | near(290 / 36))' "${five[@]}" --set 'rules.payout={5: 10}' --goal payout
expect 2 'rules.payout=' chips advise --goal payout
expect 2 'rules.payout=' chips explain --strategy fewest --goal payout
expect 2 'score, clear, payout' chips advise --goal fame
expect 2 'leave out --goal' chips advise --picked 4 --goal clear

# One die is likelier to show a 6 than two, which is bad where keeping the 6 pays.
keep_six=(--open 6 --set "$optional" --set 'rules.payout={6: 1}')
advised '[.before_rolling[].dice] == [1, 2]' "${keep_six[@]}"
advised '.before_rolling[0] | .dice == 2 and (.expected_payout | near(31 / 36))' "${keep_six[@]}" --goal payout

# From 2 and 3, a 5 or a 3 gets below 3. A 2 ties, unless a 3 follows.
advised '.moves[0] | .move == [5] and (.win_chance | near(218 / 1296)) and (.tie_chance | near(34 / 1296)) and
    (.expected_share | near(235 / 1296))' "${five[@]}" --to-beat 3
advised '.moves[0].expected_share | near((218 + 34 / 3) / 1296)' "${five[@]}" --to-beat 3 --leaders 2
advised '.moves[0] | (.expected_share | near(7 / 36)) and .tie_chance == 0' "${five[@]}" --to-beat 4
advised '.moves[1] | .move == [5] and (.expected_share | near(7 / 36))' "${five[@]}" --to-beat 20 --set rules.score=digits
advised '.before_rolling[0] | .win_chance == 0 and (.expected_share | near(2 / 36))' \
    --open 5 --to-beat 0 --set 'match={shut_wins: false}'
advised '.match_over and .moves == []' "${five[@]}" --to-beat 0
expect 0 'already over' chips advise --to-beat 0 --set 'match={players: 3}'
expect 0 'score of 9, which ties' chips advise --open 9 --roll 2 --to-beat 9
expect 2 'leave out --goal' chips advise --to-beat 3 --goal score
expect 2 'leave out --to-beat' chips advise --picked 4 --to-beat 3
expect 2 '--to-beat N is needed' chips advise --leaders 2
expect 2 'from 1 to 2' chips advise --to-beat 3 --leaders 3 --set 'match={players: 3}'

# Weighed by the first player's scores, the shares add up to what the solver of matches gives the last seat.
printf 'rules: {chips: 4}\nstrategies: [fewest]\n' >duel.yaml
expect 0 '' chips solve duel.yaml --out first
for score in $(jq '.points[0].scores[]' first/results.json); do
    chips advise duel.yaml --to-beat "$score" --json | jq '.before_rolling[0].expected_share // 0'
done >shares
share=$(jq -s '[.[0].points[0].exact_chances, .[1:]] | transpose | map(.[0] * .[1]) | add' first/results.json shares)
expect 0 '' chips solve duel.yaml --set 'strategies=[fewest, optimal-win]' --set 'match={seats: [fewest, optimal-win]}'
holds results/duel/results.json "$near .points[0].exact_share_2 | near($share)"

# Where every choice is worth the same, rounding does not order them.
largest_first='[.moves[].move | map(pow(2; .)) | add] | length > 5 and . == (sort | reverse)'
advised "$largest_first" --roll 12 --to-beat 99
advised "$largest_first" --roll 12 --goal payout --set 'rules.payout={other: 0.7}'
advised '[.before_rolling[].dice] == [1, 2]' --open 1,2,3 --to-beat 99 --set "$optional"

# Rolls and positions under house rules.
advised '.roll == "3+4" and ([.moves[].move] | sort) == [[3], [4], [7]]' --set rules.flip=one --roll 4,3
advised '([.moves[].move] | sort) == [[3, 4], [7]]' --set rules.flip=total-or-dice --roll 3+4
advised '.roll == 7 and (.moves | length) == 5' --roll 3+4
advised '.roll == 4 and [.moves[].move] == [[4]]' --set rules.flip=one --set "$optional" --open 1,4 --roll 4
advised '.roll == 7' --set 'rules.dice=[[1, 2], [5, 6]]' --roll 5+2
expect 2 'like --roll 3\+4' chips advise --set rules.flip=one --roll 7
for roll in 1+7 1+2+3 3+ 3b+4; do
    expect 2 'a face for each die' chips advise --roll $roll
done
expect 2 'cannot show' chips advise --set 'rules.dice=[[1, 2], [5, 6]]' --roll 1+2
expect 2 'one die here' chips advise --set 'rules.one_die={when: sum, at_most: 6}' --open 1,2 --roll 1+2
advised '([.moves[].move] | sort) == [[1, 1], [2]]' --set 'rules.chips=[1, 1, 2, 2]' --open 1,2,1,2 --roll 2
expect 2 'at most as often' chips advise --set 'rules.chips=[1, 1, 2]' --open 2,2
# The 3b lies behind the 1, and the 1b is uncovered.
advised '.open == [1, "1b", "3b"] and ([.moves[].move] | sort) == [[1, "3b"]]' --set "$two_rows" --open 1,1b --roll 4
expect 0 '^1 1b ' chips advise --set "$two_rows" --open 1,1b --roll 2
expect 2 'b marks the back row' chips advise --set "$two_rows" --open 1,1

# Under each rule and goal, the costs of the mistakes add up to the gap between the means of `solve`, and an exported
# policy plays the games of its strategy.
for rules in 'chips: 6' 'chips: 6, flip: one' 'chips: [1, 1, 2, 3, 3, 6], flip: total-or-dice' \
    'chips: [1, 2, 2], back_row: {chips: [4, 3, 3], front_counts: 2}'; do
    cat >house.yaml <<END
games: 500
rules: {$rules, payout: {0: 7, 1-4: 0.3, other: -1}, one_die: {when: highest, at_most: 4, optional: true}}
strategies: [random, optimal, optimal-clear, optimal-payout]
END
    expect 0 '' chips solve house.yaml --out house --fresh
    for case in score:optimal:exact_mean clear:optimal-clear:exact_clear_rate payout:optimal-payout:exact_mean_payout; do
        IFS=: read -r goal best field <<<"$case"
        gap=$(jq "[.points[] | select(.strategy == (\"random\", \"$best\")).$field] | .[0] - .[1] | fabs" house/results.json)
        expect 0 '' chips explain house.yaml --strategy random --goal "$goal" --top 1e6 --json
        holds out "$near $gap > 0 and all(.gap, .total_cost, ([.mistakes[].cost] | add); near($gap))"
        expect 0 '' chips explain house.yaml --strategy "$best" --goal "$goal" --json
        holds out '.mistake_count == 0 and .agreement == 1'
        grep -v '^Using these rules' err && fail "a needless note"
    done
    chips export house.yaml --strategy optimal-payout >saved.json
    expect 0 '' chips run house.yaml --set 'strategies=[optimal-payout, {name: saved, policy: saved.json}]' --device reference
    holds results/house/results.json '.points[0].checksum == .points[1].checksum'
done
expect 0 '' chips explain --strategy optimal-clear --goal clear --json
holds out '.mistake_count == 0'
expect 0 'its own goal is --goal clear' chips explain --strategy optimal-clear
expect 0 '^[1-9 ]+ +[1-6]\+[1-6] ' chips explain --strategy most --set 'rules={chips: 6, flip: one}'

printf 'rules: {chips: 6, flip: one, payout: {other: 2.5}}\n' >thai.yaml
expect 0 '^turn +open +dice +move$' chips replay thai.yaml --strategy fewest --game 0
grep -qx 'Payout: 2.5' out
expect 0 '' chips replay thai.yaml --strategy fewest --game 0 --json
holds out '.result.payout == 2.5'

# The replayed matches are the run's own, and the lowest scores win them.
cat >match.yaml <<'END'
games: 30
rules: {chips: 5, dice: 2d3}
match: {seats: [[fewest, fewest, fewest], [random, optimal-win, saved]]}
strategies: [fewest, random, optimal-win, {name: saved, policy: turn.json}]
END
chips export --set 'rules={chips: 5, dice: 2d3}' --strategy most >turn.json
expect 0 '' chips run match.yaml --device reference
for game in {0..29}; do
    chips replay match.yaml --point 1 --game "$game" --json
done | jq -s . >matches.json
counts=$(jq -c '[range(1; 8) as $set | map(select([.result.winners[] | pow(2; . - 1)] | add == $set)) | length]' matches.json)
holds results/match/results.json ".points[1] | [.scores, .counts] | transpose | all(.[1] == ${counts}[.[0] - 1])"
# shellcheck disable=SC2016 # The variables are jq's.
holds matches.json 'all(.[].result; ([.turns[].score | numbers] | min) as $best |
    .winners == [range(3) as $seat | select(.turns[$seat].score == $best) | $seat + 1])'
holds matches.json 'all(.[]; ([.steps[].seat] | unique | length) == ([.result.turns[] | objects] | length))'
shut=$(jq -e 'map(select(.result.turns[1] == null).game)[0]' matches.json)
expect 0 '^Seat 2 \(optimal-win\) does not play' chips replay match.yaml --point 1 --game "$shut"
grep -qx 'Seat 1 (random) wins.' out
tied=$(jq -e 'map(select(.result.winners | length == 2).game)[0]' matches.json)
expect 0 '^Seat . \([a-z-]+\) and Seat . \([a-z-]+\) share the win' chips replay match.yaml --point 1 --game "$tied"

expect 0 '' chips replay match.yaml --strategy optimal-win --seat 3 --opponent saved --game 0 --json
holds out '.players == ["saved", "saved", "optimal-win"]'
expect 2 'from 1 to 3' chips replay match.yaml --strategy fewest --seat 4 --game 0
expect 2 '--strategy NAME is needed' chips replay match.yaml --opponent fewest --game 0
expect 2 '--strategy NAME is needed' chips replay thai.yaml --game 0
large=(chips replay thai.yaml --set 'match={players: 2}' --game 0)
expect 0 'wins?\.$' "${large[@]}" --set 'rules={chips: 30, dice: 5d6}' --strategy fewest
expect 2 'past the limit' "${large[@]}" --set 'rules={chips: 18}' --strategy optimal-win

# One turn of a match is the game alone.
alone=(--set 'rules={chips: 5, dice: 2d3}')
for command in explain export; do
    expect 2 'each score to beat.*advise --to-beat' chips $command match.yaml --strategy optimal-win
    expect 0 '' chips $command match.yaml --strategy fewest
    chips $command "${alone[@]}" --strategy fewest | cmp - out
done
chips export match.yaml --strategy most --seat 2 | cmp - turn.json
chips advise match.yaml --roll 5 | cmp - <(chips advise "${alone[@]}" --roll 5)

# Any seat's share. Weighed by the rolls, the first seat's advice is its exact share of the match.
cat >duel.yaml <<'END'
rules: {chips: 9, one_die: {when: sum, at_most: 6}}
strategies: [optimal-win]
match: {players: 2}
END
expect 0 '^4 8 +53.95%' chips advise duel.yaml --goal win --seat 1 --open 2,3,4,5,6,7,8 --roll 12
grep -Eq '^5 7 +53.05%' out || fail "$(cat out)"
for players in 'strategies=[optimal-win]' 'strategies=[optimal-win, random, most]'; do
    three=(duel.yaml --set rules.chips=6 --set "$players" --set match.players=3 --set match.shut_wins=false)
    point=0
    [[ $players == *most* ]] && point=5
    expect 0 '' chips solve "${three[@]}" --json
    share=$(jq ".points[$point].exact_share_1" out)
    expect 0 '' chips advise "${three[@]}" --point $point --goal win --json
    holds out "(.before_rolling[0].expected_share - $share | fabs) < 1e-12 and .to_beat == null"
done
# With no move, a middle seat that ties the first shares the win unless the last, which rolls 1d2 at chip 2, shuts it.
middle=(--set 'rules={chips: [2], dice: 1d2}' --set strategies=fewest --set match.players=3 --goal win --seat 2)
expect 0 '' chips advise "${middle[@]}" --to-beat 2 --json
holds out '(.before_rolling[0].expected_share - (1 / 2 + 1 / 2 * 1 / 2 * 1 / 3) | fabs) < 1e-12'
expect 2 'to-beat N is needed' chips advise "${middle[@]}"
expect 2 'needs a match' chips advise --goal win
expect 2 'goes with --goal win' chips advise duel.yaml --seat 2
expect 0 'Using --goal clear.*rank_by: clear_rate' chips advise "$configs/pub.yaml"
expect 0 'Using --goal clear.*rank_by: clear_rate' chips explain "$configs/pub.yaml" --strategy fewest
expect 2 'the functions are left, flips, min, max and abs' chips solve --set 'strategies=[{name: a, prefer: ["log(top)"]}]'

# Arithmetic rules read each die, and their faults are named.
sums=(--set rules.chips=9 --set 'rules.totals=[sum, difference, product]')
expect 0 '' chips advise "${sums[@]}" --open 1,5,6,9 --roll 2+3 --json
holds out '[.moves[].move] | sort == [[1], [1, 5], [5], [6]]'
expect 2 'read each die' chips advise "${sums[@]}" --roll 5
expect 2 'needs exactly two dice' chips advise "${sums[@]}" --set rules.dice=3d4
expect 2 'products of up to 81' chips advise "${sums[@]}" --set rules.dice=2d9
expect 2 "did you mean 'product'" chips advise --set rules.totals=products
expect 2 'at least one' chips advise --set 'rules.totals=[]'
