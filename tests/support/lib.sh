# shellcheck shell=bash
# What the script tests share. Each gets the build folder, and runs in an empty folder of its own.
set -euo pipefail

build=$(cd "$1" && pwd)
source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export configs=$source_dir/configs
export PATH=$build:$PATH
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
export PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
scratch=$(mktemp -d)
trap 'chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT
trap 'echo "FAILED at ${BASH_SOURCE[0]}:$LINENO: $BASH_COMMAND" >&2' ERR
cd "$scratch"

fail() {
    echo "FAILED at ${BASH_SOURCE[-1]}:${BASH_LINENO[-2]}: $*" >&2
    exit 1
}

# expect STATUS PATTERN COMMAND...: leaves what the command printed in `out` and `err`.
expect() {
    local status=0
    "${@:3}" >out 2>err || status=$?
    ((status == $1)) || fail "status $status, not $1, from: ${*:3}"$'\n'"$(cat out err)"
    [[ ! $2 ]] || grep -Eq -- "$2" out err || fail "no '$2' from: ${*:3}"$'\n'"$(cat out err)"
}

# holds FILE FILTER: the jq filter is true of the file.
holds() {
    jq -e "$2" "$1" >/dev/null || fail "$1 does not satisfy: $2"
}

same_results() {
    diff -r -x run.json -x 'checkpoint.*' -x .chips-files -x 'shard*' -x '*.part' "$1" "$2" >/dev/null ||
        fail "$1 and $2 differ"
    [[ -s $1/summary.csv ]] || fail "$1 has no results"
}

# wait_until COMMAND...
wait_until() {
    local try
    for ((try = 0; try < 2400; try++)); do
        "$@" && return
        sleep 0.05
    done
    fail "never true: $*"
}

# faulty FAULT LAUNCHES COMMAND...: see faults.c.
faulty() {
    CHIPS_FAULT=$1 CHIPS_FAULT_AFTER=$2 LD_PRELOAD=$build/tests/libfaults.so "${@:3}"
}

# has_bytes COUNT FILE
has_bytes() {
    [[ -e $2 ]] && (($(stat -c %s "$2") >= $1))
}

# interrupt FOLDER COMMAND...: sends Ctrl-C once there is a checkpoint, and expects the work to be kept.
interrupt() {
    local status=0
    "${@:2}" --out "$1" >out 2>err &
    wait_until has_bytes 1 "$1/checkpoint.bin"
    kill -INT $!
    wait $! || status=$?
    ((status == 130)) || fail "status $status after Ctrl-C: $(cat err)"
    holds "$1/run.json" '.complete == false and .games_played > 0'
}

# A PoCL with two devices. Its CPU driver changed its name in version 4.
two_devices() {
    local driver=cpu
    [[ $(chips devices) == *pthread* ]] && driver=pthread
    POCL_DEVICES="$driver $driver" "$@"
}

# Configs for the tests of splitting: a sweep with several rounds of Learn, Pick 15, matches by house rules,
# formulas with the other learners, and tournaments.
write_split_configs() {
    cat >sweep.yaml <<'END'
games: 1000003
strategies: [fewest, random, {name: loop, learn: {games: 700001, rounds: 3}}]
sweep: {grid: {rules.chips: [9, 10]}}
END
    cat >duel.yaml <<'END'
game: pick15
games: 500001
strategies: [exploit, {learn: {games: 400003, rounds: 2}}]
END
    cat >house.yaml <<'END'
games: 200003
rules: {chips: [1, 2, 2, 4], back_row: {chips: 4}, flip: total-or-dice, dice: 2d4, totals: [sum, difference], payout: {0-3: 1}}
strategies: [random, optimal-win, optimal-payout]
match: {seats: [[random, optimal-win], [optimal-win, optimal-payout, optimal-win]]}
sweep: {grid: {match.players: [2, 3]}}
END
    cat >own.yaml <<'END'
games: 100003
rules: {chips: 8}
strategies:
  - {name: careful, prefer: ["survive - a * top / count", lowmax], params: {a: 0.05}, ties: random}
  - {name: by-move, prefer: ["roll > 7 ? -flips(1) : bottom"]}
  - {name: next, learn: {rounds: 2, backup: next}}
  - {name: tuned, tune: {games: 100003, rounds: 3}}
END
    cat >rounds.yaml <<'END'
games: 100003
rules: {chips: 7, allow: "left_count + count < 7 || flips(2)"}
strategies: [random, optimal]
match: {seats: [[random, optimal, optimal]], rotate: true, shut_wins: true}
sweep: {zip: {match.out_at: [60, none], match.until: [none, 70000], rules.score: [sum, digits]}}
END
    cat >large.yaml <<'END'
games: 100001
rules: {chips: 24, dice: 4d6}
strategies: [fewest]
END
}
