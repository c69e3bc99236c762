#include "base/notes.h"

#include "base/clock.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

/* Arrays that are slow to write are written less often, so that it takes at most a twentieth. */
static const double SAVE_SECONDS = 2, SAVE_SHARE = 0.05, HINT_SECONDS = 5;

bool notes_read(struct notes *notes, struct digest key, struct bytes *note) {
    *note = (struct bytes){0};
    return notes && notes->context && notes->read(notes->context, key, note);
}

void notes_write(struct notes *notes, struct digest key, struct bytes *note) {
    if (notes && notes->context)
        notes->write(notes->context, key, note, false);
    free(note->data);
    *note = (struct bytes){0};
}

static bool is_noted(const struct effort *effort) {
    return effort->notes && effort->notes->context &&
           digest_compare(&effort->key, &(struct digest){0}) != 0;
}

void effort_begin(struct effort *effort) {
    struct bytes note;
    effort->began = clock_now();
    effort->due = effort->began + SAVE_SECONDS;
    if (!is_noted(effort) || !notes_read(effort->notes, effort->key, &note))
        return;
    struct reader reader = {note.data, note.size, false};
    size_t size = 0;
    for (size_t i = 0; i < LENGTH(effort->arrays); i++)
        size += effort->arrays[i].size;
    for (size_t i = 0; size == note.size && i < LENGTH(effort->arrays) && effort->arrays[i].size;
         i++)
        reader_take(&reader, effort->arrays[i].data, effort->arrays[i].size);
    free(note.data);
}

static void show(const struct effort *effort, double share_done, double now) {
    struct notes *notes = effort->notes;
    const char *hint =
        now > effort->began + HINT_SECONDS ? atomic_exchange(&notes->hint, NULL) : NULL;
    if (hint)
        observer_tell(notes->observer, URGENCY_NOTE, "%s", hint);
    if (notes->observer->solve)
        notes->observer->solve(notes->observer->context, share_done);
}

bool effort_is_due(const struct effort *effort, double share_done) {
    struct notes *notes = effort->notes;
    if (!notes)
        return false;
    const struct effort *shown = NULL;
    double now = clock_now();
    if (atomic_compare_exchange_strong(&notes->shown, &shown, effort) || shown == effort)
        show(effort, share_done, now);
    return is_noted(effort) && (notes->is_closing || now >= effort->due);
}

void effort_save(struct effort *effort) {
    if (!is_noted(effort))
        return;
    struct bytes note = {0};
    double began = clock_now();
    for (size_t i = 0; i < LENGTH(effort->arrays) && effort->arrays[i].size; i++)
        bytes_put(&note, effort->arrays[i].data, effort->arrays[i].size);
    effort->notes->write(effort->notes->context, effort->key, &note, true);
    free(note.data);
    effort->due = clock_now() + fmax(SAVE_SECONDS, (clock_now() - began) / SAVE_SHARE);
    while (effort->notes->is_closing)
        pause();
}

void effort_end(struct effort *effort) {
    const struct effort *shown = effort;
    if (effort->notes)
        atomic_compare_exchange_strong(&effort->notes->shown, &shown, NULL);
}
