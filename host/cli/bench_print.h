/* What `chips bench` prints for people. */
#ifndef CHIPS_CLI_BENCH_PRINT_H
#define CHIPS_CLI_BENCH_PRINT_H

#include <jansson.h>
#include <stdio.h>

void bench_print_round_header(FILE *file);

/* For a bench_request, whose context is the file. */
void bench_print_round(void *context, json_t *round);

void bench_print_entry(const json_t *entry);

/* What contrast_entries() gave. */
void bench_print_contrast(const json_t *contrast);

#endif
