#!/usr/bin/env bash
# The GPU shape and direct play under Oclgrind: no race, no uninitialised read, no access out of bounds.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/lib.sh"

cat >grind.yaml <<'END'
games: 90
strategies: [fewest, random, {name: loop, learn: {rounds: 2}}, {name: moves, learn: {rounds: 2, credit: move}}]
END
grind() {
    expect 0 'Oclgrind' oclgrind --data-races --uninitialized --check-api --local-mem-size 32768 \
        --max-wgsize "$1" --log log chips run grind.yaml --out simulated --fresh "${@:2}"
    [[ ! -s log ]] || fail "$(head -30 log)"
    expect 0 '' chips run grind.yaml --out reference --fresh "${@:2}" --device reference
    same_results reference simulated
}

grind 256
grind 100 --set 'rules={chips: 7, dice: [[1, 1, 3], [1, 2, 4]], one_die: {when: sum, at_most: 5}, score: digits}'
grind 100 --kernel direct --set 'strategies=[fewest, random]' --set 'rules={chips: 33, dice: 3d6}'
