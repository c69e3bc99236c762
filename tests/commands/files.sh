#!/usr/bin/env bash
# Who owns a file in a result folder: ours are known anywhere, and no other is ever touched.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

echo '{games: 100, rules: {chips: 5}, strategies: [most, {name: loop, learn: {rounds: 1}}]}' >c.yaml
run=(chips run c.yaml --device reference)
state() { find "$1" -printf '%p %y\n' -type f -exec cksum {} \; | sort; }

# refused FILE COMMAND...: with someone's FILE in the folder f, the command changes nothing.
refused() {
    mkdir -p "$(dirname "f/$1")"
    echo mine >"f/$1"
    state f >before
    expect 2 "f/$1 is in the way" "${@:2}"
    state f | diff before -
    rm "f/$1"
}
for name in {summary.csv,results.json,run.json,checkpoint.bin,policies/loop.json}{,.part} \
    {learning,differences,replicates}.csv; do
    refused "$name" "${run[@]}" --out f --fresh
done
refused policies/tune.yaml "${run[@]}" --out f --set strategies=tune
refused summary.csv chips solve c.yaml --out f
refused shard.json "${run[@]}" --out f --shard 0/1
expect 0 '' "${run[@]}" --out shard --shard 0/1
refused results.json chips merge shard --out f

# Nor is stored work lost to --fresh, or a name that was once ours taken back.
expect 0 '' "${run[@]}" --out f
refused summary.csv.part "${run[@]}" --out f --fresh
expect 0 '' "${run[@]}" --out f --set strategies=most
refused learning.csv "${run[@]}" --out f --fresh
for name in report.html report.html.part first-roll.svg; do
    refused $name chips report f
done

# New results remove our report, and no other file.
expect 0 '' chips report f
cp f/first-roll.svg f/mine.svg
cp f/policies/loop.json f/policies/mine.json
expect 0 '' "${run[@]}" --out f
[[ $(echo f/*.svg) == f/mine.svg && ! -e f/report.html ]]
echo mine >f/report.html
expect 0 '' "${run[@]}" --out f --fresh --set strategies=most
[[ $(echo f/policies/*) == f/policies/mine.json && -e f/mine.svg && $(<f/report.html) == mine ]]

# Copies have no list, so their policies may be edited, and stay. A killed run leaves drafts.
expect 0 '' "${run[@]}" --out a
expect 0 '' chips report a
mkdir b old lone
cp -r a/* b
cp -r "$source_dir"/tests/stored/format-1/folder/* old
for copy in b old; do
    : >$copy/summary.csv.part
    echo '{name: loop, weights: {}, x-chips-strategy: 1}' >$copy/policies/loop.yaml
    expect 0 'Played 100 games' "${run[@]}" --out $copy --fresh --set strategies=most
    [[ $(cd $copy && echo *) == 'checkpoint.bin checkpoint.notes policies results.json run.json summary.csv' ]]
done
cp a/summary.csv lone
expect 2 'in the way' "${run[@]}" --out lone
ln -sf ../a/results.json lone/results.json
rm lone/summary.csv
expect 2 'in the way' "${run[@]}" --out lone

for damage in first second; do
    echo $damage >>a/checkpoint.bin
    expect 0 damaged "${run[@]}" --out a
done
grep -q first a/checkpoint.damaged
grep -q second a/checkpoint.damaged.2

# What is printed to a closed stream lands in no file.
"${run[@]}" --out closed <&- >&- 2>&- && fail "the table was not printed, yet the run succeeded"
grep -rq 'Played\|exact mean' closed && fail "output went into a file"
cmp closed/summary.csv a/summary.csv

# Not even root can make a folder in /sys.
expect 1 'cannot make the folder /sys/chips: (Read-only|Permission|Operation not)' "${run[@]}" --out /sys/chips
mkdir none
OCL_ICD_VENDORS=$PWD/none/ POCL_CACHE_DIR=$PWD/c.yaml/cache expect 1 'POCL_CACHE_DIR=.*c.yaml/cache' chips run c.yaml --kernel gpu
