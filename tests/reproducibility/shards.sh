#!/usr/bin/env bash
# How work is split into shards, and what `chips status` says of them.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

# part SHARD CONFIG [OPTION]...: the numbers of its points.
part() {
    chips run "${@:2}" --dry-run --shard "$1" | awk '/^[0-9]+  / {printf "%s ", $1}'
}

# These are the cuts of release 0.3.0, whose shards do not store them.
printf 'games: 1e6\nrules: {dice: 3d6}\nstrategies: [optimal]\nsweep: {grid: {rules.chips: {from: 8, to: 17}}}\n' >boards.yaml
[[ "$(part 0/4 boards.yaml)| $(part 1/4 boards.yaml)| $(part 2/4 boards.yaml)| $(part 3/4 boards.yaml)" == '9 | 6 7 8 | 0 1 2 3 4 5 | ' ]]
[[ $(part 3/4 boards.yaml --split games) == '7 8 9 ' ]]
printf 'games: 1e8\nstrategies: [learn]\nsweep: {grid: {seed: [1, 2, 3]}}\n' >learners.yaml
expect 0 '^Shard 0/2: 2 sweep points, 200,000,000 games in all, after 200,000,000 training games\.$' \
    chips run learners.yaml --dry-run --shard 0/2
expect 0 'of which another shard repeats 100,000,000\.$' chips run learners.yaml --dry-run --shard 0/2 --split games

printf 'games: 1e7\nstrategies: [{name: mine, prefer: [most]}, random]\n' >small.yaml
run=(chips run small.yaml --kernel cpu)
expect 0 '' "${run[@]}" --shard 0/3
faulty launch 2 expect 1 '' "${run[@]}" --shard 2/3 --device 0
expect 0 'Missing shards: 1/3' chips status results/small
grep -q 'shard-2-of-3 lacks .* games of sweep point 1 (random)' out
chips status results/small/* --json >status.json
holds status.json '.finished == false and .missing_shards == ["1/3"] and [.folders[].finished] == [true, false]
    and (.folders[1] | .games - .games_done == .missing[0].games)'
expect 0 '' "${run[@]}" --shard 2/3
expect 0 '' "${run[@]}" --shard 1/3 --split games --out other
expect 2 'different ways' chips merge results/small/shard-* other --out bad
expect 0 '' "${run[@]}" --shard 1/3
chips status results/small --json >status.json
holds status.json '.finished and ([.folders[].games_done] | add) == 2e7'

for shard in 0 2; do
    cp -r results/small copy-$shard
    sed -i 's/mine/mind/' copy-$shard/shard-$shard-of-3/shard.json
    expect 1 "shard-$shard-of-3/shard.json.* damaged" chips merge copy-$shard/shard-* --out bad
done
# A shard.json of format 1 has no checksum, so the config that a merge reads is hashed again.
cp -r "$source_dir"/tests/stored/format-1 old
cp -r old/shard-0 damaged
sed -i 's/loop/lool/' damaged/shard.json
expect 1 'damaged/shard.json.* damaged' chips merge damaged old/shard-[12] --out bad
# Such a shard keeps its split, and the merge says how to give it to the others.
chips run old/cut.yaml --shard 0/3 --dry-run --split games | grep '^Shard' >by-games
chips run old/cut.yaml --shard 0/3 --dry-run --out old/shard-0 | grep '^Shard' | cmp - by-games
expect 0 '' chips run old/cut.yaml --shard 1/3 --out by-cost
expect 2 'run by-cost again with --split games' chips merge old/shard-[02] by-cost --out bad

expect 0 '' chips merge results/small/shard-*
expect 0 'finished +2 of 2 +20,000,000 of 20,000,000' chips status results/small
cp -r results/small tidied
rm -r tidied/shard-1-of-3
chips status tidied --json >status.json
holds status.json '.finished and .missing_shards == []'
expect 0 '' "${run[@]}" --set games=2e7 --shard 0/3
chips status results/small --json >status.json
holds status.json '.finished == false and [.folders[].shard] == [null, "0/3", "1/3", "2/3"]'
faulty launch 2 expect 1 '' "${run[@]}" --set games=1e9 --device 0
expect 0 'unfinished +0 of 2' chips status results/small
expect 0 'cut +unfinished' chips status old/cut
expect 2 'holds no run' chips status nowhere

# Where a precision stopped follows from the counts alone. Wherever a checkpoint is cut short, `status` and
# `merge` both see it.
cat >precise.yaml <<'END'
games: 1e9
precision: 0.1
strategies: [fewest, most, {learn: {games: 1000}}]
sweep: {grid: {compare: [none, fewest]}}
END
for shard in 0 1; do
    expect 0 '' chips run precise.yaml --device reference --shard $shard/2 --split games --out precise/$shard
    rm precise/$shard/checkpoint.notes
done
chips status precise --json >status.json
holds status.json '.finished and all(.folders[]; .points > 1 and .games == .games_done)'
for shard in 0 1; do
    cp precise/$shard/checkpoint.bin whole
    for percent in 0 40 80 99; do
        head -c $(($(stat -c %s whole) * percent / 100)) whole >precise/$shard/checkpoint.bin
        expect 0 "precise/$shard lacks at most" chips status precise
        expect 1 "precise/$shard lacks some of its games" chips merge precise/* --out joined
        [[ ! -e joined ]] || fail "a refused merge wrote a folder"
    done
    cp whole precise/$shard/checkpoint.bin
done
expect 0 '' chips merge precise/* --out joined

# A merge goes by the games that the checkpoints hold, and not by where this build would cut. To stand for a
# build with other estimates, shards that were split by games are relabelled as split by cost.
# reseal FOLDER FILTER: changes a shard.json with jq, and gives it the right checksum.
reseal() {
    jq "$2 | del(.checksum)" "$1/shard.json" >unsealed.json
    local seal
    seal=$(jq -cSj . unsealed.json | xxhsum -H2 | cut -c 1-16)
    jq --arg seal "$seal" '.checksum = $seal' unsealed.json >"$1/shard.json"
}
expect 0 '' "${run[@]}" --out unsplit
for shard in 0 1 2; do
    expect 0 '' "${run[@]}" --shard $shard/3 --split games --out moved/$shard
    reseal moved/$shard '.split = "cost"'
    cp -r moved/$shard format-2-$shard
    reseal format-2-$shard '.format = 2 | del(.split, .ranges, .config, .source.defaults)'
done
for shards in 'moved/*' 'format-2-*'; do
    # shellcheck disable=SC2086 # The pattern stands for the folders.
    expect 0 'played none' chips merge $shards --out moved-merged
    same_results unsplit moved-merged
    rm -r moved-merged
done
# `status` and a rerun go by the ranges that the shard has stored.
expect 0 '' chips status moved --json
holds out '.finished and [.folders[].games] == [6666666, 6666667, 6666667]'
expect 0 'played none' "${run[@]}" --shard 1/3 --out moved/1
expect 0 '' "${run[@]}" --shard 1/3 --out cut-elsewhere
expect 1 'do not fit together' chips merge moved/[02] cut-elsewhere --out bad
