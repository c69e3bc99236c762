#!/usr/bin/env bash
# What the releases stored opens, resumes, tops up and merges, with the same counts and checksums.
# tests/stored/format-1 is the output of commit 56a4d6e, tests/stored/format-2 that of 5077df9, and each tests/stored/release-* that of the
# commit in its name. Never regenerate them.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

stored=$source_dir/tests/stored/format-1
cp -r "$stored"/. .
mkdir empty

# Results now also name the settings that are at their defaults.
added_settings='5s/, "(max_flip|back_row|payout|allow|until|out_at)": "none"|, "flip": "sum"|, "rotate": false//g
    5s/, "one_die": "never"(, "|\}, "(match|strategies))/\1/; 5s/(, "most_players": [0-9]), "rounds": 1/\1/
    s/, ?"one_die": ?"(always|low)"//g'

# A match now has its length in rolls too.
rolls_of_matches='/^\{"seat_1"/s/,"exact_mean_rolls":[^,]*//'

# same_json NEW OLD: but for the fields that have been added since, every byte is the same. The config
# now names a policy by its file, and not by its hash, so that it can be run again.
same_json() {
    sed -E "$added_settings" "$1" | sed -E 's/,"([a-z0-9_]*interval|exact_mean_rolls|exact_seat_[a-z_]*)":(\[[^]]*\]|[^,]*)//g
        5s/"policy": "policy.json"/"policy": ["a71d1223d980bb085cbad6024c6c25d1"]/' | cmp - "$2"
}

# as_stored NEW OLD
as_stored() {
    same_json "$1/results.json" "$2/results.json"
    diff -r -x '*.json' -x 'checkpoint.*' -x .chips-files -x 'shard*' "$1" "$2"
    [[ ! -d $2/policies ]] || diff -r "$1/policies" "$2/policies"
}

# is_finished FOLDER: it has the results of cut.yaml.
is_finished() {
    cmp "$1/summary.csv" cut-finished.csv
    same_json "$1/results.json" cut-finished.json
}

