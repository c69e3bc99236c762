#include "store/file_kinds.h"

#include "base/fs.h"
#include "base/memory.h"
#include "base/text.h"

#include <string.h>

#define JSON_MARK(kind) "{\n(| |  )\"kind\": \"chips-" kind "\",*"

static const struct file_kind KINDS[] = {
    {"results.json", FILES_RESULTS, JSON_MARK("results"), NULL},
    {"summary.csv", FILES_RESULTS, "*,games,*,checksum", "results.json"},
    {"learning.csv", FILES_RESULTS, "*,round,training_games,decisions_changed,*", "results.json"},
    {"differences.csv", FILES_RESULTS, "*,against,games,difference,*", "results.json"},
    {"replicates.csv", FILES_RESULTS, "*,seeds,mean,std_dev,*", "results.json"},
    {"run.json", FILES_COUNTS, JSON_MARK("run"), NULL},
    {"checkpoint.bin", FILES_COUNTS, "(|CHP\x1e*)", NULL},
    {"checkpoint.notes", FILES_COUNTS | FILES_RESULTS, "(|CHP\x1e*)", NULL},
    {"checkpoint.damaged(|.#)", 0, "CHP\x1e*", NULL}, /* In no set: it cannot clash. */
    {"shard.json", FILES_SHARD, JSON_MARK("shard"), NULL},
    {"policies/*.json", FILES_POLICIES, JSON_MARK("policy"), "checkpoint.bin"},
    {"policies/*.yaml", FILES_POLICIES, "{name: *, x-chips-strategy: *", "checkpoint.bin"},
    /* Release 0.1.0 named no generator, and wrote charts called sweep and cross-table. */
    {"report.html", FILES_REPORT,
     "<!DOCTYPE html>*(<meta name=\"generator\" content=\"chips report\">|"
     ".scroll { overflow: auto; max-height: 33rem; })\n*",
     NULL},
    {"(strategies|differences|distribution|learning|learning-gap|tuning|weights|first-roll|open-"
     "at-end|sweep|"
     "cross-table|shares|fairness|gap|payouts|measure|gains|rounds)(|-#).svg",
     FILES_REPORT, "<?xml" CHART_PATTERN, "report.html"},
};

const struct file_kind *file_kind_of(const char *name) {
    for (size_t i = 0; i < LENGTH(KINDS); i++)
        if (text_matches(KINDS[i].name, name))
            return &KINDS[i];
    return NULL;
}

bool file_kind_is_editable(const struct file_kind *kind) {
    return kind && kind->set && !(kind->set & (FILES_COUNTS | FILES_SHARD));
}

bool file_kind_fits(const struct file_kind *kind, const char *path, bool may_be_blank) {
    char head[4096] = {0};
    struct mapping file = fs_status(path).type == FS_FILE ? fs_map(path) : (struct mapping){0};
    if (!file.data)
        return false;
    size_t size = file.size < sizeof head ? file.size : sizeof head - 1;
    memcpy(head, file.data, size);
    fs_unmap(file);
    if (size && !*head) /* A power cut can leave zeros in place of what was written. */
        return may_be_blank && memcmp(head, head + 1, size) == 0;
    if (!size && may_be_blank)
        return true;
    if (*head != '\r')
        head[strcspn(head, "\r")] = '\0';
    return !kind || text_matches(kind->mark, head);
}
