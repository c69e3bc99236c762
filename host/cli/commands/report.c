/* `chips report`: draws a result folder's charts and page, or prints one of its tables. */
#include "cli/command.h"

#include "base/text.h"
#include "report/analysis/finding.h"
#include "report/analysis/summary.h"
#include "report/html/report.h"
#include "study/results/history.h"
#include "study/store/checkpoint.h"
#include "study/store/shard.h"

#include <stdlib.h>

/* Warns if a later run in the folder has not replaced the results yet. */
static bool has_results(struct invocation *invocation, const char *path) {
    if (!folder_has(path, "results.json"))
        return FAIL(&invocation->error, STATUS_USAGE, "%s has no results.json; %s", path,
                    folder_has(path, SHARD_NAME) ? "it is a shard, so use 'chips merge' first"
                    : folder_has(path, CHECKPOINT_NAME)
                        ? "its run is unfinished, so run the same command again"
                        : "give the folder of a finished 'chips run'");
    if (history_is_unfinished(path))
        observer_tell(
            &invocation->observer, URGENCY_WARNING,
            "the last run in %s is unfinished, so these are the results of an earlier one", path);
    return true;
}

/* Prints the part of the analysis that the options ask for. */
static bool print_part(struct invocation *invocation, enum table_format format) {
    const char *const *given = invocation->options.value;
    const struct pools *pools = &invocation->analysis.pools;
    bool needs_verdicts = given[OPTION_FINDING] || given[OPTION_VERDICTS];
    struct verdicts verdicts = needs_verdicts ? verdicts_create(pools) : (struct verdicts){0};
    struct table table = {0};
    bool done = true;
    if (given[OPTION_FINDING])
        finding_write(&verdicts, stdout);
    else if (given[OPTION_VERDICTS])
        table = verdicts_table(&verdicts);
    else if (given[OPTION_TABLE])
        table = points_table(pools);
    else if (given[OPTION_CASES])
        done = cases_table(pools, &table, &invocation->error);
    else
        summary_print(&invocation->analysis, stdout);

    if (table.column_count)
        table_write(&table, format, stdout);
    if (table.column_count && format == TABLE_TEXT)
        summary_print_legends(pools, stdout);
    table_free(&table);
    verdicts_free(&verdicts);
    return done;
}

static bool show(struct invocation *invocation) {
    const struct options *options = &invocation->options;
    struct error *error = &invocation->error;
    int tables = !!options->value[OPTION_VERDICTS] + !!options->value[OPTION_TABLE] +
                 !!options->value[OPTION_CASES];
    if (tables + !!options->value[OPTION_FINDING] > 1)
        return FAIL(error, STATUS_USAGE,
                    "give only one of --finding, --verdicts, --table and --cases");
    if (options->value[OPTION_SHOW_FORMAT] && !tables)
        return FAIL(error, STATUS_USAGE,
                    "--format needs a table to format; add --table, --cases or --verdicts");

    int format = TABLE_CSV;
    char *path = text_format("%s/results.json", options->operands[0]);
    bool done = options_choice(options, OPTION_SHOW_FORMAT, TABLE_FORMAT_NAMES, &format, error) &&
                has_results(invocation, options->operands[0]) &&
                analysis_read(&invocation->analysis, path, options->value[OPTION_RANK_BY], NULL,
                              NULL, error) &&
                print_part(invocation, (enum table_format)format);
    free(path);
    return done;
}

const struct command SHOW_COMMAND = {
    "show",
    "DIR",
    1,
    1,
    TAKES(RANK_BY) | TAKES(FINDING) | TAKES(VERDICTS) | TAKES(TABLE) | TAKES(CASES) |
        TAKES(SHOW_FORMAT),
    "print the results of a finished run",
    "chips show results/billion --rank-by clear_rate",
    show,
};

static bool report(struct invocation *invocation) {
    const char *path = invocation->options.operands[0];
    if (!has_results(invocation, path))
        return false;
    struct folder *folder = folder_open(path, &invocation->observer, &invocation->error);
    json_t *history = history_read(path);
    bool written = folder && report_write(folder, invocation->options.value[OPTION_RANK_BY],
                                          history, &invocation->error);
    char *shown = text_printable(path, "");
    if (written)
        printf("%s/report.html\n", shown);

    free(shown);
    json_decref(history);
    folder_close(folder);
    return written;
}

const struct command REPORT_COMMAND = {
    "report",
    "DIR",
    1,
    1,
    TAKES(RANK_BY),
    "write a web page of charts and tables for a finished run",
    "chips report results/billion",
    report,
};
