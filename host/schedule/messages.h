/* Encodes and decodes the MPI messages between rank 0, which hands out the games, and the other
 * ranks, which play them. */
#ifndef CHIPS_SCHEDULE_MESSAGES_H
#define CHIPS_SCHEDULE_MESSAGES_H

#include "sim/device.h"

enum message {
    /* Rank 0 sends these. */
    MESSAGE_OPEN,   /* Open your device. Answered by HELLO or FAILED. */
    MESSAGE_LAUNCH, /* Answered by PLAYED or FAILED. */
    MESSAGE_STOP,   /* Answered by BYE. */

    /* The other ranks send these. */
    MESSAGE_HELLO,    /* Carries the rank's struct device_info. */
    MESSAGE_BUILDING, /* The oldest launch waits for a kernel to be built. */
    MESSAGE_PLAYED,
    MESSAGE_FAILED, /* The rank then only waits for STOP. */
    MESSAGE_BYE,
};

/* A message starts with its type. The message_read_ functions expect a reader that is past it. */
struct bytes message_begin(enum message type);

/* A job is left out of the message if it is `*last`, the job that was last sent to that rank. The
 * sender and the receiver each keep their own `last`. */
struct bytes message_launch(const struct launch *launch, struct job **last);
void message_read_launch(struct reader *reader, struct launch *launch, struct job **last);

struct bytes message_played(const struct launch *launch);
void message_read_played(struct reader *reader, struct launch *launch);

struct bytes message_failed(const struct error *failure);
void message_read_failed(struct reader *reader, struct error *failure);

#endif
