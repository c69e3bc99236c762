#!/usr/bin/env bash
# The program keeps to what a machine allows, and names what has run out.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

# limited OPTION LIMIT STATUS PATTERN COMMAND...: as `expect`, under a ulimit.
limited() {
    expect "$3" "$4" bash -c "ulimit $1 $2 && exec \"\$@\"" - "${@:5}"
}

# watch FIELD COMMAND...: prints each value of a field of /proc that one of the command's threads had.
watch() {
    "${@:2}" >/dev/null &
    while kill -0 $! 2>/dev/null; do
        cat /proc/$!/task/*/status 2>/dev/null | awk -v field="$1:" '$1 == field { print $2 }' || true
    done | sort -un
    wait $!
}

echo "Threads"
echo '{rules: {chips: 16, dice: 3d6}, strategies: [{name: w, weights: {1: 1}}], sweep: {grid: {strategies.w.weights.2: {from: 1, to: 60}}}}' >sweep.yaml
most=$(OMP_NUM_THREADS=32 watch Threads chips solve sweep.yaml --quiet | tail -n 1)
((most > 32 && most < 6 * 32)) || fail "32 cores got $most threads"
given=$(awk '$1 == "Cpus_allowed_list:" { print $2 }' /proc/self/status)
for pinning in OMP_PROC_BIND=true OMP_PLACES=cores GOMP_CPU_AFFINITY=0; do
    rm -rf results
    seen=$(
        export "${pinning?}"
        watch Cpus_allowed_list chips solve sweep.yaml --quiet
    )
    [[ $seen == "$given" ]] || fail "under $pinning, threads could use the cores $seen, and not $given"
done
# No limit on processes binds root, so the stacks are what runs out here.
OMP_NUM_THREADS=200 limited -v 300000 1 'out of (threads|memory)|Thread creation failed' chips solve sweep.yaml --fresh
CHIPS_FAULT=thread LD_PRELOAD=$build/tests/libfaults.so expect 1 'out of threads.*ulimit -u' chips solve sweep.yaml

echo "Syncs"
echo '{games: 100, strategies: [learn], sweep: {grid: {seed: {from: 1, to: 100}}}}' >learners.yaml
counted() { CHIPS_SYNC_LOG=syncs LD_PRELOAD=$build/tests/libfaults.so expect 0 '' chips run learners.yaml --device builtin --fresh; }
counted
(($(wc -l <syncs) < 20)) || fail "100 learners took $(wc -l <syncs) syncs"
grep -q all syncs || fail "the later policies were never synced"
: >syncs
CHIPS_SCRATCH=1 counted
[[ ! -s syncs ]] || fail "a scratch folder was synced"

echo "Messages"
expect 1 'standard output: No space left' bash -c 'chips run learners.yaml --json >/dev/full'
expect 1 'standard output: No space left' bash -c 'chips export --strategy random >/dev/full'
limited -n 12 0 'report.html' chips report results/learners
chips export --strategy optimal --set 'rules={chips: 16, dice: 4d6}' >large.json 2>/dev/null
saved=(--set 'rules={chips: 16, dice: 4d6}' --set 'strategies=[{name: p, policy: large.json}]' --set games=10)
OMP_NUM_THREADS=1 limited -v 400000 1 'out of memory' chips run "${saved[@]}" --shard 0/2

echo "Advice needs only the open chips"
chips advise --open 1,2,3,5,8,9,11,12 --roll 12 --set 'rules={chips: 12, dice: 3d6}' --json >small.json
limited -v 1000000 0 '' chips advise --open 1,2,3,5,8,9,11,12 --roll 12 --set 'rules={chips: 40, dice: 3d6}' --json
cmp out small.json
expect 2 'limit of 28 chips.* 40 open' chips advise --set 'rules={chips: 40}'

# estimated COMMAND CHIPS DICE STRATEGY: the memory that a refusal asks for is near the real peak.
estimated() {
    local job=(chips "$1" --set "rules={chips: $2, dice: $3}" --set games=1e5 --set "strategies=[$4]" --fresh) needed
    limited -v 150000 2 'needs [0-9.]+ GB' "${job[@]}"
    needed=$(grep -Eo 'needs [0-9.]+' err | cut -d' ' -f2)
    OMP_NUM_THREADS=2 expect 0 '' /usr/bin/time -f %M -o peak "${job[@]}"
    awk -v needed="$needed" '{ peak = $1 * 1024 / 1e9; exit !(peak < needed * 1.2 + 0.05 && peak > needed / 2) }' peak ||
        fail "$4 on $2 chips was to need $needed GB, and took $(<peak) kB"
}

echo "Estimates of memory"
estimated solve 24 4d6 optimal
estimated solve 23 4d6 '{name: f, prefer: survive}'
estimated run 23 4d6 optimal
estimated run 22 4d6 learn
estimated run 21 4d6 '{learn: {rounds: 2}}'
estimated run 21 3d6 '{learn: {rounds: 2, backup: next}}'
estimated run 21 4d6 '{builtin: optimal, ties: random}'
OMP_NUM_THREADS=2 limited -v 4000000 0 '' chips run --set 'rules={chips: 24, dice: 4d6}' --set games=1e4 --set strategies=learn
