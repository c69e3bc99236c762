#include "cli/bench/bench_print.h"

#include "base/grid.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/bench/bench_file.h"
#include "cli/bench/contrast.h"
#include "cli/bench/workload.h"

#include <stdlib.h>

/* Rows go out as they come, so the columns have fixed widths. */
void bench_print_round(const json_t *round) {
    fprintf(stderr, "%7.1f", json_field_number(round, "seconds"));
    for (const struct workload_kind *kind = WORKLOAD_KINDS; kind->way <= WAY_TRAINING; kind++)
        if (json_object_get(round, kind->name))
            fprintf(stderr, " %9s",
                    text_figure(1, json_field_number(round, kind->name) / 1e6).text);
    fputc('\n', stderr);
}

void bench_print_round_header(unsigned workloads) {
    fputs("Million games a second:\nseconds", stderr);
    for (size_t i = 0; WORKLOAD_KINDS[i].way <= WAY_TRAINING; i++)
        if (workloads >> i & 1)
            fprintf(stderr, " %9s", WORKLOAD_KINDS[i].name);
    fputc('\n', stderr);
}

static void print_doubts(const char *subject, const json_t *entry) {
    const json_t *doubts = json_object_get(entry, "doubts");
    for (size_t i = 0; i < json_array_size(doubts); i++) {
        char *doubt = json_text(json_array_get(doubts, i));
        char *shown = text_printable(doubt, "");
        printf("%s was DISTURBED, so do not publish it: %s.\n", subject, shown);
        free(shown);
        free(doubt);
    }
}

void bench_print_entry(const json_t *entry, const char *device) {
    if (json_object_get(entry, "score"))
        printf("Score: %s million games a second (95%% interval %s to %s), on version %d of the "
               "workloads\n",
               text_figure(1, json_field_number(entry, "score")).text,
               text_figure(1, json_field_number(entry, "score_low")).text,
               text_figure(1, json_field_number(entry, "score_high")).text,
               BENCH_WORKLOADS_VERSION);
    else
        printf("No score, since that needs fewest, random and training, of version %d of the "
               "workloads\n",
               BENCH_WORKLOADS_VERSION);

    print_doubts("This run", entry);
    printf("Measured on %s, in %zu rounds\n\n", device,
           json_array_size(json_object_get(entry, "rounds")));
    struct grid grid = {.left = 3};
    const char *name;
    json_t *workload;
    grid_header(&grid, (const char *const[]){"workload", "", "kernel", "M games/s", "spread",
                                             "of philox", "x baseline", NULL});
    json_object_foreach(json_object_get(entry, "workloads"), name, workload) {
        grid_cell(&grid, "%s", name);
        grid_take(&grid, json_text(json_object_get(workload, "what")));
        grid_take(&grid, json_text(json_object_get(workload, "kernel")));
        grid_figure(&grid, 1, json_field_number(workload, "games_per_second") / 1e6, "");
        grid_number(&grid, 0, 100 * json_field_number(workload, "spread"), "%");
        grid_figure(&grid, 1, 100 * json_field_number(workload, "share_of_ceiling"), "%");
        grid_figure(&grid, 2, json_field_number(workload, "times_baseline"), "");
    }

    grid_print(&grid, stdout);
    const char *no_baseline = json_string_value(json_object_get(entry, "no_baseline"));
    if (no_baseline)
        printf("There is no ratio to the baseline: %s. Build or install chips again to get it.\n",
               no_baseline);
    printf("Building and testing the kernels took %.2f s. Every timed launch passed its check.\n"
           "The score is the geometric mean of fewest, random and training.\n",
           json_field_number(entry, "compile_seconds"));
}

/* A record's number has a mark if its run was disturbed. */
static void add_number(struct grid *grid, const json_t *records, size_t index) {
    grid_cell(grid, "#%zu%s", index + 1, contrast_is_doubted(records, index) ? "!" : "");
}

static void print_scores(const json_t *records) {
    struct grid grid = {.left = 3};
    printf("Scores in million games a second, on version %d of the workloads:\n",
           BENCH_WORKLOADS_VERSION);
    grid_header(&grid, (const char *const[]){"record", "as", "label", "score", "95% interval",
                                             "runs", NULL});
    for (size_t i = 0; i < json_array_size(records); i++) {
        const json_t *score = contrast_field(records, i, "score");
        grid_take(&grid, contrast_name(records, i));
        add_number(&grid, records, i);
        grid_take(&grid, json_text(contrast_field(records, i, "label")));
        grid_figure(&grid, 1, json_field_number(score, "games_per_second") / 1e6, "");
        grid_interval(&grid, 1, json_field_number(score, "low") / 1e6,
                      json_field_number(score, "high") / 1e6);
        grid_take(&grid, json_text(contrast_field(records, i, "runs")));
    }

    grid_print(&grid, stdout);
    for (size_t i = 0; i < json_array_size(records); i++) {
        char *number = text_format("#%zu!", i + 1);
        print_doubts(number, json_array_get(records, i));
        free(number);
    }
}

