/* The messages between rank 0, which hands out the games, and the ranks that play for it. */
#ifndef CHIPS_SCHEDULE_MESSAGES_H
#define CHIPS_SCHEDULE_MESSAGES_H

#include "sim/device.h"

enum message {
    /* From rank 0. */
    MESSAGE_OPEN,   /* Answered by HELLO or FAILED. */
    MESSAGE_LAUNCH, /* Answered by PLAYED or FAILED. */
    MESSAGE_STOP,   /* Answered by BYE. */

    /* To rank 0. */
    MESSAGE_HELLO,    /* A struct device_info. */
    MESSAGE_BUILDING, /* The oldest launch waits for a kernel to be built. */
    MESSAGE_PLAYED,
    MESSAGE_FAILED, /* The rank then only waits for STOP. */
    MESSAGE_BYE,
};

/* A message starts with its type. The functions that read one take it from after that. */
struct bytes message_begin(enum message type);

/* A job is sent only if it is not `*last`, the one that went before it. Both ends keep theirs. */
struct bytes message_launch(const struct launch *launch, struct job **last);
void message_read_launch(struct reader *reader, struct launch *launch, struct job **last);

struct bytes message_played(const struct launch *launch);
void message_read_played(struct reader *reader, struct launch *launch);

struct bytes message_failed(const struct error *failure);
void message_read_failed(struct reader *reader, struct error *failure);

#endif
