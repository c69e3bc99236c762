#include "cli/console.h"

#include "base/json.h"
#include "base/os.h"
#include "base/system.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BAR_WIDTH = 24 };

static const double REDRAW_SECONDS = 0.1, SAMPLE_SECONDS = 1;
/* Without a terminal, the wait between lines of progress grows from the first of these to the
 * second. */
static const double FIRST_LINE_SECONDS = 5, MOST_LINE_SECONDS = 300;

struct console console_create(void) {
    return (struct console){.lock = lock_create(), .began = clock_now()};
}

void console_clear(struct console *console) {
    if (console->drawn)
        fprintf(stderr, "\r%*s\r", console->drawn, "");
    console->drawn = 0;
}

static void log_event(json_t *event) {
    char *line = json_spell(event, JSON_ENSURE_ASCII);
    fprintf(stderr, "%s\n", line);
    free(line);
    json_decref(event);
}

void console_print(struct console *console, const char *event, const char *prefix,
                   const char *message) {
    char *shown = text_printable(message, "\n");
    lock_take(console->lock);
    console_clear(console);
    fflush(stdout);
    if (console->logs_json)
        log_event(json_pack("{ss ss}", "event", event, "message", shown));
    else
        fprintf(stderr, "%s%s\n", prefix, shown);
    lock_release(console->lock);
    free(shown);
}

static void tell(void *context, enum urgency urgency, const char *message) {
    struct console *console = context;
    if (urgency == URGENCY_WARNING)
        console_print(console, "warning", "chips: warning: ", message);
    else if (!console->is_quiet)
        console_print(console, "note", "", message);
}

/* The rate is smoothed over the last few seconds, and leaves out the wait for the first games. */
static void sample_rate(struct console *console, double now, double played) {
    double seconds = now - console->sampled_at;
    double rate = (played - console->sampled_games) / seconds;
    if (console->sampled_games > 0 &&
        seconds < (console->rate > 0 ? SAMPLE_SECONDS : SAMPLE_SECONDS / 2))
        return;
    if (console->sampled_games > 0)
        console->rate = console->rate > 0 ? 0.7 * console->rate + 0.3 * rate : rate;
    console->sampled_at = now;
    console->sampled_games = played;
}

static double share_done(const struct console *console) {
    struct progress progress = console->progress;
    return progress.total > 0 ? fmin((progress.played + progress.reused) / progress.total, 1)
           : progress.points  ? (double)progress.points_done / (double)progress.points
                              : console->solved_share;
}

static char *describe_progress(const struct console *console, double now) {
    struct progress progress = console->progress;
    double done = share_done(console);
    char bar[BAR_WIDTH + 1] = {0};
    memset(bar, '.', BAR_WIDTH);
    memset(bar, '#', (size_t)(done * (double)BAR_WIDTH));
    char *line = text_format("[%s] %3.0f%%", bar, floor(100 * done));
    if (now < console->solved_at + SAMPLE_SECONDS)
        text_append(&line, progress.points ? "  %s: %.0f%%" : "  %s", console->task,
                    floor(100 * console->solved_share));
    if (progress.is_compiling)
        text_append(&line, "  compiling");
    if (console->rate > 0 && done < 1) {
        double left = ceil((1 - done) * progress.total / console->rate);
        bool is_fast = console->rate >= 1e7;
        text_append(&line, "  %s %sgames/s  %.0f:%02.0f:%02.0f left",
                    text_grouped(is_fast ? console->rate / 1e6 : ceil(console->rate)).text,
                    is_fast ? "million " : "", floor(left / 3600), floor(fmod(left, 3600) / 60),
                    fmod(left, 60));
    }
    return line;
}

/* The caller must hold the lock. */
static void show_progress(struct console *console, double now) {
    if (now < console->due)
        return;
    if (console->logs_json) {
        log_event(json_pack("{ss sf sf sb}", "event", "progress", "done", share_done(console),
                            "games_per_second", console->rate, "compiling",
                            console->progress.is_compiling));
        console->due = now + REDRAW_SECONDS;
        return;
    }

    char *line = describe_progress(console, now);
    if (console->draws_bar) {
        int width = (int)os_terminal_width() - 1;
        console->drawn = fprintf(stderr, "\r%-*.*s", console->drawn, width, line) - 1;
    } else {
        fprintf(stderr, "%s\n", line);
    }
    console->due =
        now + (console->draws_bar ? REDRAW_SECONDS : fmin(now - console->began, MOST_LINE_SECONDS));
    free(line);
}

static void advance(void *context, struct progress progress) {
    struct console *console = context;
    double now = clock_now();
    lock_take(console->lock);
    console->progress = progress;
    sample_rate(console, now, progress.played);
    show_progress(console, now);
    lock_release(console->lock);
}

static void solve(void *context, const char *task, double solved_share) {
    struct console *console = context;
    lock_take(console->lock);
    console->task = task;
    console->solved_share = solved_share;
    console->solved_at = clock_now();
    if (solved_share < 1 || console->progress.points)
        show_progress(console, console->solved_at);
    else
        console_clear(console);
    lock_release(console->lock);
}

struct observer console_observer(struct console *console) {
    console->draws_bar = !console->logs_json && os_terminal_width();
    console->due = console->began + (console->draws_bar || console->logs_json ? 2 * REDRAW_SECONDS
                                                                              : FIRST_LINE_SECONDS);
    return (struct observer){console, tell, console->is_quiet ? NULL : advance,
                             console->is_quiet ? NULL : solve};
}
