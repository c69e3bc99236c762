#!/usr/bin/env bash
# A file that the user has edited, or that the config reads, is never lost.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

echo '{games: 1e4, rules: {chips: 5}, strategies: [learn, {name: tuned, tune: {games: 320, rounds: 1}}]}' >c.yaml
run=(chips run c.yaml --out f)
no_copies() { [[ ! $(find f -name '*.new*' -o -name '*.old*' -o -name '*.edited*') ]] || fail "a needless copy: $(find f)"; }

# Files that nobody has touched are replaced without a word.
expect 0 '' "${run[@]}" --set games=10
expect 0 '' chips report f
expect 0 '' "${run[@]}"
no_copies
cp -r f/policies written

# An edited policy stays where it is, and the run's own goes beside it.
sed -i '/"open": \[1, *2, *3, *4, *5\]/s/"5": \[\[5\]\]/"5": [[1, 4]]/' f/policies/learn.json
echo '# mine' >>f/policies/tuned.yaml
cp -r f/policies edited
cmp -s edited/learn.json written/learn.json && fail "the edit changed nothing"
for option in --device=auto --fresh '--set=strategies=[learn, {name: mine, policy: f/policies/learn.json}]'; do
    expect 0 'learn.json .* is left as it is; .* learn.new.json' "${run[@]}" "$option"
    cmp f/policies/learn.json edited/learn.json
    cmp f/policies/tuned.yaml edited/tuned.yaml
    cmp f/policies/learn.new.json written/learn.json
    holds f/results.json '.points[0].policies == ["policies/learn.new.json"]'
done
echo >>f/policies/learn.new.json
expect 0 'learn.new2.json' "${run[@]}"

# So does a file that the config reads, under any spelling of its path, even if it is not edited.
rm -r f
expect 0 '' "${run[@]}"
reads=(--set 'strategies=[learn, {name: mine, policy: ./f/../f/policies/learn.json}]')
expect 0 '' "${run[@]}" "${reads[@]}"
no_copies
expect 0 'is read by the config' "${run[@]}" "${reads[@]}" --set games=10 --fresh
cmp f/policies/learn.json written/learn.json
expect 0 '' "${run[@]}"
expect 0 '' "${run[@]}" --set strategies=@f/policies/tuned.yaml --fresh
cmp f/policies/tuned.yaml written/tuned.yaml

# Other programs read results and reports by name, so an edited one makes way under another name.
rm -r f
expect 0 '' "${run[@]}"
expect 0 '' chips report f
for name in summary.csv results.json learning.csv report.html strategies.svg; do
    echo "my note" >>f/$name
done
expect 0 'summary.csv was changed .* kept as summary.edited.csv' "${run[@]}" --set strategies=fewest
for name in summary.edited.csv results.edited.json learning.edited.csv report.edited.html strategies.edited.svg; do
    grep -q 'my note' f/$name
done
grep -q 'my note' f/summary.csv && fail "the new summary was not written"
echo "another" >>f/summary.csv
expect 0 'summary.edited2.csv' "${run[@]}" --fresh

# Wherever the list of files is cut short, the run recovers, and an edit is still kept.
rm -r f
expect 0 '' "${run[@]}"
cp f/.chips-files whole
for ((size = 0; size < $(stat -c %s whole); size += 23)); do
    head -c $size whole >f/.chips-files
    expect 0 'played none' "${run[@]}"
    no_copies
done
head -n 3 whole >f/.chips-files
cp edited/learn.json f/policies
expect 0 'kept as learn.old.json' "${run[@]}"
cmp f/policies/learn.old.json edited/learn.json

# An earlier release kept no digests. There, a result that is newer than the list has been edited.
rm -r f
cp -r "$source_dir/tests/stored/release-8301ccf/one-die" f
touch -d '1 minute ago' f/* f/.chips-files
echo "my note" >>f/summary.csv
expect 0 '' "${run[@]}"
[[ $(echo f/*.edited.*) == f/summary.edited.csv && $(echo f/policies/*.old.*) == f/policies/tuned.old.yaml ]]
