/* checkpoint.notes, which stores a folder's notes. All in it can be worked out again, so a note
 * that is damaged, unknown or cannot be written is passed over. */
#ifndef CHIPS_STORE_NOTEBOOK_H
#define CHIPS_STORE_NOTEBOOK_H

#include "base/notes.h"
#include "store/folder.h"

extern const char NOTEBOOK_NAME[];

struct notebook;

/* NULL on failure. What is written to one that was opened to read is dropped. */
struct notebook *notebook_open(struct folder *folder, struct error *error);
struct notebook *notebook_open_to_read(const char *folder, struct error *error);
void notebook_close(struct notebook *notebook);

/* They last as long as the notebook. */
struct notes *notebook_notes(struct notebook *notebook);
/* Copies the notes that `into` lacks, but for scratch. */
void notebook_import(struct notebook *into, struct notebook *from);
void notebook_drop_scratch(struct notebook *notebook);

#endif
