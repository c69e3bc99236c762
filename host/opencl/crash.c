#include "opencl/crash.h"

#include "base/memory.h"
#include "base/os.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { NOTE_FREE, NOTE_TAKEN, NOTE_WRITTEN };

struct crash_note {
    atomic_int state;
    char text[1500];
};

/* A signal handler can reach nothing but globals. */
static struct crash_note notes[64];
static atomic_bool is_installed;

static void on_crash(void) {
    const char *last = NULL; /* Builds that run side by side have the same note. */
    for (size_t i = 0; i < LENGTH(notes); i++)
        if (notes[i].state == NOTE_WRITTEN && (!last || strcmp(last, notes[i].text) != 0)) {
            last = notes[i].text;
            (void)!write(STDERR_FILENO, last, (unsigned)strlen(last));
        }
    if (last)
        _Exit(STATUS_FAILURE);
}

struct crash_note *crash_begin(const struct device_info *device, const char *shape,
                               const char *advice) {
    if (!atomic_exchange(&is_installed, true))
        os_catch_crashes(on_crash);
    for (struct crash_note *note = notes; note < notes + LENGTH(notes); note++) {
        if (!atomic_compare_exchange_strong(&note->state, &(int){NOTE_FREE}, NOTE_TAKEN))
            continue;
        snprintf(
            note->text, sizeof note->text,
            "\nchips: crashed while device %d (%.200s) had the %s kernel; try --kernel %s, a "
            "newer driver, or --device builtin, or %.1000s. A run resumes from its checkpoint.\n",
            device->index, device->name, shape, strcmp(shape, "gpu") == 0 ? "cpu" : "gpu", advice);
        note->state = NOTE_WRITTEN;
        return note;
    }
    return NULL;
}

void crash_end(struct crash_note *note) {
    if (note)
        note->state = NOTE_FREE;
}
