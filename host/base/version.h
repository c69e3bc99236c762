#ifndef CHIPS_BASE_VERSION_H
#define CHIPS_BASE_VERSION_H

/* Made by cmake/version.cmake. The commit is "unknown" outside a git checkout. */
extern const char CHIPS_VERSION[], CHIPS_COMMIT[];

#endif
