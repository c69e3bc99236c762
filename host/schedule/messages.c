#include "schedule/messages.h"

struct bytes message_begin(enum message type) {
    struct bytes message = {0};
    bytes_put_number(&message, type);
    return message;
}

struct bytes message_launch(const struct launch *launch, struct job **last) {
    struct bytes message = message_begin(MESSAGE_LAUNCH);
    for (const struct game_chunk *chunk = launch->chunks; chunk < launch->chunks + launch->count;
         chunk++) {
        range_encode(chunk->range, &message);
        bytes_put_number(&message, chunk->job != *last);
        if (chunk->job == *last)
            continue;
        job_encode(chunk->job, &message);
        job_release(*last);
        *last = job_retain(chunk->job);
    }
    return message;
}

void message_read_launch(struct reader *reader, struct launch *launch, struct job **last) {
    while (reader->left) {
        struct range range = range_decode(reader);
        if (reader_number(reader)) {
            job_release(*last);
            *last = job_decode(reader);
        }
        launch_add(launch, *last, range, NULL);
    }
}

struct bytes message_played(const struct launch *launch) {
    struct bytes message = message_begin(MESSAGE_PLAYED);
    bytes_put_number(&message, (uint64_t)(launch->seconds * 1e6));
    bytes_put_number(&message, (uint64_t)(launch->slowest_build * 1e6));
    bytes_put_number(&message, launch->kernel_kinds);
    bytes_put(&message, launch->moved, sizeof launch->moved);
    for (size_t i = 0; i < launch->count; i++) {
        const struct counts *counts = &launch->chunks[i].counts;
        bytes_put_number(&message, counts->size);
        bytes_put_number(&message, counts->keys);
        counts_encode(counts, &message);
    }
    return message;
}

void message_read_played(struct reader *reader, struct launch *launch) {
    launch->seconds = (double)reader_number(reader) * 1e-6;
    launch->slowest_build = (double)reader_number(reader) * 1e-6;
    launch->kernel_kinds = reader_small(reader);
    reader_take(reader, launch->moved, sizeof launch->moved);
    for (size_t i = 0; i < launch->count; i++) {
        size_t size = reader_number(reader);
        launch->chunks[i].counts = counts_create(size, reader_number(reader));
        counts_add_encoded(&launch->chunks[i].counts, reader);
    }
}

struct bytes message_failed(const struct error *failure) {
    struct bytes message = message_begin(MESSAGE_FAILED);
    bytes_put_number(&message, (unsigned)failure->status);
    bytes_put_text(&message, failure->message);
    return message;
}

void message_read_failed(struct reader *reader, struct error *failure) {
    failure->status = (int)reader_number(reader);
    failure->message = reader_text(reader);
}
