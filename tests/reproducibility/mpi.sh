#!/usr/bin/env bash
# MPI ranks give the bytes of one device, and a run that loses a rank resumes.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

export POCL_MAX_PTHREAD_COUNT=1
write_split_configs

# Unless it is given one, each rank makes a kernel cache of its own. The GPU kernel compiles soonest.
expect 0 '' env -u POCL_CACHE_DIR "XDG_CACHE_HOME=$scratch/cache" mpirun -n 2 chips run large.yaml --kernel gpu --out cold
caches=(cache/chips/pocl-*-[01])
((${#caches[@]} == 2)) || fail "the ranks' caches are: ${caches[*]}"

for name in sweep duel house own rounds large; do
    expect 0 '' chips run $name.yaml --out $name-one
    expect 0 '' mpirun -n 3 chips run $name.yaml --out $name-three
    same_results $name-one $name-three
done
same_results large-one cold

printf 'games: 1e8\nstrategies: [fewest]\n' >long.yaml
mocked=(env "LD_PRELOAD=$build/tests/libfaults.so")
expect 0 '' mpirun -n 3 "${mocked[@]}" CHIPS_MEET=3 chips run long.yaml --device 0 --out met
holds met/run.json '[.devices[].rank] == [0, 1, 2] and all(.devices[]; .games > 0 and (.dropped | not))'
rm meeting
expect 0 'rank 1 .*dropped' mpirun -n 1 "${mocked[@]}" CHIPS_MEET=2 chips run long.yaml --device 0 --out faulty : \
    -n 1 "${mocked[@]}" CHIPS_MEET=2 CHIPS_FAULT=launch CHIPS_FAULT_AFTER=2 chips run long.yaml --device 0
same_results met faulty

expect 0 '' mpirun -n 2 env -u OMPI_COMM_WORLD_SIZE chips run large.yaml --out by-rank
holds by-rank/run.json '[.devices[].rank] == [0, 1]'
# Ranks that share a machine's cores divide them.
expect 0 '' env -u OMP_NUM_THREADS mpirun -n 2 --bind-to none chips run long.yaml --device builtin --out shared
holds shared/run.json ".devices[0].compute_units <= ([$(nproc) / 2, 1] | max)"
expect 2 'no-such.yaml' mpirun -n 2 chips run no-such.yaml

long=(chips run sweep.yaml --set games=4e7 --set strategies.loop.learn.games=1e7)
expect 0 '' "${long[@]}" --out whole
mpirun -n 3 "${long[@]}" --out cut >/dev/null 2>&1 &
wait_until test -s cut/checkpoint.bin
pkill -KILL --newest --parent $!
wait $! && fail "mpirun did not notice the lost rank"
[[ ! -e cut/summary.csv ]]
wait_until flock --nonblock cut/.chips-files true
expect 0 'Reused' mpirun -n 2 "${long[@]}" --out cut
same_results whole cut
holds cut/run.json '.games_played + .games_reused == 6 * 4e7 + 6 * 1e7'
