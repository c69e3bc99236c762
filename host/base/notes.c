#include "base/notes.h"

#include "base/clock.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

/* Arrays that are slow to write are saved less often, so that saving takes at most SAVE_SHARE of
 * the time. */
static const double SAVE_SECONDS = 2, SAVE_SHARE = 0.05, BYTES_A_SECOND = 2e8, HINT_SECONDS = 5;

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

static size_t size_of(const struct saved_progress *progress) {
    size_t size = 0;
    for (size_t i = 0; i < LENGTH(progress->arrays); i++)
        size += progress->arrays[i].size;
    return size;
}

static bool is_noted(const struct saved_progress *progress) {
    return progress->notes && progress->notes->context && size_of(progress) <= MOST_SAVED_BYTES &&
           digest_compare(&progress->key, &(struct digest){0}) != 0;
}

void progress_begin(struct saved_progress *progress) {
    struct bytes note;
    progress->began = clock_now();
    progress->due = progress->began +
                    fmax(SAVE_SECONDS, (double)size_of(progress) / BYTES_A_SECOND / SAVE_SHARE);
    if (!is_noted(progress) || !notes_read(progress->notes, progress->key, &note))
        return;
    struct reader reader = {note.data, note.size, false};
    for (size_t i = 0;
         size_of(progress) == note.size && i < LENGTH(progress->arrays) && progress->arrays[i].size;
         i++)
        reader_take(&reader, progress->arrays[i].data, progress->arrays[i].size);
    free(note.data);
}

static void show(const struct saved_progress *progress, double share_done, double now) {
    struct notes *notes = progress->notes;
    const char *hint =
        now > progress->began + HINT_SECONDS ? atomic_exchange(&notes->hint, NULL) : NULL;
    if (hint)
        observer_tell(notes->observer, URGENCY_NOTE, "%s", hint);
    observer_solve(notes->observer, "solving", share_done);
}

bool progress_is_due(const struct saved_progress *progress, double share_done) {
    struct notes *notes = progress->notes;
    if (!notes)
        return false;
    const struct saved_progress *shown = NULL;
    double now = clock_now();
    if (atomic_compare_exchange_strong(&notes->shown, &shown, progress) || shown == progress)
        show(progress, share_done, now);
    return is_noted(progress) &&
           (notes->is_closing ? !progress->has_saved_for_exit : now >= progress->due);
}

void progress_save(struct saved_progress *progress) {
    if (!is_noted(progress))
        return;
    struct bytes note = {0};
    double began = clock_now();
    bool is_closing = progress->notes->is_closing;
    for (size_t i = 0; i < LENGTH(progress->arrays) && progress->arrays[i].size; i++)
        bytes_put(&note, progress->arrays[i].data, progress->arrays[i].size);
    progress->notes->write(progress->notes->context, progress->key, &note, true);
    free(note.data);
    progress->due = clock_now() + fmax(SAVE_SECONDS, (clock_now() - began) / SAVE_SHARE);
    progress->has_saved = true;
    progress->has_saved_for_exit = is_closing;
}

void progress_end(struct saved_progress *progress) {
    const struct saved_progress *shown = progress;
    if (progress->notes)
        atomic_compare_exchange_strong(&progress->notes->shown, &shown, NULL);
}
