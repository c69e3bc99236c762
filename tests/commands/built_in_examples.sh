#!/usr/bin/env bash
# The configs of configs/ are built into the program, and work in any folder.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

expect 0 '' chips examples --json
mv out list.json
holds list.json 'all(.question | endswith("?"))'
for config in "$configs"/*.yaml; do
    name=$(basename "$config" .yaml)
    holds list.json "any(.name == \"$name\")"
    chips examples "$name" | cmp - "$config"
    # As JSON, which is how Python gets it, an example describes the same run.
    chips examples "$name" --json >copy.json
    chips run copy.json --dry-run >points
    expect 0 'point' chips run --example "$name" --dry-run
    cmp out points
done
chips examples equality --json >copy.json
expect 0 '' chips run copy.json --out copied
expect 0 '' chips run --example equality
same_results copied results/equality
expect 0 '^billion +How do' chips examples

expect 0 'Results are in results/billion' chips run --example billion --set games=1000
expect 0 '' chips run "$configs/billion.yaml" --set games=1000 --out from-file
same_results results/billion from-file
expect 0 11.188298 chips solve --example PUB
expect 0 'chance to clear' chips advise --example pub --open 1-5 --roll 5

expect 2 "did you mean '?billion" chips run --example bilion
expect 2 'not both' chips run mine.yaml --example pub
for path in configs/billion.yaml billion; do
    expect 2 "give '--example billion'" chips run "$path"
done
expect 2 'No such file' chips run other.yaml
grep -q example err && fail "an example was offered for a name that none has"
expect 2 'has no option' chips devices --example pub
