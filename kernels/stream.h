/* The random stream. This header compiles as C11 and as OpenCL C, so that the host and every kernel
 * draw the same numbers. Any change to what it yields needs a new STREAM_VERSION. */
#ifndef CHIPS_STREAM_H
#define CHIPS_STREAM_H

#ifdef __OPENCL_VERSION__
typedef ushort uint16_t; /* Random123 defines the other widths. */
#else
#include <Random123/philox.h>
#include <stdint.h>
#endif

#define STREAM_VERSION 1

/* Each game reads several independent sequences of 32-bit words. */
enum sequence {
    SEQUENCE_DICE,
    SEQUENCE_CHOICE_HIGH,
    SEQUENCE_CHOICE_LOW,
    SEQUENCE_COINS,
    SEQUENCE_SEARCH
};

enum {
    QUAD = 4,           /* One Philox call gives a word to each of four consecutive games. */
    DICE_ATTEMPTS = 64, /* Each is rejected with a chance below 1/4. */
    COIN_RANGE = 65536, /* A coin is half a word. */
};

struct stream {
    uint64_t seed;
    uint32_t purpose; /* 0 for evaluation, k for training round k. */
    uint32_t seat;    /* In a match. */
};

/* How a word becomes rolls: Lemire's multiply-and-reject, batched. */
struct dice_batch {
    uint32_t rolls;        /* Rolls in one word. */
    uint32_t span;         /* The number of ways in which they can fall. */
    uint32_t reject_below; /* 2^32 modulo span. */
};

static inline uint32_t stream_place(uint32_t sequence, uint32_t word, uint32_t attempt) {
    return word | sequence << 8 | attempt << 16;
}

/* The quad's number goes in the two counter words that Philox's first round does not multiply, so
 * four of the twenty products are the same for neighbouring games. */
static inline philox4x32_ctr_t stream_quad(struct stream stream, uint64_t quad, uint32_t place) {
    philox4x32_ctr_t counter = {
        {stream.purpose, (uint32_t)quad, place | stream.seat << 24, (uint32_t)(quad >> 32)}};
    philox4x32_key_t key = {{(uint32_t)stream.seed, (uint32_t)(stream.seed >> 32)}};
    return philox4x32(counter, key);
}

static inline uint32_t stream_word(struct stream stream, uint64_t game, uint32_t place) {
    philox4x32_ctr_t words = stream_quad(stream, game / QUAD, place);
    /* Indexing by a variable would put the words on a GPU's stack. */
    uint32_t even = game & 2 ? words.v[2] : words.v[0];
    uint32_t odd = game & 2 ? words.v[3] : words.v[1];
    return game & 1 ? odd : even;
}

/* Given the first attempt at a game's dice word, returns the attempt that is accepted. */
static inline uint32_t stream_accept_dice(struct stream stream, struct dice_batch batch,
                                          uint64_t game, uint32_t word, uint32_t bits) {
    for (uint32_t attempt = 1; bits * batch.span < batch.reject_below && attempt < DICE_ATTEMPTS;
         attempt++)
        bits = stream_word(stream, game, stream_place(SEQUENCE_DICE, word, attempt));
    return bits;
}

/* A word is a fraction. Multiplying it by n gives a digit below n, and leaves a new fraction. */
static inline uint32_t stream_take_face(uint32_t *bits, uint32_t sides) {
    uint64_t product = (uint64_t)*bits * sides;
    *bits = (uint32_t)product;
    return (uint32_t)(product >> 32);
}

static inline uint32_t stream_take_choice(uint64_t *bits, uint32_t moves) {
    uint64_t high = (*bits >> 32) * moves + ((*bits & 0xffffffffU) * moves >> 32);
    *bits *= moves;
    return (uint32_t)(high >> 32);
}

/* A coin below `explore` makes a learner's move a random one. A coin below this also ends the
 * game's exploring, and starts the part of it that earns credit. */
static inline uint32_t stream_settle_below(uint32_t explore) {
    return explore - explore / 4;
}

static inline uint32_t stream_coin(uint32_t bits, uint32_t step) {
    return step & 1 ? bits & 0xffff : bits >> 16;
}

#endif
