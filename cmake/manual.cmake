# Fills the manual page's template with each command's --help, so that the two cannot disagree.
#
#   cmake -D CHIPS=... -D VERSION=... -D TEMPLATE=... -D OUTPUT=... -P manual.cmake

execute_process(COMMAND "${CHIPS}" --help OUTPUT_VARIABLE overview)
string(REGEX MATCHALL "\n  [a-z]+  " names "${overview}")
set(COMMANDS "")
foreach(name IN LISTS names)
    string(STRIP "${name}" name)
    execute_process(COMMAND "${CHIPS}" ${name} --help OUTPUT_VARIABLE help)
    string(REPLACE "-" "\\-" help "${help}")
    string(REGEX REPLACE "^chips [a-z]+: ([^\n]*)\n\nUsage: ([^\n]*)\n\n" ".SS \"\\2\"\n\\1\n" help "${help}")
    string(REGEX REPLACE "\n\nExample:\n  " "\n.PP\nExample:\n.B " help "${help}")
    string(REGEX REPLACE "\n  ([^ ]+( [^ ]+)?)  +" "\n.TP\n.B \\1\n" help "${help}")
    string(APPEND COMMANDS "${help}")
endforeach()
configure_file("${TEMPLATE}" "${OUTPUT}" @ONLY)
file(TOUCH "${OUTPUT}")
