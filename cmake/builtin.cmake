# The built-in device: kernels/cpu/main.cl, compiled by Clang once for each instruction set of the target.
# Sets `builtin_objects`, and `builtin_compiler` to Clang's version or to nothing if there is none.
option(CHIPS_BUILTIN "Build the built-in CPU device if Clang is installed" ON)
find_program(CHIPS_CLANG NAMES clang clang-22 clang-19 clang-18 clang-17 clang-16 clang-15 clang-14 clang-13)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    set(isas sse2 avx2 avx512)
    set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt -mtune=generic)
    set(avx512_flags -mavx512bw -mavx512dq -mavx512vl -mbmi -mbmi2 -mpopcnt -mtune=icelake-server
        -mprefer-vector-width=512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
    set(isas neon)
endif()

set(builtin_objects "")
set(builtin_compiler "")
if(CHIPS_BUILTIN AND CHIPS_CLANG AND isas)
    execute_process(COMMAND "${CHIPS_CLANG}" -dumpversion OUTPUT_VARIABLE version OUTPUT_STRIP_TRAILING_WHITESPACE)
    if(version VERSION_GREATER_EQUAL 13)
        set(builtin_compiler "Clang ${version}")
    endif()
endif()
if(NOT builtin_compiler)
    if(CHIPS_BUILTIN)
        message(WARNING "The built-in CPU device is left out: it needs Clang 13 or later, and x86-64 or 64-bit Arm. "
                "Without a GPU, chips will need an OpenCL driver such as PoCL.")
    endif()
    return()
endif()

execute_process(COMMAND "${CMAKE_C_COMPILER}" -dumpmachine OUTPUT_VARIABLE target OUTPUT_STRIP_TRAILING_WHITESPACE)
foreach(isa IN LISTS isas)
    set(object "${generated}/cpu-${isa}${CMAKE_C_OUTPUT_EXTENSION}")
    add_custom_command(
        OUTPUT "${object}"
        COMMAND "${CHIPS_CLANG}" "--target=${target}" -x cl -cl-std=CL1.2 -cl-no-stdinc -O2 -w
                $<$<NOT:$<PLATFORM_ID:Windows>>:-fPIC> ${${isa}_flags} -D__OPENCL_VERSION__=120 -DCPU=1
                -Dplay=play_${isa} -Dknown_answers=known_answers_${isa} -Dphilox_probe=philox_probe_${isa}
                -include "${PROJECT_SOURCE_DIR}/kernels/cpu/builtins.h" -c "${generated}/cpu.cl" -o "${object}"
        DEPENDS "${generated}/kernels.c" COMMAND_EXPAND_LISTS
        VERBATIM)
    list(APPEND builtin_objects "${object}")
endforeach()
