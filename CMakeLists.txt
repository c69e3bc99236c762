cmake_minimum_required(VERSION 3.18)
project(chips VERSION 0.4.0 LANGUAGES C
        DESCRIPTION "GPU batch experiment runner for Chips (Shut the Box) and Pick 15")

option(CHIPS_MPI "Use MPI if it is installed" ON)
option(CHIPS_TESTS "Build the tests if cmocka is installed" ON)
option(CHIPS_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(CHIPS_FUZZ "Also build the config fuzzer; needs clang" OFF)
option(CHIPS_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Homebrew keeps libomp off the compiler's paths, and has no Random123, which `./quickstart build` clones.
if(APPLE)
    execute_process(COMMAND brew --prefix libomp OUTPUT_VARIABLE libomp OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    list(APPEND CMAKE_PREFIX_PATH ${libomp} "${PROJECT_SOURCE_DIR}/build/random123")
endif()
find_package(Threads REQUIRED)
if(WIN32)
    include(cmake/windows.cmake)
else()
    find_package(OpenCL)
    find_package(OpenMP COMPONENTS C)
    find_package(PkgConfig)
endif()
if(PKG_CONFIG_FOUND)
    pkg_check_modules(LIBRARIES IMPORTED_TARGET yaml-0.1 jansson>=2.13 libxxhash>=0.8 libutf8proc
                      libuv>=1.43)
    pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
endif()
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h)
if(NOT (OpenCL_FOUND AND OpenMP_C_FOUND AND LIBRARIES_FOUND AND RANDOM123_INCLUDE_DIR))
    message(FATAL_ERROR "A library that chips needs is missing. On Debian or Ubuntu, install them all with\n"
            "  sudo apt-get install build-essential clang pkg-config ocl-icd-opencl-dev librandom123-dev"
            " libyaml-dev libjansson-dev libxxhash-dev libutf8proc-dev libuv1-dev\n"
            "On macOS, run ./quickstart build once, which installs them with Homebrew. "
            "Elsewhere, install pkg-config, OpenMP, the OpenCL headers and loader, Random123, libyaml, Jansson, "
            "xxHash, libutf8proc and libuv.")
endif()
if(CHIPS_MPI)
    find_package(MPI COMPONENTS C)
endif()

add_library(chips_settings INTERFACE)
target_include_directories(chips_settings INTERFACE host kernels)
target_include_directories(chips_settings SYSTEM INTERFACE "${RANDOM123_INCLUDE_DIR}")
# Philox uses no intrinsics, and their headers would take most of the compiler's time.
target_compile_definitions(chips_settings INTERFACE _GNU_SOURCE R123_USE_SSE=0)
# A fused multiply-add rounds differently, and results must have the same bytes on every machine.
target_compile_options(chips_settings INTERFACE -ffp-contract=off -Wall -Wextra -Wconversion -Wshadow
                       $<$<BOOL:${CHIPS_WERROR}>:-Werror>)
# The assertions are cheap, so release builds keep them.
target_compile_options(chips_settings INTERFACE -UNDEBUG)
target_link_libraries(chips_settings INTERFACE PkgConfig::LIBRARIES Threads::Threads m)

if(CHIPS_SANITIZE OR CHIPS_FUZZ)
    set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_options(chips_settings INTERFACE ${sanitizers} -O1 -g1
                           $<$<BOOL:${CHIPS_FUZZ}>:-fsanitize=fuzzer-no-link>)
    target_link_options(chips_settings INTERFACE ${sanitizers})
endif()

set(generated "${PROJECT_BINARY_DIR}/generated")
file(GLOB_RECURSE kernel_files CONFIGURE_DEPENDS kernels/* configs/*.yaml page/*.js page/*.css)
add_custom_command(
    OUTPUT "${generated}/kernels.c"
    COMMAND "${CMAKE_COMMAND}" -D "KERNEL_DIR=${PROJECT_SOURCE_DIR}/kernels"
            -D "RANDOM123_DIR=${RANDOM123_INCLUDE_DIR}/Random123" -D "OUTPUT_DIR=${generated}"
            -P "${PROJECT_SOURCE_DIR}/cmake/embed_kernels.cmake"
    DEPENDS ${kernel_files} cmake/embed_kernels.cmake
    VERBATIM)
include(cmake/builtin.cmake)
add_custom_target(chips_version
    COMMAND "${CMAKE_COMMAND}" -D "VERSION=${PROJECT_VERSION}" -D "SOURCE_DIR=${PROJECT_SOURCE_DIR}"
            -D "OUTPUT=${generated}/version.c" -P "${PROJECT_SOURCE_DIR}/cmake/version.cmake"
    BYPRODUCTS "${generated}/version.c"
    VERBATIM)
add_library(chips_generated OBJECT "${generated}/kernels.c" "${generated}/version.c")
add_dependencies(chips_generated chips_version)

file(GLOB cli_sources CONFIGURE_DEPENDS host/cli/*.c host/cli/commands/*.c)
file(GLOB_RECURSE sim_sources CONFIGURE_DEPENDS host/base/*.c host/model/*.c host/engine/sim/*.c host/study/learn/*.c)
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS host/*.c)
list(REMOVE_ITEM core_sources ${cli_sources} ${sim_sources})
list(FILTER core_sources EXCLUDE REGEX "/cluster_(mpi|none)\\.c$")

if(WIN32)
    list(FILTER sim_sources EXCLUDE REGEX "/os_posix\\.c$")
else()
    list(FILTER sim_sources EXCLUDE REGEX "/os_windows\\.c$")
endif()
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    list(FILTER core_sources EXCLUDE REGEX "/environment_other\\.c$")
else()
    list(FILTER core_sources EXCLUDE REGEX "/(environment_linux|drivers)\\.c$")
endif()

# All that decides a result builds and is tested without OpenCL.
add_library(chips_sim STATIC ${sim_sources})
target_link_libraries(chips_sim PUBLIC chips_settings OpenMP::OpenMP_C)
add_library(chips_core STATIC ${core_sources} $<TARGET_OBJECTS:chips_generated> ${builtin_objects})
add_dependencies(chips_core chips_generated)
if(builtin_compiler)
    set_source_files_properties(host/engine/builtin/backend.c PROPERTIES COMPILE_DEFINITIONS "BUILTIN_COMPILER=\"${builtin_compiler}\"")
endif()
target_link_libraries(chips_core PUBLIC chips_sim OpenCL::OpenCL)
add_library(chips_cli OBJECT ${cli_sources})
target_link_libraries(chips_cli PUBLIC chips_core)

# chips-solo never has MPI. The bundle is made of it.
add_executable(chips-solo EXCLUDE_FROM_ALL host/engine/schedule/cluster_none.c)
target_link_libraries(chips-solo PRIVATE chips_cli)
if(CHIPS_MPI AND MPI_C_FOUND)
    add_executable(chips host/engine/schedule/cluster_mpi.c)
    target_link_libraries(chips PRIVATE chips_cli MPI::MPI_C)
else()
    add_executable(chips host/engine/schedule/cluster_none.c ${windows_resources})
    target_link_libraries(chips PRIVATE chips_cli)
endif()

# The baseline is built as its own header says. Packages carry a copy that runs on any processor.
include(CheckCCompilerFlag)
if(NOT CMAKE_CROSSCOMPILING)
    check_c_compiler_flag(-march=native HAS_MARCH_NATIVE)
endif()
foreach(baseline chips-baseline chips-baseline-generic)
    add_executable(${baseline} bench/baseline.c)
    target_compile_options(${baseline} PRIVATE -O3)
    target_link_libraries(${baseline} PRIVATE OpenMP::OpenMP_C)
endforeach()
target_compile_options(chips-baseline PRIVATE $<$<BOOL:${HAS_MARCH_NATIVE}>:-march=native>)
add_dependencies(chips chips-baseline)
if(NOT WIN32)
    add_executable(solver-baseline bench/solver-baseline.c)
    target_compile_options(solver-baseline PRIVATE -O3 $<$<BOOL:${HAS_MARCH_NATIVE}>:-march=native>)
    target_link_libraries(solver-baseline PRIVATE m)
endif()

include(cmake/packaging.cmake)

if(CHIPS_TESTS AND CMOCKA_FOUND)
    enable_testing()
    add_subdirectory(tests)
endif()