/* Records of release 0.1.0 do not describe their machine. */
static void print_machines(const json_t *records) {
    struct grid grid = {.left = 6};
    grid_header(&grid, (const char *const[]){"as", "device", "driver", "commit", "processor",
                                             "system", "threads", "load", NULL});
    for (size_t i = 0; i < json_array_size(records); i++) {
        const json_t *machine = contrast_field(records, i, "machine");
        const json_t *device = contrast_field(records, i, "device");
        add_number(&grid, records, i);
        grid_take(&grid, json_text(json_object_get(device, "name")));
        grid_take(&grid, json_text(json_object_get(device, "driver")));
        grid_take(&grid, json_text(contrast_field(records, i, "commit")));
        grid_take(&grid, machine ? json_text(json_object_get(machine, "processor"))
                                 : text_copy("not recorded"));
        grid_take(&grid, json_text(json_object_get(machine, "os")));
        grid_take(&grid, json_text(contrast_field(records, i, "threads")));
        grid_number(&grid, 2, json_field_number(machine, "load"), "");
    }
    putchar('\n');
    grid_print(&grid, stdout);
}

static void add_rates(struct grid *grid, const json_t *rates) {
    grid_figure(grid, 1, json_field_number(rates, "games_per_second") / 1e6, "");
    grid_number(grid, 0, 100 * json_field_number(rates, "spread"), "%");
    if (json_is_false(json_object_get(rates, "differs")))
        grid_cell(grid, "~");
    else
        grid_figure(grid, 2, json_field_number(rates, "times_first"), "");
}

static void print_rates(const json_t *records, json_t *names) {
    struct grid grid = {.left = 1};
    size_t count = json_array_size(records);
    const char *name;
    json_t *unused;
    grid_cell(&grid, "M games/s");
    for (size_t i = 0; i < count; i++) {
        add_number(&grid, records, i);
        grid_header(&grid, (const char *const[]){"spread", "x #1", NULL});
    }
    json_object_foreach(names, name, unused) {
        grid_cell(&grid, "%s", name);
        for (size_t i = 0; i < count; i++)
            add_rates(&grid, json_object_get(contrast_field(records, i, "workloads"), name));
    }

    grid_cell(&grid, "score");
    for (size_t i = 0; i < count; i++)
        add_rates(&grid, contrast_field(records, i, "score"));
    grid_print(&grid, stdout);
}

static const json_t *kernel_of(const json_t *records, size_t index, const char *name) {
    return json_object_get(json_object_get(contrast_field(records, index, "workloads"), name),
                           "kernel");
}

/* Names the workloads that ran on a different kernel than in the first record, since their ratios
 * reflect the code as well as the hardware. */
static void print_other_kernels(const json_t *records, size_t index) {
    char *names = NULL;
    for (size_t i = 0; i < WORKLOADS; i++) {
        const char *name = WORKLOAD_KINDS[i].name;
        const json_t *first = kernel_of(records, 0, name);
        const json_t *own = kernel_of(records, index, name);
        if (first && own && !json_equal(first, own))
            text_append(&names, "%s%s", names ? ", " : "", name);
    }

    const json_t *source = contrast_field(records, index, "kernels");
    const json_t *first_source = contrast_field(records, 0, "kernels");
    bool both_hash_kernels = source && first_source;
    bool same_commit =
        json_equal(contrast_field(records, index, "commit"), contrast_field(records, 0, "commit"));
    if (both_hash_kernels ? !json_equal(source, first_source) : !same_commit)
        printf("#%zu comes from a build %s different kernels than #1, so a ratio reflects the code "
               "as well as the hardware.\n",
               index + 1, both_hash_kernels ? "with" : "that may have");
    if (names)
        printf(
            "#%zu and #1 used different kernels (one may be for CPUs and one for GPUs) for: %s.\n",
            index + 1, names);
    free(names);
}

void bench_print_contrast(const json_t *contrast) {
    const json_t *records = json_object_get(contrast, "records");
    json_t *names = contrast_workloads(records);
    print_scores(records);
    print_machines(records);
    putchar('\n');
    print_rates(records, names);
    puts("\nA rate is the median of the rounds, and its spread is their range over that median.");
    if (json_array_size(records) > 1)
        puts("~ is within the noise: these records do not show a difference from #1.");
    for (size_t i = 1; i < json_array_size(records); i++)
        print_other_kernels(records, i);
    json_decref(names);
}
