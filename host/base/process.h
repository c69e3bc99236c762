/* Runs other programs, and finds the files that are installed with this one. */
#ifndef CHIPS_BASE_PROCESS_H
#define CHIPS_BASE_PROCESS_H

#include "base/error.h"

/* Runs a program with no shell in between, with `input` as its standard input. Returns what it
 * printed to standard output, for the caller to free, or NULL. `arguments` ends in NULL. */
char *process_run(const char *const *arguments, const char *input, struct error *error);

/* Turns a path relative to this program's folder into a full path, for the caller to free. */
char *process_own_file(const char *relative);

/* Whether a shared library loads. It stays loaded, as not every driver survives being unloaded. */
bool process_can_load(const char *library);

#endif
