/* The program's version and commit, which cmake/version.cmake defines. */
#ifndef CHIPS_BASE_VERSION_H
#define CHIPS_BASE_VERSION_H

extern const char CHIPS_VERSION[];
extern const char CHIPS_COMMIT[]; /* "unknown" outside a git checkout. */

#endif
