#!/usr/bin/env bash
# However a run is interrupted, the same command ends in the bytes of an uninterrupted one.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

cat >long.yaml <<'END'
games: 1e7
strategies: [fewest, {name: loop, learn: {games: 5e6, rounds: 3}}, random, {tune: {games: 1e5, rounds: 2}}]
rules: {chips: 8}
sweep: {grid: {seed: {from: 1, to: 20}}}
END
expect 0 '' chips run long.yaml --out whole

# Each attempt is stopped once it has stored a little more, so it is certain to be cut short.
RANDOM=1
size=0
for signal in KILL TERM KILL INT KILL KILL INT KILL; do
    chips run long.yaml --out cut >out 2>err &
    wait_until has_bytes $((size + 1 + RANDOM % 3000)) cut/checkpoint.bin
    kill -$signal $!
    status=0
    wait $! 2>/dev/null || status=$?
    ((status == 128 + $(kill -l $signal))) || fail "status $status after SIG$signal: $(cat err)"
    size=$(stat -c %s cut/checkpoint.bin)
done
expect 0 'Reused' chips run long.yaml --out cut
same_results whole cut

# Progress inside one point, and inside one round of training, survives a kill.
for strategy in fewest learn tune; do
    endless=(chips run long.yaml --set games=1e15 --set seed=1 --set "strategies=$strategy" --out "$strategy")
    [[ $strategy != tune ]] || endless+=(--set strategies.tune.tune.games=1e15)
    "${endless[@]}" 2>/dev/null &
    wait_until test -s $strategy/checkpoint.bin
    expect 1 'in use by another' "${endless[@]}" --fresh
    kill -KILL $!
    wait $! 2>/dev/null || true

    size=$(stat -c %s $strategy/checkpoint.bin)
    "${endless[@]}" 2>err &
    while [[ $(stat -c %s $strategy/checkpoint.bin) == "$size" ]]; do sleep 0.05; done
    kill -INT $!
    status=0
    wait $! || status=$?
    ((status == 130)) || fail "status $status after Ctrl-C"
    holds $strategy/run.json '.complete == false and .games_reused > 0 and .games_played > 0'
done

# A limit on file sizes fails writes as a full disk does.
small=(chips run long.yaml --device reference --set games=3000 --set strategies.loop.learn.games=3000)
expect 0 '' "${small[@]}" --out roomy
for kilobytes in 4 20 60 110; do
    (ulimit -f $kilobytes && expect 1 'make room' "${small[@]}" --out full)
    [[ ! -e full/summary.csv ]]
done
expect 0 'Reused' "${small[@]}" --out full
same_results roomy full
