/* The text output of `chips bench`. */
#ifndef CHIPS_CLI_BENCH_PRINT_H
#define CHIPS_CLI_BENCH_PRINT_H

#include <jansson.h>
#include <stdio.h>

void bench_print_round_header(FILE *file);

/* This is an `on_round` callback for a struct bench_request. `context` is the FILE to print to. */
void bench_print_round(void *context, json_t *round);

void bench_print_entry(const json_t *entry);

/* Prints the result of contrast_entries(). */
void bench_print_contrast(const json_t *contrast);

#endif
