#!/usr/bin/env bash
# Every example config, and every chips command in the README and the docs, at a small size.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

for config in "$configs"/*.yaml; do
    small=(--set games=3000)
    [[ $config != */tuned.yaml ]] || small+=(--set 'strategies.tuned.tune={games: 64, rounds: 1}')
    expect 0 '' chips run "$config" "${small[@]}"
done
holds results/pick15/results.json '.points[] | select(.first == "learn" and .second == "three-step") | .exact_first_win_rate >= 0.9'

expect 0 '' chips run "$configs/loop.yaml" --set games=1 --set strategies.loop.learn.games=2.5e7 \
    --set 'sweep={grid: {seed: [1, 2, 3]}}' --out loop
holds loop/results.json '[.points[].learning[-1].gap_to_optimal | numbers] | length == 3 and sort[1] < 0.0005'

mkdir -p reader/small reader/build
cd reader
cp -r "$configs" .
mkdir results
cp -r "$source_dir/results/reference" results
cat >small/chips <<END
#!/usr/bin/env bash
[[ \$2 != */tuned.yaml ]] || set -- "\$@" --set 'strategies.tuned.tune={games: 64, rounds: 1}'
case \$1 in
run | replay | explain | export) exec "$build/chips" "\$@" --set games=3000 ;;
bench) [[ \$2 == --show ]] && exec "$build/chips" "\$@"
    exec "$build/chips" "\$@" --duration 1 ;;
*) exec "$build/chips" "\$@" ;;
esac
END
chmod +x small/chips
cp small/chips build/chips
export PATH=$PWD/small:$PATH

commands=0
for page in "$source_dir/README.md" "$source_dir"/docs/*.md; do
    # shellcheck disable=SC2016 # The backticks are Markdown.
    while IFS= read -r command; do
        [[ $command == mpirun* && $(ldd "$build/chips") != *libmpi* ]] && continue
        expect 0 '' bash -c "$command" </dev/null
        commands=$((commands + 1))
    done < <(sed -n '/^```sh$/,/^```$/p' "$page" | grep -E '^(build/chips|chips|mpirun|for) ')
done
((commands >= 20)) || fail "only $commands commands were found in the docs"
