/* The random numbers of every game. They come from Philox, a counter-based generator, so any word
 * of any game can be computed from the seed alone, in any order. This header compiles as C11 and as
 * OpenCL C, so that the host and every kernel draw the same numbers. Any change to what it yields
 * needs a new STREAM_VERSION. */
#ifndef CHIPS_STREAM_H
#define CHIPS_STREAM_H

#ifdef __OPENCL_VERSION__
typedef ushort uint16_t; /* Random123 defines the other widths. */
#else
#include <Random123/philox.h>
#include <stdint.h>
#endif

#define STREAM_VERSION 1

#ifndef SPLIT_PRODUCT /* See prelude.cl. */
#define SPLIT_PRODUCT mulhilo32
#endif

/* Each game reads several independent sequences of 32-bit words: its dice, the two halves of the
 * 64-bit "choices" that pick among moves, and the 16-bit "coins" that decide when a learner
 * explores. The host's search for weights has a sequence too. */
enum sequence {
    SEQUENCE_DICE,
    SEQUENCE_CHOICE_HIGH,
    SEQUENCE_CHOICE_LOW,
    SEQUENCE_COINS,
    SEQUENCE_SEARCH
};

enum {
    QUAD = 4,           /* A "quad" is four consecutive games. One Philox call gives each a word. */
    DICE_ATTEMPTS = 64, /* Tries at a dice word. Each is rejected with a chance below 1/4. */
    COIN_RANGE = 65536, /* A coin is half a word. */
    ROUND_SHIFT = 16,   /* Round n of a tournament, from 0, has the purpose n << ROUND_SHIFT. */
};

struct stream {
    uint64_t seed;
    uint32_t purpose; /* 0 for evaluation, k for training round k. See ROUND_SHIFT too. */
    uint32_t seat;    /* The player's seat in a match, and otherwise 0. */
};

/* How one word becomes several exactly uniform rolls: Lemire's multiply-and-reject method, applied
 * to all of them at once. */
struct dice_batch {
    uint32_t rolls;        /* Rolls in one word. */
    uint32_t span;         /* The number of ways in which they can fall. */
    uint32_t reject_below; /* 2^32 modulo span. */
};

/* The part of Philox's counter that says which of a game's words is wanted. */
static inline uint32_t stream_counter_word(uint32_t sequence, uint32_t word, uint32_t attempt) {
    return word | sequence << 8 | attempt << 16;
}

/* Returns one word for each game of a quad. The quad's number goes in the two counter words that
 * Philox's first round does not multiply, so four of the twenty products are the same for
 * neighbouring quads. */
static inline philox4x32_ctr_t stream_quad(struct stream stream, uint64_t quad,
                                           uint32_t counter_word) {
    philox4x32_ctr_t counter = {
        {stream.purpose, (uint32_t)quad, counter_word | stream.seat << 24, (uint32_t)(quad >> 32)}};
    philox4x32_key_t key = {{(uint32_t)stream.seed, (uint32_t)(stream.seed >> 32)}};
    return philox4x32(counter, key);
}

static inline uint32_t stream_word(struct stream stream, uint64_t game, uint32_t counter_word) {
    philox4x32_ctr_t words = stream_quad(stream, game / QUAD, counter_word);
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
        bits = stream_word(stream, game, stream_counter_word(SEQUENCE_DICE, word, attempt));
    return bits;
}

/* Takes a face below `sides` from a word. The word is read as a fraction in [0, 1): multiplying it
 * by `sides` gives the face as the whole part, and leaves a new fraction in `bits`. */
static inline uint32_t stream_take_face(uint32_t *bits, uint32_t sides) {
    uint32_t face;
    *bits = SPLIT_PRODUCT(*bits, sides, &face);
    return face;
}

/* Takes a pick below `moves` from a 64-bit fraction, as stream_take_face() takes a face. */
static inline uint32_t stream_take_choice(uint64_t *bits, uint32_t moves) {
    uint32_t low = (uint32_t)*bits;
    uint32_t carry = stream_take_face(&low, moves);
    uint64_t high = (uint64_t)(uint32_t)(*bits >> 32) * moves + carry;
    *bits = high << 32 | low;
    return (uint32_t)(high >> 32);
}

/* A coin below `explore` makes a learner's move a random one. A coin below the value returned here
 * also settles the game: it explores no more, and its moves start to earn credit. */
static inline uint32_t stream_settle_below(uint32_t explore) {
    return explore - explore / 4;
}

/* A word holds the coins of two steps, with the even step's in its high half. */
static inline uint32_t stream_coin(uint32_t bits, uint32_t step) {
    return step & 1 ? bits & 0xffff : bits >> 16;
}

#endif
