#!/usr/bin/env bash
# The same bytes from every engine, from two devices and from shards.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

for options in '--device reference' '--device builtin' '--device 0' '--kernel gpu --work-group 5' '--kernel direct --work-group 5'; do
    # shellcheck disable=SC2086 # The options are several words.
    expect 0 '' chips run "$configs/equality.yaml" $options --out "$options"
    same_results './--device reference' "./$options"
done

write_split_configs
for name in sweep duel house own rounds large; do
    expect 0 '' chips run $name.yaml --out $name-one
    two_devices expect 0 '' chips run $name.yaml --device 0,1 --out $name-two
    same_results $name-one $name-two
    for shard in 0 1 2; do
        expect 0 '' chips run $name.yaml --shard $shard/3 --out $name-$shard
    done
    expect 0 '' chips merge $name-2 $name-0 $name-1 --out $name-merged
    same_results $name-one $name-merged
done
for options in '--device reference' '--kernel gpu' '--kernel direct'; do
    # shellcheck disable=SC2086
    expect 0 '' chips run own.yaml $options --out own-other --fresh
    same_results own-one own-other
done
holds sweep-two/run.json '(.devices | length) == 2 and ([.devices[].share] | add) > 0.999'
holds sweep-merged/run.json '[.earlier[].shard] == ["0/3", "1/3", "2/3"]'

expect 2 'missing shard 1/3' chips merge sweep-0 sweep-2 --out bad
cp -r sweep-1 copy
expect 2 'repeated, as sweep-1 and as copy' chips merge sweep-0 sweep-1 sweep-2 copy --out bad
expect 2 'duel-1 and .* different runs' chips merge sweep-0 duel-1 sweep-2 --out bad
expect 2 'sweep-one is not a shard' chips merge sweep-0 sweep-one --out bad
faulty launch 2 expect 1 '' chips run sweep.yaml --shard 1/3 --out cut --device 0
expect 2 'cut .* is unfinished' chips merge sweep-0 cut sweep-2 --out bad
[[ ! -e bad ]]
truncate -s -1 copy/checkpoint.bin
expect 1 'copy lacks' chips merge sweep-0 copy sweep-2 --out bad

# More shards than games.
for shard in {0..6}; do
    expect 0 '' chips run large.yaml --set games=3 --shard "$shard/7" --device reference
done
expect 0 '' chips merge results/large/shard-*
expect 0 '' chips run large.yaml --set games=3 --device reference --out three
same_results three results/large

OMPI_COMM_WORLD_SIZE=2 expect 2 'without MPI' chips-solo run sweep.yaml
