#!/usr/bin/env bash
# The Debian package and the bundle work from anywhere, for a user who is not root and has no home to write to.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/lib.sh"

as_user() {
    local switch=()
    ((EUID == 0)) && switch=(setpriv --reuid=65534 --regid=65534 --clear-groups)
    "${switch[@]}" env -i PATH=/usr/bin:/bin "HOME=$scratch/home" "TMPDIR=$scratch/tmp" "$@"
}
chmod 755 .
mkdir -m 555 home
mkdir -m 777 tmp work

expect 0 '' cpack --config "$build/CPackConfig.cmake" -B package
dpkg-deb --field package/*.deb Depends >depends
for needed in opencl-icd libyaml libjansson libxxhash libopencl; do
    grep -q $needed depends || fail "the package does not depend on $needed"
done
dpkg-deb --extract package/*.deb root
usr=$scratch/root/usr
grep -q 'D. E. Shaw Research' "$usr/share/doc/chips/copyright"
grep -qF '\-\-work\-group' "$usr"/share/man/man1/chips.1*
# shellcheck disable=SC2016 # The inner shell expands it.
expect 0 '^--shard$' env "PATH=$usr/bin:$PATH" bash -c \
    'source "$0"; COMP_WORDS=(chips run --sh) COMP_CWORD=2; _chips; echo "${COMPREPLY[@]}"' \
    "$usr/share/bash-completion/completions/chips"

cd work
expect 0 '^optimal ' as_user "$usr/bin/chips" run "$usr/share/chips/configs/billion.yaml" --set games=1e6
expect 0 '' as_user "$usr/bin/chips" report results/billion

expect 0 '' cmake --build "$build" --target bundle
cp -r "$build/chips-bundle" "../moved bundle"
(($(du -sm "../moved bundle" | cut -f1) < 20))
ldd "../moved bundle/bin/chips" >libraries
grep -q 'moved bundle/.*libjansson' libraries
grep -q libmpi libraries && fail "the bundle needs MPI"
expect 0 'Everything passed' as_user "../moved bundle/check-node" records 1e6 1
holds records/bench.json '.devices[0].workloads.baseline.kernel == "generic"'
cmp records/billion/summary.csv results/billion/summary.csv
