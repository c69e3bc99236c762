#!/usr/bin/env bash
# Exact values are work too: they are stored, resumed and merged, and can be left out.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

# notes FOLDER: how many notes it has had written.
notes() {
    grep -ao $'CHP\x1e' "$1/checkpoint.notes" | wc -l
}

cat >seeds.yaml <<'END'
games: 100
rules: {chips: 8}
strategies: [optimal, random]
sweep: {grid: {seed: {from: 1, to: 20}}}
END
run=(chips run seeds.yaml --device reference)
expect 0 '' "${run[@]}" --out seeds
(($(notes seeds) == 3)) || fail "two strategies and the config made $(notes seeds) notes"

# A note that is read is not written again, so a folder that solves nothing keeps its notes' bytes.
learners=(--set 'strategies=[optimal, {learn: {rounds: 2}}]' --set 'sweep.grid.seed=[1, 2]')
expect 0 '' "${run[@]}" "${learners[@]}" --out learned
cp -a learned before
touch -d @0 learned/policies/*
expect 0 'Reused 800 games .* played none' "${run[@]}" "${learners[@]}" --out learned
same_results before learned
(($(notes learned) == $(notes before)))
[[ ! $(find learned/policies -type f -newermt @1) ]] || fail "a policy file was written again"
rm "$(find learned/policies -type f | head -1)"
expect 0 '' "${run[@]}" "${learners[@]}" --out learned
same_results before learned

# The shards' exact values are the ones that merge uses: it adds only the config to their notes.
for shard in 0 1; do
    expect 0 '' "${run[@]}" --shard $shard/2 --out parts/$shard
done
expect 0 '' chips merge parts/* --out merged
same_results seeds merged
(($(notes merged) == 3 && $(notes parts/0) + $(notes parts/1) >= 2))

printf 'xxxx' | dd of=seeds/checkpoint.notes bs=1 seek=600 conv=notrunc status=none
expect 0 'played none' "${run[@]}" --out seeds
same_results seeds merged

# A solver that is stopped again and again still comes to the same end.
printf 'rules: {chips: 18, dice: 4d8}\nstrategies: [optimal, random]\n' >slow.yaml
began=$(date +%s%N)
expect 0 '' chips solve slow.yaml --out whole
third=$((($(date +%s%N) - began) / 3000000 + 50))
stops=0
until timeout -s INT "$((third / 1000)).$(printf %03d $((third % 1000)))" chips solve slow.yaml --out cut >out 2>err; do
    (($? == 124 && ++stops < 40)) || fail "after $stops stops: $(cat err)"
done
((stops > 0)) || fail "the solver was never interrupted"
same_results whole cut
(($(stat -c %s cut/checkpoint.notes) < 100000)) || fail "scratch outlived the run"

expect 0 '' "${run[@]}" "${learners[@]}" --set exact=false --out inexact
holds inexact/results.json 'all(.points[]; .exact_mean == null and .z == null and .exact_chances == null
    and all(.learning[]?; .exact_mean == null))'
[[ $(jq '[.points[].checksum]' inexact/results.json) == "$(jq '[.points[].checksum]' before/results.json)" ]]
expect 0 'report.html' chips report inexact
expect 2 'nothing to solve' chips solve seeds.yaml --set strategies=learn --out none
[[ ! -e none ]]

# Points that share their games reuse nothing of an earlier run.
expect 0 'Played 100 games' "${run[@]}" --set seed=1 --set 'strategies=[most, {name: same, prefer: [most]}]' --out twins
grep -q Reused err && fail "a new folder claims to have reused games"

# Without a terminal, progress is a line now and then.
chips solve slow.yaml --set rules.chips=20 --set rules.dice=8d8 --out long 2>err &
wait_until grep -Eq '^\[[#.]+\] +[0-9]+% +solving: [0-9]+%$' err
kill $!
wait $! || true
