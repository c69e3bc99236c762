#!/usr/bin/env bash
# Compiles every source file and the CPU kernel for Apple Silicon, with Zig. Nothing is linked or run.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

[[ -x $build/zig/bin/python ]] || python3 -m venv "$build/zig"
"$build/zig/bin/pip" install --quiet --disable-pip-version-check 'ziglang~=0.14.1'
zig=$(echo "$build"/zig/lib/*/site-packages/ziglang/zig)
export ZIG_GLOBAL_CACHE_DIR=$scratch/cache ZIG_LOCAL_CACHE_DIR=$scratch/cache

# The libraries' headers are the same for every system. Apple's folder for OpenCL has another name.
headers=$build/windows/libraries/prefix/include
mkdir include
ln -s /usr/include/CL include/OpenCL
ln -s "$(clang -print-resource-dir)/include/omp.h" include/
compile=("$zig" cc -target aarch64-macos -O2 -c)

cmake -D "KERNEL_DIR=$source_dir/kernels" -D "RANDOM123_DIR=$headers/Random123" -D OUTPUT_DIR=. \
    -P "$source_dir/cmake/embed_kernels.cmake"
"$zig" clang -target aarch64-macos -O2 -c -x cl -cl-std=CL1.2 -cl-no-stdinc -w -D__OPENCL_VERSION__=120 -DCPU=1 \
    -include "$source_dir/kernels/cpu/builtins.h" cpu.cl -o kernel.o
for baseline in "$source_dir"/bench/*.c; do
    "${compile[@]}" -o /dev/null -Xclang -fopenmp -Wall -Werror -isystem include "$baseline"
done
find "$source_dir/host" -name '*.c' -print0 |
    grep -zEv '/(os_windows|environment_linux|drivers|cluster_mpi)\.c$' |
    xargs -0 -n 1 -P "$(nproc)" "${compile[@]}" -o /dev/null -std=c11 -Xclang -fopenmp -D_GNU_SOURCE -DR123_USE_SSE=0 \
        -DBUILTIN_COMPILER='"Zig"' -Wall -Wextra -Wconversion -Wshadow -Werror \
        -I "$source_dir/host" -I "$source_dir/kernels" -isystem include -isystem "$headers"
echo "Everything compiles for macOS"
