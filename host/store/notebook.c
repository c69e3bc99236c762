#include "store/notebook.h"

#include "base/catalog.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/thread.h"
#include "store/journal.h"

const char NOTEBOOK_NAME[] = "checkpoint.notes";

/* Raise the format whenever a note's key or content changes its meaning. */
enum { NOTES_FORMAT = 1, MOST_SCRATCH = 1 << 30, LEAST_WASTE = 64 << 20 };

/* An index entry for one note. */
struct note_entry {
    struct digest key;
    struct extent extent; /* Its size is 0 once the note is dropped. */
    bool is_scratch;
};

struct notebook {
    struct notes notes;
    struct lock *lock;
    struct journal journal;
    struct catalog index; /* Numbers the keys of `entries`, oldest first. */
    struct note_entry *entries;
    size_t capacity;
    uint64_t live_bytes[2]; /* The bytes in use, indexed by is_scratch. */
};

static struct note_entry *find(const struct notebook *notebook, struct digest key) {
    uint32_t number = catalog_find(&notebook->index, &key, sizeof key);
    return number == NOT_IN_CATALOG ? NULL : &notebook->entries[number];
}

static void drop(struct notebook *notebook, struct note_entry *entry) {
    notebook->live_bytes[entry->is_scratch] -= entry->extent.size;
    entry->extent.size = 0;
}

static void place(struct notebook *notebook, struct note_entry wanted) {
    struct note_entry *entry = find(notebook, wanted.key);
    if (entry)
        drop(notebook, entry);
    uint32_t number = catalog_add(&notebook->index, &wanted.key, sizeof wanted.key);
    RESERVE(notebook->entries, notebook->capacity, number + 1);
    notebook->entries[number] = wanted;
    notebook->live_bytes[wanted.is_scratch] += wanted.extent.size;
}

/* A payload is the format, the key, whether it is scratch, and the note. */
static bool take_heading(struct reader *payload, struct note_entry *entry) {
    if (reader_number(payload) != NOTES_FORMAT)
        return false;
    reader_take(payload, entry->key.bytes, sizeof entry->key);
    entry->is_scratch = reader_number(payload);
    return !payload->overrun;
}

static void index_page(void *notebook, struct reader payload, struct extent extent) {
    struct note_entry entry = {.extent = extent};
    if (take_heading(&payload, &entry))
        place(notebook, entry);
}

/* Drops the oldest scratch notes until at most `most_scratch` bytes of them are left, and compacts
 * the file. */
static void trim(struct notebook *notebook, uint64_t most_scratch) {
    struct extent **kept = NEW_ARRAY(struct extent *, notebook->index.count);
    struct error ignored = {0};
    size_t count = 0;
    for (size_t i = 0; i < notebook->index.count; i++) {
        struct note_entry *entry = &notebook->entries[i];
        if (entry->is_scratch && notebook->live_bytes[true] > most_scratch)
            drop(notebook, entry);
        if (entry->extent.size)
            kept[count++] = &entry->extent;
    }
    journal_keep(&notebook->journal, kept, count, &ignored);
    error_clear(&ignored);
    free(kept);
}

static bool read_note(void *context, struct digest key, struct bytes *note) {
    struct notebook *notebook = context;
    struct error ignored = {0};
    struct bytes buffer = {0};
    struct reader payload;
    lock_take(notebook->lock);
    const struct note_entry *entry = find(notebook, key);
    bool found = entry && entry->extent.size &&
                 journal_read(&notebook->journal, entry->extent, &buffer, &payload, &ignored) &&
                 take_heading(&payload, &(struct note_entry){0});
    lock_release(notebook->lock);
    if (found)
        bytes_put(note, payload.data, payload.left);
    free(buffer.data);
    error_clear(&ignored);
    return found;
}

static void write_note(void *context, struct digest key, const struct bytes *note,
                       bool is_scratch) {
    struct notebook *notebook = context;
    if (!notebook->journal.is_writable)
        return;
    struct error ignored = {0};
    struct bytes payload = {0};
    struct note_entry entry = {.key = key, .is_scratch = is_scratch};
    bytes_put_number(&payload, NOTES_FORMAT);
    bytes_put(&payload, key.bytes, sizeof key);
    bytes_put_number(&payload, is_scratch);
    lock_take(notebook->lock);
    const uint64_t *live = notebook->live_bytes;
    if (journal_append(&notebook->journal, &payload, note, &entry.extent, &ignored)) {
        place(notebook, entry);
        if (live[true] > MOST_SCRATCH ||
            notebook->journal.size > 2 * (live[false] + live[true]) + LEAST_WASTE)
            trim(notebook, MOST_SCRATCH / 2);
    }
    lock_release(notebook->lock);
    free(payload.data);
    error_clear(&ignored);
}

static struct notebook *open_path(char *path, bool writable, struct error *error) {
    if (!path)
        return NULL;
    struct notebook *notebook = NEW(struct notebook);
    *notebook =
        (struct notebook){.notes = {.context = notebook, .read = read_note, .write = write_note},
                          .lock = lock_create()};
    bool opened = journal_open(&notebook->journal, path, writable, index_page, notebook, error);
    free(path);
    if (opened && writable && notebook->journal.damaged)
        trim(notebook, MOST_SCRATCH);
    if (opened)
        return notebook;
    notebook_close(notebook);
    return NULL;
}

struct notebook *notebook_open(struct folder *folder, struct error *error) {
    return open_path(folder_claim(folder, NOTEBOOK_NAME, error), true, error);
}

struct notebook *notebook_open_to_read(const char *folder, struct error *error) {
    return open_path(text_format("%s/%s", folder, NOTEBOOK_NAME), false, error);
}

void notebook_close(struct notebook *notebook) {
    if (!notebook)
        return;
    journal_close(&notebook->journal);
    catalog_free(&notebook->index);
    lock_destroy(notebook->lock);
    free(notebook->entries);
    free(notebook);
}

struct notes *notebook_notes(struct notebook *notebook) {
    return &notebook->notes;
}

void notebook_import(struct notebook *into, struct notebook *from) {
    for (size_t i = 0; i < from->index.count; i++) {
        const struct note_entry *entry = &from->entries[i];
        struct bytes note;
        if (!entry->is_scratch && !find(into, entry->key) &&
            notes_read(&from->notes, entry->key, &note))
            notes_write(&into->notes, entry->key, &note);
    }
}

void notebook_drop_scratch(struct notebook *notebook) {
    lock_take(notebook->lock);
    if (notebook->journal.is_writable && notebook->journal.size > notebook->live_bytes[false])
        trim(notebook, 0);
    lock_release(notebook->lock);
}
