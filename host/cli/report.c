#include "cli/command.h"

#include "analysis/finding.h"
#include "analysis/point_table.h"
#include "analysis/tables.h"
#include "analysis/verdict_tables.h"
#include "base/text.h"
#include "report/report.h"
#include "report/stored.h"
#include "results/history.h"
#include "store/checkpoint.h"
#include "store/shard_file.h"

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

static void print_finding(const struct pools *pools) {
    struct verdicts verdicts = verdicts_create(pools);
    finding_write(&verdicts, stdout);
    free(verdicts.item);
}

static bool show(struct invocation *invocation) {
    const struct options *options = &invocation->options;
    if (!!options->value[OPTION_FINDING] + !!options->value[OPTION_VERDICTS] +
            !!options->value[OPTION_TABLE] >
        1)
        return FAIL(&invocation->error, STATUS_USAGE,
                    "give only one of --finding, --verdicts and --table");
    struct analysis analysis = {.most_rows = MOST_TERMINAL_ROWS};
    char *path = text_format("%s/results.json", options->operands[0]);
    bool is_read = has_results(invocation, options->operands[0]) &&
                   stored_analyse(path, options->value[OPTION_RANK_BY], NULL, NULL, &analysis,
                                  &invocation->error);
    if (is_read && options->value[OPTION_FINDING])
        print_finding(&analysis.pools);
    else if (is_read && options->value[OPTION_VERDICTS])
        verdicts_write_csv(&analysis.pools, stdout);
    else if (is_read && options->value[OPTION_TABLE])
        point_table_write_csv(&analysis.pools, stdout);
    else if (is_read)
        tables_print(&analysis, stdout);
    analysis_free(&analysis);
    free(path);
    return is_read;
}

const struct command SHOW_COMMAND = {
    "show",
    "DIR",
    1,
    1,
    TAKES(RANK_BY) | TAKES(FINDING) | TAKES(VERDICTS) | TAKES(TABLE),
    "print the tables and the finding of a result folder again",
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
                                          history, &invocation->observer, &invocation->error);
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
    "write report.html and its charts into a result folder",
    "chips report results/billion",
    report,
};
