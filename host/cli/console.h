/* Standard error: notes, warnings and progress. Nothing is ever coloured. Progress is a bar on a
 * terminal, and elsewhere a line now and then. */
#ifndef CHIPS_CLI_CONSOLE_H
#define CHIPS_CLI_CONSOLE_H

#include "base/observer.h"

struct console {
    bool is_quiet;
    bool draws_bar;
    int drawn;         /* The width of the bar that is on the screen. */
    double began, due; /* The next time to show progress. */
    struct progress progress;
    double solved_share, solved_at;
    double rate;
    double sampled_at;
    double sampled_games;
};

struct console console_create(bool is_quiet);
struct observer console_observer(struct console *console);

/* Takes the bar off the screen. */
void console_clear(struct console *console);

/* Whatever the user's text in it, a message cannot steer the terminal. */
void console_print(struct console *console, const char *prefix, const char *message);

/* Quoted if a shell needs that, for a command that the user may copy. The caller frees it. */
char *console_quote(const char *word);

#endif
