#!/usr/bin/env bash
# A device that fails or miscounts is named and dropped, and no game is lost or counted twice.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

write_split_configs
run=(chips run sweep.yaml --device 0)
expect 0 '' "${run[@]}" --out good

faulty build 0 expect 1 'an_injected_fault' "${run[@]}" --out bad
faulty philox 0 expect 3 'device 0 .*known-answer' "${run[@]}" --out bad
faulty count 0 expect 3 "device 0 .*differ from the reference engine's" "${run[@]}" --out bad
faulty count 8 expect 3 'device 0 .*failed its check' "${run[@]}" --out bad
faulty launch 8 expect 1 'device 0 .*clEnqueueReadBuffer' "${run[@]}" --out bad
faulty crash 2 expect 1 'crashed while device 0 .* had the cpu kernel; try --kernel gpu' "${run[@]}" --out bad
[[ ! -e bad/summary.csv ]]
expect 0 'Reused' "${run[@]}" --out bad
same_results good bad

faulty bias 1 expect 3 'check.* exact solver expects' "${run[@]}" --out biased \
    --set strategies=fewest --set rules.chips=10 --set games=1e11
grep -q 'device 0' err

# With no exact answer, only the reference engine's periodic sample can see a fault that starts late.
faulty slip 4 expect 3 "device 0 .*differ from the reference engine's" timeout 60 chips run large.yaml --device 0 \
    --set games=1e13 --set exact=false
holds results/large/run.json '.games_played > 0'

for fault in launch count; do
    two_devices faulty $fault 4 expect 0 'device [01] .*dropped' "${run[@]}" --device 0,1 --out $fault
    same_results good $fault
    holds $fault/run.json 'any(.devices[]; .dropped) and .games_played == 6 * 1000003 + 6 * 700001'
done

faulty count 12 expect 3 'device 0' chips bench --device 0 --duration 1 --json
[[ ! -s out ]]
expect 0 '' chips bench --duration 1 --json
holds out '.devices[0] | .score > 0 and .device.driver and (.rounds | length) >= 3 and .workloads.fewest.times_baseline > 0'
holds out '.devices[0] | .workloads.baseline.threads == .threads'
mv out bench.json
expect 0 '^bench.json ' chips bench --duration 1 --compare bench.json "$source_dir/results/reference"
expect 2 'not a chips-bench file' chips bench --compare good/run.json
