/* Other programs, and this one's own files. */
#ifndef CHIPS_BASE_PROCESS_H
#define CHIPS_BASE_PROCESS_H

#include "base/error.h"

/* Runs a program with no shell in between, with `input` as its standard input. Returns what it
 * printed to standard output, for the caller to free, or NULL. `arguments` ends in NULL. */
char *process_run(const char *const *arguments, const char *input, struct error *error);

/* The path of something that is installed with this program, from the program's folder. */
char *process_own_file(const char *relative);

#endif
