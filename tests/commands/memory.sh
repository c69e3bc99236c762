#!/usr/bin/env bash
# Memory does not grow with the number of strategies.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

# peak STRATEGIES: the kilobytes of a run with so many, each of which has large tables.
peak() {
    local list
    list=$(seq -f '{weights: {1: -%g}}' -s , "$1")
    echo "{games: 100, exact: false, rules: {chips: 18, dice: 3d6}, strategies: [$list]}" >many.yaml
    /usr/bin/time -f %M -o peak chips run many.yaml --kernel cpu --fresh --quiet >/dev/null
    cat peak
}

peak 1 >/dev/null # Compiling the kernel takes memory of its own.
few=$(peak 6) many=$(peak 24)
((many < few * 3 / 2)) || fail "6 strategies took $few kB, and 24 took $many kB"
