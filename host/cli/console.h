/* Prints notes, warnings and progress to standard error, without colour. Progress is a bar on a
 * terminal, and elsewhere an occasional line. For programs, all of these can be lines of JSON
 * instead. */
#ifndef CHIPS_CLI_CONSOLE_H
#define CHIPS_CLI_CONSOLE_H

#include "base/observer.h"
#include "base/thread.h"

struct console {
    struct lock *lock; /* Any thread may print. */
    bool is_quiet;
    bool logs_json;
    bool draws_bar;
    int drawn;         /* The width of the bar that is on the screen. */
    double began, due; /* When the command began, and when progress is next to be shown. */
    struct progress progress;
    const char *task;
    double solved_share, solved_at;
    double rate;
    double sampled_at;
    double sampled_games;
};

struct console console_create(void);
struct observer console_observer(struct console *console);

/* Takes the bar off the screen. */
void console_clear(struct console *console);

/* Prints a message with its control characters made harmless, since it may hold the user's text. A
 * line of JSON has the name of the `event` in place of the `prefix`. */
void console_print(struct console *console, const char *event, const char *prefix,
                   const char *message);

#endif
