# Tests with the label `host` also run in the sanitized build.
set(CHIPS_KERNEL_CACHE "${PROJECT_BINARY_DIR}/pocl-cache" CACHE PATH "Where the tests keep PoCL's kernels")
# Tests run side by side, so a thread that spins while it waits takes time from another.
set(environment "POCL_CACHE_DIR=${CHIPS_KERNEL_CACHE}" OMP_WAIT_POLICY=passive)
if(CHIPS_SANITIZE)
    set(suffix -sanitized) # So that one ctest can run the tests of both builds.
    # The OpenCL compiler keeps memory until exit, and its threads confuse the alternate signal stack.
    # The leak check misreads the thread-local storage of libraries loaded at run time, and can crash on it.
    list(APPEND environment "ASAN_OPTIONS=use_sigaltstack=0:verify_asan_link_order=0:intercept_tls_get_addr=0"
         "LSAN_OPTIONS=print_suppressions=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.supp")
endif()

add_library(test_support STATIC support/support.c)
target_include_directories(test_support PUBLIC support)
target_link_libraries(test_support PUBLIC chips_sim PkgConfig::CMOCKA)

function(add_c_test name library)
    add_executable(test_${name} unit/test_${name}.c)
    target_link_libraries(test_${name} PRIVATE ${library} test_support)
    add_test(NAME test_${name}${suffix} COMMAND test_${name})
    set_tests_properties(test_${name}${suffix} PROPERTIES ENVIRONMENT "${environment}" LABELS host TIMEOUT 400)
endfunction()
foreach(name base checks forms formulas games house_rules learners referee solver stream)
    add_c_test(${name} chips_sim)
endforeach()
foreach(name analysis config drivers engines launches reference_values results run schedule store)
    add_c_test(${name} chips_core)
    target_sources(test_${name} PRIVATE ../host/engine/schedule/cluster_none.c)
endforeach()

foreach(name faults whole_writes)
    add_library(${name} MODULE support/${name}.c)
    target_link_libraries(${name} PRIVATE chips_settings OpenCL::OpenCL ${CMAKE_DL_LIBS})
endforeach()

# In a folder of its own, so that only a test that asks for it finds it.
add_library(mock_driver MODULE support/mock_driver.c support/mock_context.c)
target_link_libraries(mock_driver PRIVATE chips_settings OpenCL::OpenCL)
set_target_properties(mock_driver PROPERTIES OUTPUT_NAME nvidia-opencl SUFFIX .so.1
                      LIBRARY_OUTPUT_DIRECTORY mock-driver)

# A driver as a cloud machine mounts it: libraries that go by bare names, off the loader's path.
foreach(name cuda nvidia-compiler nvidia-opencl)
    add_library(mounted_${name} SHARED support/mounted_driver.c)
    target_link_libraries(mounted_${name} PRIVATE ${CMAKE_DL_LIBS})
    set_target_properties(mounted_${name} PROPERTIES OUTPUT_NAME ${name} SOVERSION 1
                          LIBRARY_OUTPUT_DIRECTORY mounted-driver)
endforeach()
target_compile_definitions(test_drivers PRIVATE "MOUNTED_DRIVER=\"${CMAKE_CURRENT_BINARY_DIR}/mounted-driver\"")

add_executable(list_variants support/list_variants.c)
target_link_libraries(list_variants PRIVATE chips_sim)

function(add_script_test name)
    if(CHIPS_SANITIZE AND NOT "host" IN_LIST ARGN)
        return()
    endif()
    file(GLOB script "*/${name}.sh")
    add_test(NAME ${name}${suffix} COMMAND "${script}" "${PROJECT_BINARY_DIR}")
    set_tests_properties(${name}${suffix} PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77
                         TIMEOUT 400 LABELS "${ARGN}")
endfunction()
foreach(name advice builtin built_in_examples commands compare defaults devices edits faults figures files hints input output programs released report results shards slurm tables tournaments)
    add_script_test(${name} host)
endforeach()
foreach(name blocking cache clangs combinations examples gpus installed intervals isas large learners memory oclgrind python resources resume solving splits)
    add_script_test(${name})
endforeach()
if(NOT CHIPS_SANITIZE)
    add_test(NAME manual COMMAND python3 "${CMAKE_CURRENT_SOURCE_DIR}/commands/manual.py" "${PROJECT_BINARY_DIR}")
    set_tests_properties(manual PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 400)
endif()
if(CHIPS_MPI AND MPI_C_FOUND)
    add_script_test(mpi)
endif()

# The higher a test's cost, the sooner it starts. test_engines compiles most kernels for the others,
# so it goes first, beside tests that have no use for them. The slow tests follow.
if(NOT CHIPS_SANITIZE)
    set_tests_properties(test_engines PROPERTIES COST 400)
    set_tests_properties(clangs isas oclgrind python PROPERTIES COST 300)
    set_tests_properties(examples resume splits PROPERTIES COST 200)
    set_tests_properties(installed PROPERTIES COST 100)
else()
    set_tests_properties(faults-sanitized test_engines-sanitized PROPERTIES COST 100)
endif()

# Without the flag, it is still compiled, so that it is linted and cannot rot.
add_library(fuzz_target OBJECT unit/fuzz_config.c)
target_link_libraries(fuzz_target PUBLIC chips_core)
if(CHIPS_FUZZ)
    add_executable(fuzz_config $<TARGET_OBJECTS:fuzz_target>)
    target_link_libraries(fuzz_config PRIVATE chips_core -fsanitize=fuzzer)
endif()

# `./quickstart test` runs ctest in this folder, so that the linters and both builds share one queue.
file(CONFIGURE OUTPUT everything/CTestTestfile.cmake @ONLY CONTENT [[
include("@PROJECT_BINARY_DIR@/tests/CTestTestfile.cmake")
include("@PROJECT_BINARY_DIR@/sanitized/tests/CTestTestfile.cmake")
add_test(lint "@CMAKE_CURRENT_SOURCE_DIR@/lint.sh" "@PROJECT_BINARY_DIR@")
set_tests_properties(lint PROPERTIES COST 350)
]])
