# `cmake --install`, the Debian package (`cpack`), and the `bundle` target.
include(GNUInstallDirs)

# Random123's licence asks for its notice wherever its code goes, and its code is inside the program.
file(READ "${RANDOM123_INCLUDE_DIR}/Random123/philox.h" philox)
string(FIND "${philox}" "*/" notice_end)
math(EXPR notice_length "${notice_end} - 3")
string(SUBSTRING "${philox}" 3 ${notice_length} notice)
file(WRITE "${generated}/copyright" "chips contains code from Random123, under this licence:\n\n${notice}")

# The program finds libexec/chips and share/chips from its own folder, so those names are fixed.
install(TARGETS chips DESTINATION bin)
install(TARGETS chips-baseline-generic DESTINATION libexec/chips)
install(DIRECTORY configs results/reference DESTINATION share/chips
        PATTERN checkpoint.bin EXCLUDE PATTERN ".chips-*" EXCLUDE)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md "${generated}/copyright" DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DOCDIR}")

# A cross-build cannot run the program to make its manual page, and is packed as a zip.
if(WIN32)
    install(FILES packaging/windows/check-node.cmd DESTINATION .)
    install(DIRECTORY "${CMAKE_PREFIX_PATH}/licences/" DESTINATION share/doc)
    set(CPACK_GENERATOR ZIP)
    set(CPACK_STRIP_FILES ON)
    set(CPACK_PACKAGE_FILE_NAME "chips-${PROJECT_VERSION}-windows-x64")
    include(CPack)
    return()
endif()

add_custom_command(
    OUTPUT "${generated}/chips.1"
    COMMAND "${CMAKE_COMMAND}" -D "CHIPS=$<TARGET_FILE:chips-solo>" -D "VERSION=${PROJECT_VERSION}"
            -D "TEMPLATE=${PROJECT_SOURCE_DIR}/packaging/chips.1.in" -D "OUTPUT=${generated}/chips.1"
            -P "${PROJECT_SOURCE_DIR}/cmake/manual.cmake"
    DEPENDS chips-solo packaging/chips.1.in cmake/manual.cmake
    VERBATIM)
add_custom_command(
    OUTPUT "${generated}/config.schema.json"
    COMMAND chips-solo schema > "${generated}/config.schema.json"
    DEPENDS chips-solo
    VERBATIM)
add_custom_target(manual ALL DEPENDS "${generated}/chips.1" "${generated}/config.schema.json")

install(FILES "${generated}/config.schema.json" DESTINATION share/chips)
install(FILES "${generated}/chips.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES packaging/chips.bash DESTINATION share/bash-completion/completions RENAME chips)

# The bundle and a repaired wheel carry these libraries, and so must carry their licences.
set(carried libgomp1 libjansson4 libutf8proc2 libutf8proc3 libuv1 libxxhash0
    libyaml-0-2 ocl-icd-libopencl1)
if(CHIPS_CARRIES_LIBRARIES)
    foreach(package IN LISTS carried)
        install(FILES "/usr/share/doc/${package}/copyright" DESTINATION "share/doc/${package}" OPTIONAL)
    endforeach()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The chips maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Plays billions of games per strategy in OpenCL kernels, learns policies by
reinforcement, and checks every result against an exact solver or a reference engine.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(NOT builtin_compiler)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "pocl-opencl-icd | opencl-icd")
endif()
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, opencl-icd, openmpi-bin")
include(CPack)

set_target_properties(chips-solo PROPERTIES BUILD_RPATH "$ORIGIN/../lib")
set_target_properties(chips-baseline-generic PROPERTIES BUILD_RPATH "$ORIGIN/../../lib")
add_custom_target(bundle
    COMMAND "${CMAKE_COMMAND}" -D "CHIPS=$<TARGET_FILE:chips-solo>"
            -D "BASELINE=$<TARGET_FILE:chips-baseline-generic>" -D "NOTICE=${generated}/copyright"
            -D "CARRIED=${carried}"
            -D "SOURCE_DIR=${PROJECT_SOURCE_DIR}" -D "BUNDLE=${PROJECT_BINARY_DIR}/chips-bundle"
            -P "${PROJECT_SOURCE_DIR}/cmake/bundle.cmake"
    DEPENDS chips-solo chips-baseline-generic
    VERBATIM)
