#!/usr/bin/env bash
# Times the engine's own choice between tables and direct play against each of the two, as whole processes.
# The last column is the choice's time over the better one's. It wants an idle machine.
#
#   bench/forms.sh [BUILD_FOLDER [STRATEGY [GAMES]...]]
set -euo pipefail
chips=${1:-build}/chips strategy=${2:-fewest}
sizes=("${@:3}")
((${#sizes[@]})) || sizes=(1e6 1e7 1e8 1e9)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export LC_ALL=C

# seconds OPTION...: the least of up to three runs, or of as many as begin within two seconds.
seconds() {
    local first=$SECONDS try began
    for ((try = 0; try < 3 && SECONDS < first + 2; try++)); do
        began=$EPOCHREALTIME
        "$chips" run "$scratch/board.yaml" --out "$scratch/out" --fresh --quiet "$@" >/dev/null
        awk "BEGIN { print $EPOCHREALTIME - $began }"
    done | sort -g | sed -n 1p
}

printf '%5s %5s %6s %8s %8s %8s %6s\n' chips dice games choice tables direct ratio
for board in 12:2d6 14:3d6 16:3d6 18:3d6 20:4d6; do
    for games in "${sizes[@]}"; do
        echo "{games: $games, exact: false, strategies: [$strategy]," \
            "rules: {chips: ${board%:*}, dice: ${board#*:}}}" >"$scratch/board.yaml"
        echo "${board/:/ } $games $(seconds) $(seconds --kernel cpu) $(seconds --kernel direct)" |
            awk '{ printf "%5s %5s %6s %8.2f %8.2f %8.2f %6.2f\n", $1, $2, $3, $4, $5, $6, $4 / ($5 < $6 ? $5 : $6) }'
    done
done
