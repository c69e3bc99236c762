#include "engine/opencl/crash.h"

#include "base/memory.h"
#include "base/os.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MARKER_FREE, MARKER_TAKEN, MARKER_WRITTEN };

struct crash_marker {
    atomic_int state;
    char text[1500];
};

/* A signal handler can reach nothing but globals. */
static struct crash_marker markers[64];
static atomic_bool is_installed;

static void on_crash(void) {
    const char *last = NULL; /* Builds that run side by side have the same marker. */
    for (size_t i = 0; i < LENGTH(markers); i++)
        if (markers[i].state == MARKER_WRITTEN && (!last || strcmp(last, markers[i].text) != 0)) {
            last = markers[i].text;
            (void)!write(STDERR_FILENO, last, (unsigned)strlen(last));
        }
    if (last)
        _Exit(STATUS_FAILURE);
}

struct crash_marker *crash_begin(const struct device_info *device, const char *kernel_kind,
                                 const char *advice) {
    if (!atomic_exchange(&is_installed, true))
        os_catch_crashes(on_crash);
    for (struct crash_marker *marker = markers; marker < markers + LENGTH(markers); marker++) {
        if (!atomic_compare_exchange_strong(&marker->state, &(int){MARKER_FREE}, MARKER_TAKEN))
            continue;
        snprintf(
            marker->text, sizeof marker->text,
            "\nchips: crashed while device %d (%.200s) had the %s kernel; try --kernel %s, a "
            "newer driver, or --device builtin, or %.1000s. A run resumes from its checkpoint.\n",
            device->index, device->name, kernel_kind,
            strcmp(kernel_kind, "gpu") == 0 ? "cpu" : "gpu", advice);
        marker->state = MARKER_WRITTEN;
        return marker;
    }
    return NULL;
}

void crash_end(struct crash_marker *marker) {
    if (marker)
        marker->state = MARKER_FREE;
}
