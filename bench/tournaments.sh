#!/usr/bin/env bash
# Measures how fast tournaments play their games, as whole processes, beside a match of one round in the same run.
# A match's games are its players times its rounds. docs/performance.md has the figures.
#
#   bench/tournaments.sh [BUILD_FOLDER [REPEATS [OPTION]...]]
set -euo pipefail
chips=${1:-build}/chips
repeats=${2:-3}
options=("${@:3}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export LC_ALL=C

# rate MATCHES PLAYERS KEYS: prints millions of games a second.
rate() {
    local began=$EPOCHREALTIME
    "$chips" run - --out "$scratch" --fresh --quiet "${options[@]}" >/dev/null \
        <<<"{games: $1, rules: {chips: 9}, strategies: [fewest], match: {players: $2, $3}}"
    jq ".points[0] | .games * $2 * (.mean_rounds // 1) / ($EPOCHREALTIME - $began) / 1e6" "$scratch/results.json"
}

# row MATCHES PLAYERS KEYS
row() {
    local repeat
    for ((repeat = 0; repeat < repeats; repeat++)); do
        echo "[$(rate "$@"), $(rate $((1200000000 / $2)) "$2" 'rounds: 1')]"
    done | jq -rs 'sort_by(.[0] / .[1]) | .[length / 2 | floor] | "\(.[0]) \(.[1]) \(.[0] / .[1])"' |
        xargs printf '%s players, %-32s %4.0f million games/s; one round %4.0f; ratio %.2f\n' "$2" "$3"
}

rate 1e7 2 'rounds: 2' >/dev/null
row 1e8 2 'rounds: 5'
row 1e8 2 'rounds: 5, shut_wins: true'
row 5e7 2 'until: 100'
row 5e7 2 'until: 100, shut_wins: true'
row 1e8 2 'out_at: 45, rotate: true, shut_wins: true'
row 5e7 2 'rounds: 200, shut_wins: true'
row 2e7 6 'until: 100'
row 5e7 6 'until: 100, shut_wins: true'
