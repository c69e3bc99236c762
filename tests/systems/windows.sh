#!/usr/bin/env bash
# Unpacks the zip for Windows, runs it under Wine, and holds it against Linux's program.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

export WINEPREFIX=$build/windows/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
export POCL_CACHE_DIR=$build/pocl-cache OMP_WAIT_POLICY=passive
trap 'wineserver -k; rm -rf "$scratch"' EXIT
mkdir -p "$WINEPREFIX"
wineserver -p
wineboot --init >/dev/null 2>&1
cmake -E tar xf "$build"/windows/chips-*.zip
mv chips-*-windows-x64 'Program Files'
exe="$PWD/Program Files/bin/chips.exe"
x86_64-w64-mingw32-gcc-posix -Wall -Wextra -Werror "$source_dir/tests/support/wine_fc.c" -o fc.exe

windows() { wine "$exe" "$@"; }
linux() { chips "$@"; }
drive="Z:${PWD//\//\\}"

echo "The program is one file, and needs no OpenCL"
x86_64-w64-mingw32-objdump -p "$exe" | sed -n 's/.*DLL Name: //p' >imports
grep -Eiv '^(kernel32|msvcrt|advapi32|user32|userenv|ws2_32|iphlpapi|psapi|dbghelp|ole32|shell32)\.dll$' imports &&
    fail "it needs a library that is not Windows' own"
echo '{games: 1000, strategies: [fewest]}' >one.yaml
WINEDLLOVERRIDES=opencl=d expect 0 built-in windows devices
grep -q Portable out && fail "OpenCL was not switched off"
WINEDLLOVERRIDES=opencl=d expect 0 'on the built-in' windows run one.yaml
WINEDLLOVERRIDES=opencl=d expect 1 'graphics driver' windows run one.yaml --kernel gpu --fresh
grep -Eq 'pocl|apt|Debian' err && fail "a hint is Debian's"

echo "Every shipped config gives Linux's bytes"
for config in "$configs"/*.yaml; do
    small=(run "$config" --set games=5003 --quiet)
    case ${config##*/} in
    large-boards.yaml | tuned.yaml) small+=(--set 'sweep={zip: {rules.chips: [14, 30], rules.dice: [3d6, 5d6]}}') ;;&
    tuned.yaml) small+=(--set 'strategies.tuned.tune={games: 5003, rounds: 3}') ;;
    esac
    rm -rf want got
    linux "${small[@]}" --out want >want.out
    for options in '--device builtin' '--device 0 --kernel gpu'; do
        # shellcheck disable=SC2086 # The options are several words.
        windows "${small[@]}" $options --out got --fresh >got.out
        same_results want got
        cmp want.out got.out || fail "$config prints something else with $options"
    done
done
write_split_configs
echo '{games: 2000, precision: 0.5, strategies: [fewest, most], sweep: {grid: {seed: [1, 2, 3, 4]}}}' >seeds.yaml
echo '{rules: {chips: 21, dice: 4d6}, strategies: [optimal]}' >solved.yaml
for line in 'run own.yaml' 'run house.yaml' 'run rounds.yaml' 'run seeds.yaml' 'solve solved.yaml'; do
    for system in linux windows; do
        # shellcheck disable=SC2086 # The line is two words.
        CHIPS_ISA=sse2 $system $line --quiet --out "$system-${line#* }" >/dev/null
    done
    same_results {linux,windows}-"${line#* }"
done

