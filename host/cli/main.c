/* The entry point: finds the command, runs it, and turns its error into an exit status. */
#include "base/memory.h"
#include "base/os.h"
#include "base/text.h"
#include "base/thread.h"
#include "base/version.h"
#include "cli/command.h"

#include <string.h>

static const struct command *const COMMANDS[] = {
    &RUN_COMMAND,    &SOLVE_COMMAND,   &COACH_COMMAND,    &REPLAY_COMMAND,
    &ADVISE_COMMAND, &EXPLAIN_COMMAND, &EXPORT_COMMAND,   &TRAPS_COMMAND,
    &BENCH_COMMAND,  &DEVICES_COMMAND, &STATUS_COMMAND,   &MERGE_COMMAND,
    &SHOW_COMMAND,   &REPORT_COMMAND,  &EXAMPLES_COMMAND, &SCHEMA_COMMAND};

static void print_overview(FILE *file) {
    fputs("chips plays billions of games of Chips (Shut the Box) and Pick 15 on a GPU or a CPU.\nA "
          "config is a YAML file that says which rules and strategies to play.\n\n"
          "Usage: chips COMMAND [OPTION]...\n\n",
          file);
    for (size_t i = 0; i < LENGTH(COMMANDS); i++)
        fprintf(file, "  %-9s %s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    fprintf(file, "\nExample:\n  %s\n\n'chips COMMAND --help' lists a command's options.\n",
            RUN_COMMAND.example);
}

static void print_help(const struct command *command) {
    printf("chips %s: %s\n\nUsage: chips %s %s%s[OPTION]...\n\n", command->name, command->summary,
           command->name, command->operands, *command->operands ? " " : "");
    options_print_help(command->options, stdout);
    printf("\nExample:\n  %s\n", command->example);
}

static bool print_version(void) {
    printf("chips %s (commit %s, stream %d)\n", CHIPS_VERSION, CHIPS_COMMIT, STREAM_VERSION);
    return true;
}

static const struct command *find_command(const char *name, struct error *error) {
    const char *names[LENGTH(COMMANDS) + 1] = {0};
    for (size_t i = 0; i < LENGTH(COMMANDS); i++)
        names[i] = COMMANDS[i]->name;
    int index = text_find(name, names);
    if (index >= 0)
        return COMMANDS[index];
    char *advice = text_suggest(name, names);
    error_set(error, STATUS_USAGE, "unknown command '%s'; %s", name, advice);
    free(advice);
    return NULL;
}

static bool run_command(const struct command *command, struct invocation *invocation) {
    const struct options *options = &invocation->options;
    if (options->value[OPTION_HELP]) {
        print_help(command);
        return true;
    }
    if (options->value[OPTION_VERSION])
        return print_version();
    if (options->value[OPTION_EXAMPLE] && options->operand_count)
        return FAIL(&invocation->error, STATUS_USAGE,
                    "give either the config %s or --example, not both", options->operands[0]);

    /* --set can give a whole config. */
    if (options->operand_count < command->least_operands && !options->setting_count &&
        !options->value[OPTION_EXAMPLE])
        return FAIL(&invocation->error, STATUS_USAGE, "'chips %s' needs %s, as in: %s",
                    command->name, command->operands, command->example);
    if (options->operand_count > command->most_operands)
        return FAIL(&invocation->error, STATUS_USAGE,
                    "'%s' is one argument too many; see 'chips %s --help'",
                    options->operands[command->most_operands], command->name);

    invocation->console.is_quiet = options->value[OPTION_QUIET];
    invocation->console.logs_json = options->value[OPTION_LOG_JSON];
    invocation->observer = console_observer(&invocation->console);
    invocation->disk_cache.observer = &invocation->observer;
    return command->run(invocation);
}

static bool dispatch(int count, char **arguments, struct invocation *invocation) {
    bool wants_help =
        count && text_find(arguments[0], (const char *const[]){"--help", "-h", "help", NULL}) >= 0;
    if (!count || (wants_help && count == 1)) {
        print_overview(count ? stdout : stderr);
        return count || FAIL(&invocation->error, STATUS_USAGE, "a command is needed");
    }
    if (strcmp(arguments[0], "--version") == 0)
        return print_version();

    const struct command *command = find_command(arguments[wants_help], &invocation->error);
    if (command && wants_help)
        print_help(command);
    return command && (wants_help || (options_parse(&invocation->options, count, arguments,
                                                    command->options, &invocation->error) &&
                                      run_command(command, invocation)));
}

/* A config error starts with its location, as a compiler's does, so that editors can jump to it. */
static bool starts_with_location(const struct invocation *invocation) {
    const struct options *options = &invocation->options;
    const char *message = invocation->error.message;
    const char *path = options->operand_count ? options->operands[0] : NULL;
    path = path && strcmp(path, "-") == 0 ? STDIN_NAME : path;
    return path && strncmp(message, path, strlen(path)) == 0 && message[strlen(path)] == ':';
}

/* Jansson would report a lack of memory as a fault in the text. */
static void *allocate_for_json(size_t size) {
    return allocated(malloc(size));
}

int main(int count, char **arguments) {
    os_prepare();
    team_keep();
    json_set_alloc_funcs(allocate_for_json, free);
    struct invocation invocation = {.stop = stop_watch(),
                                    .console = console_create(),
                                    .analysis.most_rows = MOST_TERMINAL_ROWS};
    if (dispatch(count - 1, arguments + 1, &invocation) && !file_flush(stdout))
        file_fail(&invocation.error, "write", "standard output");

    int status = invocation.error.status;
    if (invocation.error.message)
        console_print(&invocation.console, "error",
                      starts_with_location(&invocation) ? "" : "chips: ", invocation.error.message);
    error_clear(&invocation.error);
    analysis_free(&invocation.analysis);
    options_free(&invocation.options);
    if (thread_any_abandoned()) {
        fflush(NULL);
        _Exit(status);
    }
    lock_destroy(invocation.console.lock);
    return status;
}
