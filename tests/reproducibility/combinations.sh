#!/usr/bin/env bash
# A property test. Configs are drawn that combine the product's features, and each must finish and give the same
# bytes in one run and through shards. The draws are seeded.
#
#   tests/reproducibility/combinations.sh BUILD_FOLDER [CONFIGS [SEED]]
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

# Bash's own generator differs between versions, so this is the "minimal standard" one of Park and Miller.
state=${3:-20261226}

# pick CHOICE...: sets `picked` to one of them.
pick() {
    state=$((state * 48271 % 2147483647))
    picked=${*:state / 64 % $# + 1:1}
}

# add LIST CHOICE...: appends one of the choices to a variable, with commas between; an empty choice adds nothing.
add() {
    pick "${@:2}"
    [[ ! $picked ]] || printf -v "$1" '%s' "${!1:+${!1}, }$picked"
}

draw_config() {
    local top='' rules='' strategies='' grid='' kind
    pick solo solo compared compared match tournament
    kind=$picked
    add top 'games: 700' 'games: 3001'
    add top 'seed: 1' 'seed: 0xffffffffffffffff'
    add top '' 'precision: 0.05' 'precision: 0.3'
    add top '' '' 'exact: false'

    add rules 'chips: 5' 'chips: 7' 'chips: [1, 2, 2, 3, 5]'
    [[ $rules != 'chips: 5' ]] || add rules '' 'back_row: {chips: [5, 4, 3, 2, 1]}'
    add rules 'dice: 2d3' 'dice: 2d4' 'dice: [[1, 1, 3], [1, 2, 4]]'
    add rules '' '' 'flip: one' 'flip: total-or-dice' 'max_flip: 2'
    add rules '' 'one_die: {when: sum, at_most: 4}' 'one_die: {when: highest, at_most: 3, optional: true}'
    add rules '' 'payout: {0: 5, other: -1}'
    add rules '' '' 'allow: roll != 4' 'allow: left_count > 3 || flips(2)'
    [[ $rules == *back_row* ]] || add rules '' 'score: count' 'score: digits'

    add strategies '{name: f, prefer: [a * count + top], params: {a: 1}}' \
        '{name: f, prefer: [survive - a * count], params: {a: 1}, ties: random}'
    add strategies fewest random optimal '{name: heavy, weights: {2: 1.5}}'
    if [[ $kind == match ]]; then
        add strategies '' optimal-win
        add top 'match: {players: 2}' 'match: {players: 2, shut_wins: false}' 'match: {seats: [[f, f, f]]}'
    elif [[ $kind == tournament ]]; then
        add top 'match: {rounds: 3}' 'match: {until: 30, shut_wins: false}' 'match: {seats: [[f, f, f]], out_at: 20, rotate: true}'
    else
        add strategies learn '{name: loop, learn: {games: 501, rounds: 2}}' '{name: twin, prefer: [fewest]}' \
            '{name: next, learn: {games: 501, rounds: 2, backup: next}}'
        add strategies '' '' '{name: tuned, tune: {games: 3200, rounds: 2}}' '{name: moves, learn: {credit: move}}'
    fi
    [[ $kind != compared ]] || add top 'compare: f'

    # These sweeps all leave some points with the same games as others.
    add grid '' 'strategies.f.params.a: [1, 2]' 'strategies.f.params.a: [-1, 3, -1]'
    add grid '' '' 'seed: [1, 2, 1]' 'games: [300, 2000]'
    echo "{$top, rules: {$rules}, strategies: [$strategies]${grid:+, sweep: {grid: {$grid\}\}}}" >drawn.yaml
}

# The whole run is on the default device, and the shards are on the reference engine.
check_config() {
    local shards split shard
    pick 2 3 && shards=$picked
    pick cost games && split=$picked
    rm -rf whole shards merged
    expect 0 '' chips run drawn.yaml --out whole
    for ((shard = 0; shard < shards; shard++)); do
        expect 0 '' chips run drawn.yaml --shard "$shard/$shards" --split "$split" --device reference --out "shards/$shard"
    done
    expect 0 '' chips merge shards/* --out merged
    same_results whole merged
}

trap 'echo "The last config was: $(cat drawn.yaml)"; rm -rf "$scratch"' EXIT

# Both groups of this sweep have the same learner, and must not save it at once.
echo '{games: 1000, compare: f, strategies: [{name: f, prefer: [a*count+top], params: {a: 1}}, learn],
    sweep: {grid: {strategies.f.params.a: [1, 2]}}}' >drawn.yaml
check_config
holds whole/run.json '.games_reused >= 1000'

for ((count = 0; count < ${2:-30}; count++)); do
    draw_config
    check_config
done