echo "Folders, shards and policies go from either system to the other"
linux run sweep.yaml --out whole --quiet >/dev/null
for pair in 'linux windows' 'windows linux'; do
    read -r first second <<<"$pair"
    $first run sweep.yaml --set games=400001 --out "$first" --quiet >/dev/null
    $second run sweep.yaml --out "$first" --quiet >/dev/null
    same_results whole "$first"
    holds "$first/run.json" '.games_reused > 0'
    $first run sweep.yaml --shard 0/2 --out "$first-shards/a" --quiet
    $second run sweep.yaml --shard 1/2 --out "$first-shards/b" --quiet
    $second merge "$first-shards"/* --out "$first-merged" --quiet >/dev/null
    same_results whole "$first-merged"
    $first export --strategy optimal >"$first.json"
    expect 0 16.645721 "$second" solve --set "strategies=[{name: p, policy: $first.json}]" one.yaml
done

windows merge 'linux-shards\*' --out wildcard --quiet >/dev/null
same_results whole wildcard

echo "A kill and Ctrl-C lose nothing, and a folder has one process"
echo '{games: 1e12, strategies: [random]}' >long.yaml
interrupt stopped wine "$exe" run long.yaml
wine "$exe" run long.yaml --out killed >/dev/null 2>&1 &
wait_until has_bytes 1 killed/checkpoint.bin
expect 1 'in use by another chips process' windows run long.yaml --out killed
expect 0 . windows status killed
kill -KILL $!
wait $! 2>/dev/null || true
interrupt from-linux chips run long.yaml
# However fast this machine is, a fresh run of a few more games than any of these stored takes seconds.
stored() { chips status "$1" --json | jq '.folders[0].games_done'; }
games=$(for folder in stopped killed from-linux; do stored "$folder"; done | sort -g | tail -n 1)
linux run long.yaml --set "games=$((games + 200000000))" --out long --quiet >/dev/null
for folder in stopped killed from-linux; do
    windows run long.yaml --set "games=$((games + 200000000))" --out "$folder" --quiet >/dev/null
    same_results long "$folder"
    holds "$folder/run.json" '.games_reused > 0'
done
cp -r whole damaged
printf 'damage' | dd of=damaged/checkpoint.bin bs=1 seek=40 conv=notrunc status=none
expect 0 'is damaged' windows run sweep.yaml --out damaged
[[ -s damaged/checkpoint.damaged ]] || fail "the damaged checkpoint was not kept"
rm damaged/checkpoint.damaged
same_results whole damaged
expect 0 '' windows run sweep.yaml --out damaged
grep -q 'is damaged' err && fail "the checkpoint was not repaired"

echo "Paths, Notepad's files and names"
mkdir 'мои игры 骰子'
cp linux.json 'мои игры 骰子/größte.json'
text=$'games: 1000\r\nstrategies:\r\n  - {name: größte, policy: größte.json}\r\n'
printf '\xef\xbb\xbf%s' "$text" >'мои игры 骰子/utf 8.yaml'
printf '\xef\xbb\xbf%s' "$text" | iconv -f UTF-8 -t UTF-16LE >'мои игры 骰子/utf 16.yaml'
for name in 'utf 8' 'utf 16'; do
    expect 0 'chips report "Z:.*\\new é\\deep\\"' \
        windows run "$drive\\мои игры 骰子\\$name.yaml" --out "$drive\\new é\\deep\\"
    grep -q größte out || fail "the name was mangled"
    holds 'new é/deep/results.json' ".config.name == \"$name\""
done
expect 0 16.645721 windows solve one.yaml --set "strategies=[{name: p, policy: '$drive\\linux.json'}]"
for pair in 'a:b?/a_b_' 'con/_con' 'Aux.txt/_Aux.txt' 'end./end_'; do
    expect 0 '' windows run - <<<"{name: '${pair%/*}', games: 1000, strategies: [{name: aux, learn: {}}]}"
    [[ -s results/${pair#*/}/policies/_aux.json ]] || fail "'${pair%/*}' got no folder"
done

echo "The other commands"
expect 0 '' windows report windows
linux report linux >/dev/null 2>&1
for chart in linux/*.svg; do
    cmp "$chart" "windows/${chart#*/}" || fail "$chart differs"
done
for line in 'advise --open 1,2,5,9 --roll 8' 'explain --strategy fewest' 'show whole' 'show whole --verdicts' schema; do
    # shellcheck disable=SC2086 # The line is several words.
    cmp <(linux $line) <(windows $line) || fail "'chips $line' prints something else"
done
expect 0 'Everything passed' wine cmd /c call 'Program Files\check-node.cmd' 'my records' 1
grep -q 'kernel direct: the same bytes' out || fail "the GPU kernels were not checked"
holds 'my records/bench.json' '.devices[0].workloads.baseline.games_per_second > 0 and (.machine.os | test("Windows"))'
expect 0 'bench-' windows bench --show
echo >>'Program Files/share/chips/reference/equality.csv'
expect 1 'differ from the shipped' wine cmd /c call 'Program Files\check-node.cmd' 'my records' 1
