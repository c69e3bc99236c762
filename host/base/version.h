#ifndef CHIPS_BASE_VERSION_H
#define CHIPS_BASE_VERSION_H

/* The program's version and commit, which cmake/version.cmake defines. The commit is "unknown"
 * outside a git checkout. */
extern const char CHIPS_VERSION[], CHIPS_COMMIT[];

#endif
