#!/usr/bin/env bash
# The Debian package and the bundle work from anywhere, for a user who is not root and has no home to write to.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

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
for needed in libyaml libjansson libxxhash libutf8proc libgomp libopencl; do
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
# With no home, a driver's kernel cache is made among the temporary files.
expect 0 '^fewest ' as_user "$usr/bin/chips" run "$usr/share/chips/configs/billion.yaml" --set games=1000 \
    --set strategies=fewest --out cold --kernel gpu
cache=$(echo "$scratch"/tmp/chips-*/pocl)
[[ $(find "$cache" -name play.so) ]] || fail "no kernel was cached"
# The other tests' kernels are added to it, since compiling them again would take most of this test's time.
if [[ -d ${POCL_CACHE_DIR:-} ]]; then
    # Other tests are at work there, so files may vanish. Whatever is missed is compiled.
    cp -rn "$POCL_CACHE_DIR"/??/ "$cache" 2>/dev/null || true
    chown -R --reference="$cache" "$cache"
fi

expect 0 'on the built-in device' as_user "$usr/bin/chips" run "$usr/share/chips/configs/billion.yaml" --set games=1e6
expect 0 '' as_user "$usr/bin/chips" report results/billion

expect 0 '' cmake --build "$build" --target bundle
cp -r "$build/chips-bundle" "../moved bundle"
(($(du -sm "../moved bundle" | cut -f1) < 20))
ldd "../moved bundle/bin/chips" >libraries
for library in libgomp libjansson libutf8proc libxxhash libyaml; do
    grep -q "moved bundle/.*$library" libraries || fail "the bundle lacks $library"
    [[ $(echo "../moved bundle/share/doc/$library"*/copyright) != *'*'* ]] || fail "the bundle lacks $library's licence"
done
grep -q libmpi libraries && fail "the bundle needs MPI"
expect 0 'Everything passed' as_user "../moved bundle/check-node" records 1e6 1
holds records/bench.json '.devices[0].workloads.baseline.kernel == "generic"'
cmp records/billion/summary.csv results/billion/summary.csv
