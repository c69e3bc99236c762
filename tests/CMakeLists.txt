# Tests with the label `host` also run in the sanitized build.
set(environment "POCL_CACHE_DIR=${PROJECT_BINARY_DIR}/pocl-cache")
if(CHIPS_SANITIZE)
    # The OpenCL compiler keeps memory until exit, and its threads confuse the alternate signal stack.
    list(APPEND environment "ASAN_OPTIONS=use_sigaltstack=0:verify_asan_link_order=0"
         "LSAN_OPTIONS=print_suppressions=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp")
endif()

add_library(test_support STATIC support.c)
target_link_libraries(test_support PUBLIC chips_sim PkgConfig::CMOCKA)

function(add_c_test name library)
    add_executable(test_${name} test_${name}.c)
    target_link_libraries(test_${name} PRIVATE ${library} test_support)
    add_test(NAME test_${name} COMMAND test_${name})
    set_tests_properties(test_${name} PROPERTIES ENVIRONMENT "${environment}" LABELS host TIMEOUT 400)
endfunction()
foreach(name checks games solver stream)
    add_c_test(${name} chips_sim)
endforeach()
foreach(name config drivers engines reference_values results schedule store)
    add_c_test(${name} chips_core)
    target_sources(test_${name} PRIVATE ../host/schedule/cluster_none.c)
endforeach()

foreach(name faults whole_writes)
    add_library(${name} MODULE ${name}.c)
    target_link_libraries(${name} PRIVATE chips_settings OpenCL::OpenCL ${CMAKE_DL_LIBS})
endforeach()

# In a folder of its own, so that only a test that asks for it finds it.
add_library(mock_driver MODULE mock_driver.c)
target_compile_definitions(mock_driver PRIVATE _GNU_SOURCE)
target_include_directories(mock_driver SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
target_compile_options(mock_driver PRIVATE -Wall -Wextra -Wconversion $<$<BOOL:${CHIPS_WERROR}>:-Werror>)
set_target_properties(mock_driver PROPERTIES OUTPUT_NAME nvidia-opencl SUFFIX .so.1
                      LIBRARY_OUTPUT_DIRECTORY mock-driver)

function(add_script_test name)
    add_test(NAME ${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh" "${PROJECT_BINARY_DIR}")
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77 TIMEOUT 400
                         LABELS "${ARGN}")
endfunction()
foreach(name commands compare devices faults files input output released report results shards slurm splits)
    add_script_test(${name} host)
endforeach()
foreach(name blocking examples installed isas oclgrind resume sm90 solving)
    add_script_test(${name})
endforeach()
if(CHIPS_MPI AND MPI_C_FOUND)
    add_script_test(mpi)
endif()

# Without the flag, it is still compiled, so that it is linted and cannot rot.
add_library(fuzz_target OBJECT fuzz_config.c)
target_link_libraries(fuzz_target PUBLIC chips_core)
if(CHIPS_FUZZ)
    add_executable(fuzz_config $<TARGET_OBJECTS:fuzz_target>)
    target_link_libraries(fuzz_config PRIVATE chips_core -fsanitize=fuzzer)
endif()
