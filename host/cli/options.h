/* Parses the command line. All the commands share one list of options, and each says which of them
 * it accepts. */
#ifndef CHIPS_CLI_OPTIONS_H
#define CHIPS_CLI_OPTIONS_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum option_id {
    OPTION_STRATEGY,
    OPTION_OPPONENT,
    OPTION_GAME,
    OPTION_POINT,
    OPTION_OPEN,
    OPTION_ROLL,
    OPTION_PICKED,
    OPTION_GOAL,
    OPTION_TO_BEAT,
    OPTION_LEADERS,
    OPTION_SEAT,
    OPTION_FORMAT,
    OPTION_VALUES,
    OPTION_GRAPH,
    OPTION_TOP,
    OPTION_WORKLOAD,
    OPTION_DURATION,
    OPTION_COMPARE,
    OPTION_SHOW,
    OPTION_LABEL,
    OPTION_PAGE,         /* The --out of coach, which names a file. */
    OPTION_RECORD,       /* The --out of bench, which names a file. */
    OPTION_TABLE_FORMAT, /* The --format of bench. */
    OPTION_CHART,
    OPTION_RANK_BY,
    OPTION_FINDING,
    OPTION_VERDICTS,
    OPTION_TABLE,
    OPTION_CASES,
    OPTION_SHOW_FORMAT, /* The --format of show. */
    OPTION_OUT,
    OPTION_EXAMPLE,
    OPTION_SET,
    OPTION_DRY_RUN,
    OPTION_FRESH,
    OPTION_SHARD,
    OPTION_SPLIT,
    OPTION_DEVICE,
    OPTION_KERNEL,
    OPTION_WORK_GROUP,
    OPTION_JSON,
    OPTION_LOG_JSON,
    OPTION_QUIET,
    OPTION_HELP,
    OPTION_VERSION,
    OPTIONS
};

_Static_assert(OPTIONS <= 64, "a set of options is a 64-bit mask");

/* An option's bit in a set of accepted options. */
#define TAKES(option) (UINT64_C(1) << OPTION_##option)

struct options {
    const char *value[OPTIONS]; /* NULL for an option that is not given; "" for a flag that is. */
    const char **settings;      /* Every --set. */
    size_t setting_count;
    const char **operands;
    size_t operand_count;
};

/* `arguments[0]` is the command. `options` needs options_free() even after a failure. */
bool options_parse(struct options *options, int count, char **arguments, uint64_t accepted,
                   struct error *error);
void options_free(struct options *options);

/* Returns the option's name with its dashes, such as "--out". */
const char *options_name(enum option_id id);

void options_print_help(uint64_t accepted, FILE *file);

/* Leaves `number` alone if the option is not given. Numbers are written as in configs. */
bool options_number(const struct options *options, enum option_id id, uint64_t least, uint64_t most,
                    uint64_t *number, struct error *error);

/* Sets `index` to the option's index in `names`, a list that ends in NULL. Leaves it alone if the
 * option is not given. */
bool options_choice(const struct options *options, enum option_id id, const char *const *names,
                    int *index, struct error *error);

bool options_require(const struct options *options, enum option_id id, struct error *error);

#endif
