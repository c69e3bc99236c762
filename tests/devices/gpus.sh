#!/usr/bin/env bash
# A run works at the first try on each kind of GPU that mock_driver.h describes.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

mkdir vendors
cp /etc/OpenCL/vendors/*pocl*.icd vendors
echo "$build/tests/mock-driver/libnvidia-opencl.so.1" >vendors/mock.icd
export OCL_ICD_VENDORS=$PWD/vendors/ XDG_CACHE_HOME=$scratch/cache CHIPS_MOCK_LOG=$PWD/log
printf 'games: 3e6\nstrategies: [fewest, most]\n' >small.yaml
run=(chips run small.yaml --fresh)
CHIPS_MOCK_GPUS='' expect 0 '' "${run[@]}" --out good

# on KINDS STATUS PATTERN COMMAND...: as `expect`, with a GPU of each kind.
on() {
    local kinds
    IFS=, read -ra kinds <<<"$1"
    : >log
    CHIPS_MOCK_KINDS=$1 CHIPS_MOCK_GPUS=$(printf -- '--%.0s' "${kinds[@]}") expect "${@:2}"
}

# plays KINDS PATTERN [OPTION]...: the run gives the right bytes there.
plays() {
    on "$1" 0 "$2" "${run[@]}" --out played "${@:3}"
    same_results good played
}

# never CONDITION: no call of the kernel in the log meets the awk condition, and there are some.
never() {
    grep -q ^play log || fail "the GPU played nothing"
    awk "\$1 == \"play\" { size = \$3; groups = \$4; quads = \$5; bytes = \$6; if ($1) exit 1 }" log ||
        fail "a call has $1"
}

plays old 'left out.* OpenCL C 1.1.*ROCm.*Rusticl'
[[ ! -s log ]] || fail "a kernel was built for OpenCL 1.1"
on old 1 'left out.*ROCm' "${run[@]}" --device gpu
on old 1 'left out.*ROCm' "${run[@]}" --device 0
on old,plain 0 'device 0 .* left out' chips devices --json
holds out 'map(.usable) == [false, true, true, true]'

plays broken,broken 'libnvidia-nvvm.*goes on with the CPU'
holds played/run.json '[.devices[] | .share] == [0, 0, 1] and .devices[2].platform == "built-in"'
on broken 1 'libnvidia-nvvm' "${run[@]}" --device gpu

# The second GPU is still compiling when the run ends.
plays plain,slow ''
grep -q 'build slow' log || plays slow,plain ''
grep -q 'build slow' log || fail "the slow GPU was never asked"

# The mock's GPUs all have one name, so they share the binary that the first of them kept.
rm -r cache
plays plain ''
grep -q 'build plain source' log
plays slow ''
grep -q 'build slow binary' log
for damage in 'truncate -s -5' 'truncate -s 0' 'sed -i s/play/ploy/'; do
    $damage cache/chips/programs-1/*
    plays plain ''
    grep -q 'build plain source' log || fail "a damaged binary was used after: $damage"
done

# A binary is kept only once it has passed its checks, and one that fails them later is built again.
rm -r cache
on wrong 3 "differ from the reference engine's" "${run[@]}" --device gpu
plays plain '' --device gpu
! grep -q 'build plain binary' log || fail "a binary that failed its checks was kept"
rm -r cache
plays garbling '' --device gpu
plays plain '' --device gpu
[[ $(grep ^build log | paste -sd ' ') == 'build plain binary build plain source' ]] || fail "$(cat log)"
plays plain '' --device gpu
! grep -q 'build plain source' log || fail "the mended binary was not kept"

# Training's kernel and the two that score are built side by side, before any is used.
rm -r cache
on patient 0 '' chips run "$configs/billion.yaml" --set games=1e5 --device gpu
(($(grep -c ^build log) == 3)) || fail "$(grep ^build log)"

plays wide ''
never 'quads > 1 && groups * size < 132 * 2048'
# Two automata of 23 KB would fit in one work-group, but leave room for no second group.
on wide 0 '' "${run[@]}" --set 'strategies=[fewest, highmax, most, lowmax]' --set games=1000
never 'bytes > 23000'

plays narrow ''
plays narrow '' --work-group 1024
never 'size > 256'

# The benchmark goes on past a GPU that fails, and times each workload at one work-group size.
on broken,narrow 1 'libnvidia-nvvm' chips bench --duration 1 --json
holds out '[.devices[].device.index] == [1]'
grep -q '^play narrow 128' log || fail "the tuner tried no second size"
tac log | awk -v rounds="$(jq '.devices[0].rounds | length' out)" \
    '$1 == "play" && seen[$6, $7]++ < rounds { if (size[$6, $7] && size[$6, $7] != $3) exit 1; size[$6, $7] = $3 }' ||
    fail "a timed workload changed its work-group size"

# With no baseline beside it, and no GPU that works, it measures the CPU.
cp "$build/chips" alone
on broken 1 'no ratio to the baseline: cannot run .*chips-baseline' ./alone bench --duration 1 --out bench.json
holds bench.json '.devices[0] | .device.type == "cpu" and .score > 0 and (.workloads | has("baseline") | not)'
expect 0 'score' chips bench --show bench.json

rm -r cache
CHIPS_MOCK_KINDS=slow CHIPS_MOCK_GPUS=-- "${run[@]}" 2>progress &
wait_until grep -q '0% *compiling' progress
kill $!
wait $! || true

if [[ $(ldd "$build/chips") == *libmpi* ]]; then
    on plain,slow 0 '' mpirun -n 2 "${run[@]}" --out ranks
    same_results good ranks
fi

# What a GPU cannot hold or finish goes to the CPU, and the rest stays.
echo '{games: 1e4, strategies: [optimal], rules: {dice: 4d6}, sweep: {grid: {rules.chips: [10, 21]}}}' >large.yaml
echo '{games: 3, strategies: [random], rules: {chips: 64, dice: 8d8}, match: {players: 6, rounds: 200}}' >long.yaml
for case in 'large small 10,000 largest buffer' 'long plain 3 watchdog'; do
    read -r name kind games reason <<<"$case"
    expect 0 '' chips run "$name.yaml" --device builtin --out "$name"
    on "$kind" 0 "CPU played $games of those games.*$reason" chips run "$name.yaml" --out "$name-gpu"
    same_results "$name" "$name-gpu"
    holds "$name-gpu/run.json" ".devices[0].games_moved_to_cpu == ${games/,/}"
    on "$kind" 1 "$reason.*--device builtin" chips run "$name.yaml" --device gpu --fresh
done
# Tables that fit one at a time take turns.
echo '{games: 100, strategies: [fewest], rules: {chips: 50, dice: 7d8}, sweep: {grid: {rules.chips: [50, 51, 52, 53]}}}' >many.yaml
on small 0 'on device [0-9]' chips run many.yaml --device gpu

CHIPS_MOCK_GPUS=--/-- CHIPS_MOCK_KINDS=layered,plain expect 0 '' "${run[@]}" --out layered
holds layered/run.json '[.devices[].platform] == ["Mock"]'
plays layered 'on device [0-9] .Mock GPU'
