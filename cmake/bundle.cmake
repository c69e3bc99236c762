# Makes a relocatable folder with the program, its libraries and the check-node script. The C library
# and its parts stay out: the GPU's driver must share the node's own with the program.
#
#   cmake -D CHIPS=... -D BASELINE=... -D NOTICE=... -D CARRIED=... -D SOURCE_DIR=... -D BUNDLE=... -P bundle.cmake

foreach(part bin lib libexec share)
    file(REMOVE_RECURSE "${BUNDLE}/${part}")
endforeach()
file(COPY "${CHIPS}" DESTINATION "${BUNDLE}/bin")
get_filename_component(name "${CHIPS}" NAME)
file(RENAME "${BUNDLE}/bin/${name}" "${BUNDLE}/bin/chips")
file(COPY "${BASELINE}" DESTINATION "${BUNDLE}/libexec/chips")
file(COPY "${SOURCE_DIR}/packaging/check-node" DESTINATION "${BUNDLE}")
file(COPY "${SOURCE_DIR}/configs" "${SOURCE_DIR}/results/reference" DESTINATION "${BUNDLE}/share/chips"
     PATTERN checkpoint.bin EXCLUDE PATTERN ".chips-*" EXCLUDE)
file(COPY "${NOTICE}" DESTINATION "${BUNDLE}/share/doc/chips")

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${CHIPS}" "${BASELINE}" RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread)\\.so")
file(COPY ${libraries} DESTINATION "${BUNDLE}/lib" FOLLOW_SYMLINK_CHAIN)

foreach(package IN LISTS CARRIED)
    if(EXISTS "/usr/share/doc/${package}/copyright")
        file(COPY "/usr/share/doc/${package}/copyright" DESTINATION "${BUNDLE}/share/doc/${package}")
    endif()
endforeach()
message(STATUS "The bundle is ${BUNDLE}")
