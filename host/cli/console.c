#include "cli/console.h"

#include "base/clock.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_WIDTH = 24 };

static const double REDRAW_SECONDS = 0.1, SAMPLE_SECONDS = 1;

struct console console_create(bool is_quiet) {
    return (struct console){.is_quiet = is_quiet, .draws_bar = !is_quiet && isatty(STDERR_FILENO)};
}

void console_clear(struct console *console) {
    if (console->drawn)
        fprintf(stderr, "\r%*s\r", console->drawn, "");
    console->drawn = 0;
}

void console_print(struct console *console, const char *prefix, const char *message) {
    char *shown = text_printable(message, "\n");
    flockfile(stderr);
    console_clear(console);
    fflush(stdout);
    fprintf(stderr, "%s%s\n", prefix, shown);
    funlockfile(stderr);
    free(shown);
}

static void tell(void *context, enum urgency urgency, const char *message) {
    struct console *console = context;
    if (urgency == URGENCY_WARNING || !console->is_quiet)
        console_print(console, urgency == URGENCY_WARNING ? "chips: warning: " : "", message);
}

/* The rate is smoothed over the last few seconds, and leaves out the wait for the first games. */
static void sample_rate(struct console *console, double now, double played) {
    double seconds = now - console->sampled_at, rate = (played - console->sampled_games) / seconds;
    if (console->sampled_games > 0 &&
        seconds < (console->rate > 0 ? SAMPLE_SECONDS : SAMPLE_SECONDS / 2))
        return;
    if (console->sampled_games > 0)
        console->rate = console->rate > 0 ? 0.7 * console->rate + 0.3 * rate : rate;
    console->sampled_at = now;
    console->sampled_games = played;
}

static void advance(void *context, struct progress progress) {
    struct console *console = context;
    double now = clock_now(), done = fmin((progress.played + progress.reused) / progress.total, 1);
    if (now < console->drawn_at + REDRAW_SECONDS)
        return;
    sample_rate(console, now, progress.played);
    char bar[BAR_WIDTH + 1] = {0};
    memset(bar, '.', BAR_WIDTH);
    memset(bar, '#', (size_t)(done * BAR_WIDTH));
    char *line = text_format("[%s] %3.0f%%", bar, floor(100 * done));
    if (console->rate > 0) {
        double left = ceil((1 - done) * progress.total / console->rate);
        text_append(&line, "  %s million games/s  %.0f:%02.0f:%02.0f left",
                    text_grouped(console->rate / 1e6).text, floor(left / 3600),
                    floor(fmod(left, 3600) / 60), fmod(left, 60));
    }
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    flockfile(stderr);
    console->drawn =
        fprintf(stderr, "\r%-*.*s", console->drawn, window.ws_col ? window.ws_col - 1 : 79, line) -
        1;
    funlockfile(stderr);
    console->drawn_at = now;
    free(line);
}

struct observer console_observer(struct console *console) {
    return (struct observer){console, tell, console->draws_bar ? advance : NULL};
}

char *console_quote(const char *word) {
    static const char PLAIN[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-+,";
    if (word[strspn(word, PLAIN)] == '\0')
        return text_copy(word);
    struct text_builder quoted;
    fputc('\'', text_begin(&quoted));
    for (; *word; word++)
        if (*word == '\'')
            fputs("'\\''", quoted.file);
        else
            fputc(*word, quoted.file);
    fputc('\'', quoted.file);
    return text_end(&quoted);
}
