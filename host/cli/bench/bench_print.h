/* The text output of `chips bench`. */
#ifndef CHIPS_CLI_BENCH_BENCH_PRINT_H
#define CHIPS_CLI_BENCH_BENCH_PRINT_H

#include <jansson.h>

void bench_print_round_header(unsigned workloads);

/* This is an `on_round` callback for a struct bench_request. Like progress, it goes to stderr. */
void bench_print_round(const json_t *round);

void bench_print_entry(const json_t *entry, const char *device);

/* Prints the result of contrast_entries(). */
void bench_print_contrast(const json_t *contrast);

#endif
