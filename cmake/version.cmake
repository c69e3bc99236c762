# Writes OUTPUT with the version and the commit, and leaves it untouched if neither has changed.
#
#   cmake -D VERSION=... -D SOURCE_DIR=... -D OUTPUT=... -P version.cmake

set(commit "")
if(EXISTS "${SOURCE_DIR}/.git")
    execute_process(
        COMMAND git describe --always --dirty --abbrev=12 --exclude=*
        WORKING_DIRECTORY "${SOURCE_DIR}"
        OUTPUT_VARIABLE commit
        OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if(commit STREQUAL "")
    set(commit unknown)
endif()
file(CONFIGURE OUTPUT "${OUTPUT}"
     CONTENT "const char CHIPS_VERSION[] = \"${VERSION}\", CHIPS_COMMIT[] = \"${commit}\";\n")
