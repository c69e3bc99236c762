#!/usr/bin/env bash
# A driver whose calls block holds up neither the pace, another device, the checkpoint nor Ctrl-C.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

printf 'games: 1e15\nstrategies: [fewest]\n' >endless.yaml
run=(chips run endless.yaml --device 0)

# The time that a read blocks is counted.
faulty block 0 expect 0 '' "${run[@]}" --set games=1e8 --out slow
holds slow/run.json '.devices[0] | .launches > 1 and .seconds >= 0.02 * .launches'

CHIPS_MEET=2 two_devices faulty none 0 expect 0 '' "${run[@]}" --set games=1e8 --device 0,1 --out met
holds met/run.json 'all(.devices[]; .games > 0 and (.dropped | not))'
same_results slow met

faulty hang 3 interrupt hung "${run[@]}"

# PoCL's simplest driver plays a kernel inside the call that queues it.
basic=cpu-minimal
[[ $(chips devices) == *pthread* ]] && basic=basic
POCL_DEVICES=$basic interrupt basic chips run endless.yaml --set 'rules={chips: 64, dice: 8d8}' --set strategies=random
holds basic/run.json '.devices[0] | .launches >= 3 and .seconds / .launches < 1'

if [[ $(ldd "$build/chips") == *libmpi* ]]; then
    # Rank 0's own device hangs, and the other rank still gets through the sweep's other points.
    sweep=("${run[@]}" --set games=1000 --set 'sweep={grid: {seed: {from: 1, to: 200}}}' --out served)
    mpirun -n 1 env CHIPS_FAULT=hang "LD_PRELOAD=$build/tests/libfaults.so" "${sweep[@]}" : -n 1 "${sweep[@]}" \
        >/dev/null 2>&1 &
    wait_until has_bytes 1000 served/checkpoint.bin
    kill $!
    wait $! || true
fi
