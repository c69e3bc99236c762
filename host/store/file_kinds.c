#include "store/file_kinds.h"

#include "base/memory.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <string.h>
#include <unistd.h>

#define JSON_MARK(kind) "{\n*( )\"kind\": \"chips-" kind "\",*"

static const struct file_kind KINDS[] = {
    {"results.json", FILES_RESULTS, JSON_MARK("results"), NULL},
    {"summary.csv", FILES_RESULTS, "*,games,*,checksum", "results.json"},
    {"learning.csv", FILES_RESULTS, "*,round,training_games,decisions_changed,*", "results.json"},
    {"differences.csv", FILES_RESULTS, "*,against,games,difference,*", "results.json"},
    {"replicates.csv", FILES_RESULTS, "*,seeds,mean,std_dev,*", "results.json"},
    {"run.json", FILES_COUNTS, JSON_MARK("run"), NULL},
    {"checkpoint.bin", FILES_COUNTS, "?(CHP\x1e*)", NULL},
    {"checkpoint.notes", FILES_COUNTS | FILES_RESULTS, "?(CHP\x1e*)", NULL},
    {"checkpoint.damaged?(.+([0-9]))", 0, "CHP\x1e*", NULL}, /* In no set: it cannot clash. */
    {"shard.json", FILES_SHARD, JSON_MARK("shard"), NULL},
    {"policies/*.json", FILES_POLICIES, JSON_MARK("policy"), "checkpoint.bin"},
    {"policies/*.yaml", FILES_POLICIES, "{name: *, x-chips-strategy: *", "checkpoint.bin"},
    /* Release 0.1.0 named no generator, and wrote charts called sweep and cross-table. */
    {"report.html", FILES_REPORT,
     "<!DOCTYPE html>*@(<meta name=\"generator\" content=\"chips report\">|"
     ".scroll { overflow: auto; max-height: 33rem; })\n*",
     NULL},
    {"@(strategies|differences|distribution|learning|learning-gap|tuning|weights|first-roll|open-"
     "at-end|sweep|"
     "cross-table|shares|fairness|gap|payouts|measure|gains|rounds)?(-+([0-9])).svg",
     FILES_REPORT, "<?xml*Produced by GNUPLOT*", "report.html"},
};

const struct file_kind *file_kind_of(const char *name) {
    for (size_t i = 0; i < LENGTH(KINDS); i++)
        if (fnmatch(KINDS[i].name, name, FNM_EXTMATCH) == 0)
            return &KINDS[i];
    return NULL;
}

bool file_kind_fits(const struct file_kind *kind, const char *path, bool may_be_blank) {
    char head[4096] = {0};
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (file < 0)
        return false;
    ssize_t size = read(file, head, sizeof head - 1);
    close(file);
    /* A power cut can leave zeros in place of what was written. */
    if (size < 0 || (size > 0 && !*head))
        return may_be_blank && size > 0 && memcmp(head, head + 1, (size_t)size) == 0;
    if (!size && may_be_blank)
        return true;
    if (*head != '\r')
        head[strcspn(head, "\r")] = '\0';
    return !kind || fnmatch(kind->mark, head, FNM_EXTMATCH) == 0;
}
