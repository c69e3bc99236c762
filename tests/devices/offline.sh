#!/usr/bin/env bash
# Compiles every variant of the GPU kernel with one vendor's offline compiler, and prints what each needs.
# Fails if a variant does not compile, or if it spills vector registers for NVIDIA or AMD. Exits with 77 if the
# compiler is missing. drivers.sh runs it, with the packages that it has unpacked under ROOT.
#
#   tests/devices/offline.sh BUILD_FOLDER nvidia|amd|intel [ROOT]
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

root=${3:-}
kernel=$build/generated/gpu.cl
clang_options=(-x cl -cl-std=CL1.2 -D__OPENCL_VERSION__=120 -w -O3 -S)

skip() {
    echo "It needs $1."
    exit 77
}

# Each compile_VENDOR takes a variant's options, and prints its registers, spilled bytes and occupancy.

# An SM has four schedulers. Each has 16,384 registers, given to warps of 32 threads in steps of 8 a thread.
compile_nvidia() {
    clang "${clang_options[@]}" -o kernel.ptx -target nvptx64--nvidiacl -march=sm_80 \
        -Xclang -finclude-default-header -Xclang -mlink-builtin-bitcode -Xclang "$library" "$@" "$kernel"
    ptxas -arch=sm_90 -v kernel.ptx -o kernel.cubin 2>usage
    grep -A2 'properties for play' usage | tr '\n' ' ' |
        sed -En 's/.* ([0-9]+) bytes stack frame.*Used ([0-9]+) registers.*/\2 \1/p' |
        awk '{ warps = 4 * int(64 / int(($1 + 7) / 8)); print $1, $2, (warps > 64 ? 64 : warps) " of 64 warps" }'
}

compile_amd() {
    "$clang" "${clang_options[@]}" -o kernel.s -target amdgcn-amd-amdhsa -mcpu=gfx90a \
        "--rocm-device-lib-path=$library" "$@" "$kernel"
    awk '/^play:/ { is_play = 1 }
        is_play && /^; NumVgprs:/ { registers = $3 }
        is_play && /^; ScratchSize:/ { scratch = $3 }
        is_play && /^; Occupancy:/ { print registers, scratch, $3 " of 8 waves"; exit }' kernel.s
}

# Sets $clang to the newest Clang that can compile a trivial kernel with the ROCm libraries. An old Clang cannot
# read them, and a much newer one needs files that they lack.
choose_amd_clang() {
    local kernel=trivial.cl
    echo 'kernel void play(global int *out) { *out = get_global_id(0); }' >"$kernel"
    for clang in $(find /usr/bin -regex '.*/clang-[0-9]+' | sort -rV); do
        compile_amd -O0 &>/dev/null && [[ -s kernel.s ]] && return
    done
    return 1
}

# Intel's compiler always takes 128 registers a thread, and narrows its SIMD width before it spills. Its
# figure is a hardware thread's scratch and private memory together.
compile_intel() {
    ocloc compile -q -file "$kernel" -device dg2 --format zebin -options "-cl-std=CL1.2 -w $*" \
        -output kernel -output_no_suffix >&2
    strings kernel | awk '/^  - name:/ { is_play = $3 == "play" && !width }
        is_play && /grf_count:/ { registers = $2 }
        is_play && /simd_size:/ { width = $2 }
        is_play && /usage: +[a-z_]+_space/ { is_scratch = 1 }
        is_scratch && / size:/ { scratch += last = $2; is_scratch = 0 }
        is_play && /is_simt_thread: +true/ { scratch += last * (width - 1) }
        END { if (width) print registers, scratch + 0, "SIMD" width }'
}

case $2 in
nvidia)
    library=$(find /usr/lib/clc /usr/share/clc -name 'nvptx64--nvidiacl.bc' 2>/dev/null | head -1) || true
    [[ $library && $(command -v clang) && $(command -v ptxas) ]] || skip "clang, libclc and CUDA's ptxas"
    ;;
amd)
    library=$(find "$root"/usr/lib /usr/lib -maxdepth 7 -path '*amdgcn/bitcode' 2>/dev/null | head -1) || true
    [[ $library ]] || skip rocm-device-libs
    choose_amd_clang || skip "a Clang that suits the version of rocm-device-libs"
    ;;
intel) command -v ocloc >/dev/null || skip "ocloc, from intel-opencl-icd" ;;
*) fail "unknown vendor: $2" ;;
esac

"$build/tests/list_variants" >variants
[[ -s variants ]] || fail "no variants are listed"
printf '%-52s %9s %13s  %s\n' variant registers 'spilled bytes' 'occupancy by registers'
while read -ra options; do
    name=$(grep -oE '[A-Z0-9_]+=1' <<<"${options[*]}" | sed s/=1// | paste -sd ' ') || name=plain
    "compile_$2" "${options[@]}" >figures </dev/null
    read -r registers spilled occupancy <figures || fail "the compiler gave no figures for $name"
    printf '%-52s %9d %13d  %s\n' "$name" "$registers" "$spilled" "$occupancy"
    [[ $2 == intel ]] || ((spilled == 0)) || spills+=" [$name]"
done <variants
[[ ! ${spills:-} ]] || fail "these variants spill:$spills"
