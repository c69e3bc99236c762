#!/usr/bin/env bash
# Tries the kernels on other drivers and on the GPU makers' offline compilers. It is too slow for CI; run it with
# `./quickstart drivers` after any change to a kernel. All that it fetches goes under BUILD_FOLDER/drivers, and the
# system's list of drivers stays as it is.
#
#   tests/devices/drivers.sh BUILD_FOLDER [CHECK]...
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

longest_build=30
all=(intel-cpu rusticl nvidia amd intel)
checks=("${@:2}")
((${#checks[@]})) || checks=("${all[@]}")
for check in "${checks[@]}"; do
    [[ " ${all[*]} " == *" $check "* ]] || fail "there is no check '$check'; there are: ${all[*]}"
done
fetched=$build/drivers root=$build/drivers/root
mkdir -p "$root"

# unpack PACKAGE: unpacks it under $root, with whatever it needs that the system lacks.
unpack() (
    [[ ! -e $fetched/$1.done ]] || exit 0
    echo "Fetching $1"
    mkdir -p "debs-$1" && cd "debs-$1" || exit
    mapfile -t missing < <(apt-get -s install --no-install-recommends "$1" | awk '/^Inst/ { print $2 }')
    apt-get -qq download "$1" "${missing[@]}" 2>errors || { cat errors; exit 1; }
    for deb in *.deb; do
        dpkg -x "$deb" "$root" || exit
    done
    touch "$fetched/$1.done"
)

fetch_intel_runtime() {
    [[ ! -e $fetched/intel-runtime.done ]] || return 0
    echo "Fetching Intel's CPU runtime"
    python3 -m venv "$fetched/intel-runtime" &&
        "$fetched/intel-runtime/bin/pip" install -q --disable-pip-version-check intel-opencl-rt intel-cmplr-lib-rt &&
        touch "$fetched/intel-runtime.done"
}

# on_driver LIBRARY: equality.yaml gives the reference engine's bytes there, from a cold start and then a warm one.
on_driver() {
    local start config
    mkdir vendors
    echo "$1" >vendors/only.icd
    expect 0 '' chips run "$configs/equality.yaml" --device reference --out reference
    export OCL_ICD_VENDORS=$PWD/vendors/ XDG_CACHE_HOME=$PWD/cache
    if ! chips devices | grep -v built-in | grep ^0; then
        echo "The driver lists no device here."
        exit 77
    fi
    for start in cold warm; do
        expect 0 '' timeout $((20 * longest_build)) chips run "$configs/equality.yaml" --device 0 --out $start
        same_results reference $start
        jq -r --arg start $start '"From a \($start) start: the same bytes in \(.seconds * 10 | round / 10) s." +
            " The slowest build took \(.devices[0].slowest_build_seconds * 10 | round / 10) s."' $start/run.json
        holds $start/run.json ".devices[0].slowest_build_seconds | . > 0 and . <= $longest_build"
    done
    echo '{compare: fewest, strategies: [fewest, most, random]}' >compare.yaml
    for config in "$configs"/{tournament,match}.yaml compare.yaml; do
        expect 0 '' chips run "$config" --set games=2001 --out other-reference --device reference
        expect 0 '' chips run "$config" --set games=2001 --device 0 --out other
        same_results other-reference other
        rm -r other other-reference
    done
    echo "Tournaments, matches and comparisons give the same bytes too."
}

run_check() {
    local libraries
    libraries=$root/usr/lib/$(cc -print-multiarch)
    case $1 in
    intel-cpu)
        fetch_intel_runtime || exit 77
        on_driver "$fetched/intel-runtime/lib/libintelocl.so"
        CHIPS_TEST_DEVICE=0 expect 0 '' "$build/tests/test_engines" 'cpu_*'
        ;;
    rusticl)
        unpack mesa-opencl-icd || exit 77
        # Rusticl lists only the devices that it is asked for.
        export LD_LIBRARY_PATH=$libraries RUSTICL_ENABLE=llvmpipe
        on_driver "$libraries/libRusticlOpenCL.so.1"
        ;;
    *)
        # Without its package, offline.sh still looks for a compiler that the system has.
        [[ $1 != amd ]] || unpack rocm-device-libs || true
        [[ $1 != intel ]] || unpack intel-opencl-icd || true
        PATH=$PATH:$root/usr/bin LD_LIBRARY_PATH=$libraries exec "$source_dir/tests/devices/offline.sh" "$build" "$1" "$root"
        ;;
    esac
}

verdicts=()
for check in "${checks[@]}"; do
    printf '\n== %s\n' "$check"
    mkdir "$check"
    # In the background, since bash would ignore `set -e` in a subshell whose status is tested.
    (trap - EXIT && cd "$check" && run_check "$check") &
    verdict=passed
    wait $! || { (($? == 77)) && verdict=SKIPPED; } || verdict=FAILED
    verdicts+=("$check: $verdict")
done
printf '\n'
printf '%s\n' "${verdicts[@]}"
[[ ${verdicts[*]} != *FAILED* ]] || exit 1
