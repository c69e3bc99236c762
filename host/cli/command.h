/* The commands, and what they have in common. */
#ifndef CHIPS_CLI_COMMAND_H
#define CHIPS_CLI_COMMAND_H

#include "cli/console.h"
#include "cli/options.h"
#include "config/description.h"
#include "config/load.h"
#include "config/points.h"
#include "study/run.h"

#define TAKES_A_DEVICE (TAKES(DEVICE) | TAKES(KERNEL) | TAKES(WORK_GROUP))
#define TAKES_A_POLICY (TAKES(STRATEGY) | TAKES(POINT) | TAKES(SET) | TAKES(OUT) | TAKES_A_DEVICE)

struct invocation {
    struct options options;
    struct console console;
    struct observer observer;
    struct notes notes; /* They store nothing, but show the solver's progress. */
    struct stop *stop;
    struct error error;
};

struct command {
    const char *name;
    const char *operands;
    size_t least_operands;
    size_t most_operands;
    uint64_t options;
    const char *summary;
    const char *example;
    bool (*run)(struct invocation *invocation);
};

extern const struct command RUN_COMMAND, SOLVE_COMMAND, REPLAY_COMMAND, ADVISE_COMMAND,
    EXPLAIN_COMMAND, EXPORT_COMMAND, TRAPS_COMMAND, BENCH_COMMAND, DEVICES_COMMAND, MERGE_COMMAND,
    REPORT_COMMAND, STATUS_COMMAND;

/* The first operand, if there is one, with every --set and then `extra`, which may be NULL. */
struct config *command_config(struct invocation *invocation, unsigned needs, const char *extra);

/* Who plays, and at which swept values. The caller frees it. */
char *command_point_name(struct config *config, const struct point *point);
/* --out, or the config's own folder. The caller frees it. */
char *command_folder(const struct invocation *invocation, const struct config *config);

bool command_devices(struct invocation *invocation, struct device_request *devices);

/* Work to do in the result folder, with a request that is filled in. */
typedef bool produce(const struct run_request *request, void *context, struct error *error);

/* Opens the folder, clears it for --fresh, runs the config there or does `work` if that is not
 * NULL, and prints the table. */
bool command_produce(struct invocation *invocation, struct config *config,
                     struct run_request request, const char *path, produce *work, void *context);

/* Takes over the reference. */
void command_print_json(json_t *json);

#endif
