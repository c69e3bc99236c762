/* Notes outlive a run: what the solver found, and how far it had come with what it did not finish.
 * Whoever runs the solver supplies the storage. Every function takes NULL for no notes at all. */
#ifndef CHIPS_BASE_NOTES_H
#define CHIPS_BASE_NOTES_H

#include "base/bytes.h"
#include "base/digest.h"
#include "base/observer.h"

#include <stdatomic.h>

/* Any thread may use them. A note that is lost only costs its work again. */
struct notes {
    void *context; /* NULL if nothing is stored, and solvers only show their progress. */
    bool (*read)(void *context, struct digest key, struct bytes *note);
    void (*write)(void *context, struct digest key, const struct bytes *note, bool is_scratch);

    const struct observer *observer;
    const char *_Atomic hint; /* Told once, when a saved_progress has gone on for long. */
    _Atomic(const struct saved_progress *) shown; /* The one whose progress is. */
    atomic_bool is_closing;                       /* A signal is about to end the process. */
};

/* False if there is none. Otherwise the caller frees the data. */
bool notes_read(struct notes *notes, struct digest key, struct bytes *note);
/* Frees the data. */
void notes_write(struct notes *notes, struct digest key, struct bytes *note);

/* Long work on some arrays. It notes them now and then, as scratch that lasts only until the run is
 * finished, and a later attempt goes on from there. */
struct saved_progress {
    struct notes *notes;
    struct digest key; /* All zeros to note nothing. */
    struct {
        void *data;
        size_t size;
    } arrays[4];
    double began, due;
    bool has_saved_for_exit;
};

/* Fills the arrays from a note, if there is one. */
void progress_begin(struct saved_progress *progress);
/* Reports progress, and says whether to call progress_save(). Several threads may ask at once. */
bool progress_is_due(const struct saved_progress *progress, double share_done);
void progress_save(struct saved_progress *progress);
void progress_end(struct saved_progress *progress);

#endif
