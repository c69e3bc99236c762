/* The messages between rank 0, which runs the show, and the ranks that play for it. Each starts
 * with its type, and the rest is in the encoding of base/bytes.h. */
#ifndef CHIPS_RUN_PROTOCOL_H
#define CHIPS_RUN_PROTOCOL_H

#include "base/bytes.h"

#include <jansson.h>

enum message {
    /* From rank 0. */
    MESSAGE_CONFIG, /* The packed config. Answered by HELLO or FAILED. */
    MESSAGE_JOB,    /* Its id, its point, the size of its graph, and its learner if it has one. */
    MESSAGE_RANGE,  /* The first and the end, for the last JOB. Answered by BATCH or FAILED. */
    MESSAGE_STOP,   /* Answered by BYE. */

    /* To rank 0. */
    MESSAGE_HELLO,  /* The device. */
    MESSAGE_BATCH,  /* Microseconds, the kernel, and the counts. */
    MESSAGE_FAILED, /* The status and the message. The rank then only waits for STOP. */
    MESSAGE_BYE,
};

struct bytes message_begin(enum message type);

/* Takes over the reference to `json`. */
struct bytes message_with_json(enum message type, json_t *json);
json_t *message_json(struct reader *reader);

#endif
