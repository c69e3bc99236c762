#include "cli/command.h"

#include "config/schema.h"

static bool print_schema(struct invocation *invocation) {
    (void)invocation;
    command_print_json(schema_describe());
    return true;
}

const struct command SCHEMA_COMMAND = {
    "schema",
    "",
    0,
    0,
    0,
    "print a JSON Schema of configs, for editors",
    "chips schema > chips.schema.json",
    print_schema,
};
