/* An entry is "\nNAME;", and then "\nNAME;DIGEST;" once the content is known. Every line starts
 * with a newline and ends with a semicolon, so one that was cut short spoils no other. */
#include "study/store/file_list.h"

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

/* The last line of a whole list. Its number is the version of the format. */
static const char END_MARK[] = ";end 2";

const char *file_list_find(const struct file_list *list, const char *name) {
    uint32_t number = catalog_find(&list->names, name, strlen(name) + 1);
    return number == NOT_IN_CATALOG ? NULL : list->contents[number].text;
}

void file_list_note(struct file_list *list, const char *name, const char *content) {
    uint32_t known = list->names.count;
    uint32_t number = catalog_add(&list->names, name, strlen(name) + 1);
    RESERVE(list->contents, list->capacity, list->names.count);
    if (content || number == known)
        snprintf(list->contents[number].text, sizeof list->contents->text, "%s",
                 content ? content : "");
}

static void read_line(struct file_list *list, char *line) {
    list->was_whole = strcmp(line, END_MARK) == 0;
    char *name_end = strchr(line, ';');
    bool is_inside_folder = *line != '/' && !strstr(line, "..");
    if (!name_end || name_end == line || !is_inside_folder)
        return;
    *name_end = '\0';

    char *content = name_end + 1;
    size_t digits = strspn(content, "0123456789abcdef");
    bool has_digest = digits == sizeof list->contents->text - 1 && content[digits] == ';';
    content[digits] = '\0';
    file_list_note(list, line, has_digest ? content : NULL);
}

bool file_list_read(struct file_list *list) {
    struct mapping text = fs_map_open(list->file);
    if (!text.data)
        return false;
    for (size_t at = 0, length; at < text.size; at += length + 1) {
        const char *start = text.data + at;
        const char *end = memchr(start, '\n', text.size - at);
        length = end ? (size_t)(end - start) : text.size - at;
        char *line = text_prefix(start, length);
        read_line(list, line);
        free(line);
    }
    fs_unmap(text);
    return true;
}

void file_list_close(struct file_list *list) {
    fs_close(list->file);
    catalog_free(&list->names);
    free(list->contents);
}

bool file_list_append(struct file_list *list, const char *name, const char *content) {
    char *line = content ? text_format("\n%s;%s;", name, content) : text_format("\n%s;", name);
    bool appended = fs_write_at(list->file, line, strlen(line), list->size);
    if (appended) {
        file_list_note(list, name, content);
        list->size += strlen(line);
    }
    free(line);
    return appended;
}

/* This writes over the old list without truncating it first, so that a full disk cannot lose it. */
bool file_list_write(struct file_list *list, bool (*is_kept)(const void *context, const char *name),
                     const void *context, bool is_final) {
    struct text_builder builder;
    FILE *lines = text_begin(&builder);
    for (uint32_t i = 0; i < list->names.count; i++) {
        const char *name = catalog_entry(&list->names, i);
        if (!is_kept(context, name))
            continue;
        fprintf(lines, "\n%s;", name);
        if (*list->contents[i].text)
            fprintf(lines, "\n%s;%s;", name, list->contents[i].text);
    }
    if (is_final)
        fprintf(lines, "\n%s", END_MARK);

    char *text = text_end(&builder);
    bool written =
        fs_write_at(list->file, text, builder.size, 0) && fs_truncate(list->file, builder.size);
    list->size = builder.size;
    free(text);
    return written;
}
