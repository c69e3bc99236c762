# What a build for Windows needs in place of pkg-config and FindOpenCL. `./quickstart windows` sets
# CMAKE_PREFIX_PATH to the static libraries that packaging/windows/build-libraries has made.
enable_language(RC)
add_library(windows_resources OBJECT packaging/windows/chips.rc)
target_include_directories(windows_resources PRIVATE packaging/windows)
set(windows_resources $<TARGET_OBJECTS:windows_resources>)

find_library(LIBUV NAMES libuv_a.a libuv.a REQUIRED)
add_library(PkgConfig::LIBRARIES INTERFACE IMPORTED)
target_include_directories(PkgConfig::LIBRARIES INTERFACE "${CMAKE_PREFIX_PATH}/include")
target_link_directories(PkgConfig::LIBRARIES INTERFACE "${CMAKE_PREFIX_PATH}/lib")
target_compile_definitions(PkgConfig::LIBRARIES INTERFACE YAML_DECLARE_STATIC UTF8PROC_STATIC)
target_link_libraries(PkgConfig::LIBRARIES INTERFACE yaml jansson xxhash utf8proc "${LIBUV}"
                      psapi iphlpapi userenv ws2_32 dbghelp ole32)
# MinGW's isnan() and isfinite() draw this warning for every double.
target_compile_options(PkgConfig::LIBRARIES INTERFACE -Wno-float-conversion)
set(LIBRARIES_FOUND TRUE)

# FindOpenMP would name the DLLs.
add_library(OpenMP::OpenMP_C INTERFACE IMPORTED)
target_compile_options(OpenMP::OpenMP_C INTERFACE -fopenmp)
target_link_options(OpenMP::OpenMP_C INTERFACE -fopenmp)
set(OpenMP_C_FOUND TRUE)

# OpenCL.dll comes with a GPU's driver, and the program must start without one. So each of its functions
# is imported when it is first called.
file(STRINGS "${CMAKE_PREFIX_PATH}/include/CL/cl.h" functions REGEX "^cl[A-Za-z0-9]+\\(")
string(REGEX MATCHALL "cl[A-Z][A-Za-z0-9]+" functions "${functions}")
list(REMOVE_DUPLICATES functions)
list(JOIN functions "\n" functions)
file(WRITE "${PROJECT_BINARY_DIR}/opencl.def" "LIBRARY OpenCL.dll\nEXPORTS\n${functions}\n")
execute_process(COMMAND "${CMAKE_DLLTOOL}" --input-def opencl.def --output-delaylib libopencl.a
                WORKING_DIRECTORY "${PROJECT_BINARY_DIR}" COMMAND_ERROR_IS_FATAL ANY)
add_library(OpenCL::OpenCL INTERFACE IMPORTED)
target_link_libraries(OpenCL::OpenCL INTERFACE "${PROJECT_BINARY_DIR}/libopencl.a")
set(OpenCL_FOUND TRUE)
