#include "cli/command.h"

#include "base/text.h"
#include "report/report.h"
#include "results/history.h"
#include "store/shard_file.h"

#include <stdlib.h>

static bool report(struct invocation *invocation) {
    const char *path = invocation->options.operands[0];
    if (!folder_has(path, "results.json"))
        return FAIL(&invocation->error, STATUS_USAGE, "%s has no results.json; %s", path,
                    folder_has(path, SHARD_NAME) ? "it is a shard, so use 'chips merge' first"
                                                 : "give the folder of a finished 'chips run'");
    struct folder *folder = folder_open(path, &invocation->error);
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
    "write report.html and its charts into a result folder",
    "chips report results/billion",
    report,
};