for pair in config:folder duel:duel duel-learn:duel-learn; do
    config=${pair%:*}.yaml folder=${pair#*:}
    OCL_ICD_VENDORS=$PWD/empty/ expect 0 'played none' chips run "$config" --out "$folder"
    cmp "$folder/summary.csv" "$stored/$folder/summary.csv"
    same_json "$folder/results.json" "$stored/$folder/results.json"
    expect 0 '' chips run "$config" --device reference --out "new-$folder"
    same_results "new-$folder" "$folder"
done
as_stored folder "$stored/folder"
expect 0 'report.html' chips report duel

played=$(jq .games_played cut/run.json)
expect 0 'Reused' chips run cut.yaml --out cut
is_finished cut
holds cut/run.json ".games_reused == $played and .games_played == 69000006 - $played and (.earlier | length) == 1"
expect 0 'Played 2,999,997 games' chips run cut.yaml --out cut --set games=4e6
cmp cut/summary.csv cut-4e6.csv

OCL_ICD_VENDORS=$PWD/empty/ expect 0 '' chips merge shard-2 shard-0 shard-1 --out merged
is_finished merged
expect 0 'Reused' chips run cut.yaml --shard 1/3 --out shard-1-begun
expect 0 '' chips merge shard-0 shard-1-begun shard-2 --out mixed
is_finished mixed

# The solver gives the release's bits on any number of threads.
for threads in 1 3; do
    OMP_NUM_THREADS=$threads expect 0 '' chips solve solved.yaml --set=strategies.{fewest,random}.one_die=always --out solved-$threads
    same_json solved-$threads/results.json solved.json
done

# Enough games for product automata, and for picks that the low half of a choice decides.
expect 0 '' chips run long.yaml --out long
cmp long/summary.csv long.csv

expect 0 '^bench.json ' chips bench --duration 1 --compare bench.json

stored=$source_dir/tests/stored/format-2
cp -r "$stored" second
cd second
for name in compared match; do
    expect 0 'finished' chips status --json $name $name-[01]
    holds out '.finished'
    OCL_ICD_VENDORS=$scratch/empty/ expect 0 'played none' chips run $name.yaml --out $name
    OCL_ICD_VENDORS=$scratch/empty/ expect 0 '' chips merge $name-[01] --out merged-$name
    expect 0 '' chips run $name.yaml --shard 1/2 --out new-$name-1
    expect 0 '' chips merge $name-0 new-$name-1 --out mixed-$name
    for folder in $name merged-$name mixed-$name; do
        as_stored "$folder" "$stored/$name"
    done
    expect 0 'report.html' chips report $name
done
expect 0 'Played 1,999,998 games' chips run match.yaml --out match --set games=4e6
cmp match/summary.csv match-4e6.csv
expect 0 'Reused' chips run compared.yaml --out compared --set precision=0.03
cmp compared/differences.csv compared-finer.csv

# Some of these matches are cut off at 200 rounds, which a config must now ask for. A stored shard need not.
stored=$source_dir/tests/stored/release-2351535
cp -r "$stored" ../third
cd ../third
expect 0 'share of seat 1' chips show folder
expect 0 'report.html' chips report folder
expect 0 'played none' chips run rounds.yaml --set match.rounds=200 --out folder
expect 0 '' chips run rounds.yaml --set match.rounds=200 --shard 1/2 --out shard-1
expect 0 '' chips merge shard-0 shard-1 --out merged
for folder in folder merged; do
    sed -E "$added_settings; $rolls_of_matches" $folder/results.json | cmp - "$stored/folder/results.json"
    cmp $folder/summary.csv "$stored/folder/summary.csv"
done

# These rely on the defaults of their release, `one_die: always` and `shut_wins: true`.
stored=$source_dir/tests/stored/release-8301ccf
cp -r "$stored" ../fourth
cd ../fourth
expect 0 '^fewest +20,001 +8\.8331 ' chips show one-die
expect 0 'report.html' chips report one-die
grep -qF '"prefer":["fewest"],"ties":"high","one_die":"always"' one-die/report.html || fail "a row's command lost its meaning"
expect 0 'report.html' chips report rounds
grep -q 'wins at once' rounds/report.html

# as_played FOLDER NAME
as_played() {
    sed -E "$added_settings; $rolls_of_matches; 5d" "$1/results.json" | cmp - <(sed 5d "$stored/$2/results.json")
    holds "$1/results.json" '.config | .match.shut_wins or .strategies[0].one_die == "always"'
    diff -r -x '*.json' -x '*.yaml' -x 'checkpoint.*' -x .chips-files "$1" "$stored/$2"
}
for name in one-die rounds; do
    expect 0 '' chips status --json $name $name-[01]
    holds out '.finished'
    OCL_ICD_VENDORS=$scratch/empty/ expect 0 '' chips merge $name-[01] --out merged-$name
    as_played merged-$name $name
    expect 0 '' chips status --json merged-$name
    holds out '.finished'
    expect 0 '' chips run $name.yaml --shard 1/2 --out changed-$name
    expect 2 "different runs.* 'one_die: always' and 'shut_wins: true'" chips merge $name-0 changed-$name --out bad
done
cmp merged-one-die/policies/loop.json "$stored/one-die/policies/loop.json"
grep -q 'one_die: always' merged-one-die/policies/tuned.yaml

# With the changelog's upgrade step, stored games are reused, and a run that was begun can be finished.
upgrade=(--set match.shut_wins=true)
for name in rounds one-die; do
    expect 0 'played none' chips run $name.yaml "${upgrade[@]}" --out $name
    expect 0 '' chips run $name.yaml "${upgrade[@]}" --shard 1/2 --out new-$name
    expect 0 '' chips merge $name-0 new-$name --out mixed-$name
    as_played $name $name
    as_played mixed-$name $name
    upgrade=(--set=strategies.{fewest,loop,tuned}.one_die=always)
done
expect 0 'played none' chips run same-die.yaml --out same-die
cmp same-die/summary.csv "$stored/same-die/summary.csv"
