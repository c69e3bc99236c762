/* The interface of a subcommand such as `chips run`, and helpers that several of them share. */
#ifndef CHIPS_CLI_COMMAND_H
#define CHIPS_CLI_COMMAND_H

#include "cli/console.h"
#include "cli/options.h"
#include "report/analysis/analysis.h"
#include "study/config/description.h"
#include "study/config/load.h"
#include "study/config/points.h"
#include "study/run/run.h"

#define TAKES_A_DEVICE (TAKES(DEVICE) | TAKES(KERNEL) | TAKES(WORK_GROUP))
#define TAKES_A_POLICY (TAKES(STRATEGY) | TAKES(POINT) | TAKES(SET) | TAKES(OUT) | TAKES_A_DEVICE)

enum { MOST_TERMINAL_ROWS = 50 };

/* What main() hands to a command. */
struct invocation {
    struct options options;
    struct console console;
    struct observer observer;
    struct disk_cache
        disk_cache;           /* This disk cache stores nothing, but shows the solver's progress. */
    struct analysis analysis; /* Of the results that the command has made or read. */
    struct stop *stop;
    struct error error;
};

struct command {
    const char *name;
    const char *operands;
    size_t least_operands;
    size_t most_operands;
    uint64_t options; /* The options that it accepts, as TAKES() bits. */
    const char *summary;
    const char *example;
    bool (*run)(struct invocation *invocation);
};

extern const struct command RUN_COMMAND, SOLVE_COMMAND, REPLAY_COMMAND, ADVISE_COMMAND,
    EXPLAIN_COMMAND, EXPORT_COMMAND, TRAPS_COMMAND, BENCH_COMMAND, DEVICES_COMMAND, MERGE_COMMAND,
    REPORT_COMMAND, SHOW_COMMAND, STATUS_COMMAND, SCHEMA_COMMAND, EXAMPLES_COMMAND, COACH_COMMAND;

/* Loads the config that the first operand or --example names, or the defaults if there is none, and
 * prints its warnings. It applies every --set and then `extra`, which is another KEY=VALUE or NULL.
 */
struct config *command_config(struct invocation *invocation, unsigned needs, const char *extra);

/* Returns a point's swept values, such as "seed=1 rules.chips=9". The caller frees the text. */
char *command_swept_text(struct config *config, const struct point *point);
/* Returns the result folder: --out, or else results/NAME. The caller frees it. */
char *command_folder(const struct invocation *invocation, const struct config *config);

bool command_devices(struct invocation *invocation, struct device_request *devices);

/* A command that writes a result folder calls these around run_study(), the second even after a
 * failure. The first fills in the run, opens the folder at `path`, and clears it for --fresh. The
 * second prints the tables or, for --json, results.json, and returns whether all went well. */
bool command_begin_run(struct invocation *invocation, struct config *config, struct run *run,
                       const char *path);
bool command_end_run(struct invocation *invocation, struct run *run, bool done);

/* Prints to standard output, and takes over the reference. */
void command_print_json(json_t *json);

#endif
