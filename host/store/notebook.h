/* The file checkpoint.notes, which stores a result folder's notes (base/notes.h): exact values,
 * trained policies and other work that is worth keeping between runs. All of it can be worked out
 * again, so a note that is damaged, unknown or cannot be written is ignored. */
#ifndef CHIPS_STORE_NOTEBOOK_H
#define CHIPS_STORE_NOTEBOOK_H

#include "base/notes.h"
#include "store/folder.h"

extern const char NOTEBOOK_NAME[];

struct notebook;

/* Both return NULL on failure. Writing to a notebook that was opened to read does nothing. */
struct notebook *notebook_open(struct folder *folder, struct error *error);
struct notebook *notebook_open_to_read(const char *folder, struct error *error);
void notebook_close(struct notebook *notebook);

/* Returns the interface for reading and writing notes. It lasts as long as the notebook. */
struct notes *notebook_notes(struct notebook *notebook);
/* Copies the notes that `into` lacks, except scratch notes. */
void notebook_import(struct notebook *into, struct notebook *from);
/* Deletes the scratch notes, which hold the state of unfinished computations. */
void notebook_drop_scratch(struct notebook *notebook);

#endif
