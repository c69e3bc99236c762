/* Draws the random numbers of four games on the GPU, and turns their dice words into rolls. */
#include "gpu/work_group.cl"

/* Four consecutive games, which share their Philox calls. */
struct quad {
    struct stream stream;
    ulong number; /* The first game's number, divided by QUAD. */
};

/* One throw. `first_die` is the column of the first die alone, and with `others` added to it, the
 * column of all the dice. */
struct dice_throw {
    uint first_die, others;
};

INLINE void draw_words(const struct quad *quad, enum sequence sequence, uint word, uint attempt,
                       uint bits[QUAD]) {
    philox4x32_ctr_t words =
        stream_quad(quad->stream, quad->number, stream_counter_word(sequence, word, attempt));
    EACH_LANE(lane) {
        bits[lane] = words.v[lane];
    }
}

INLINE bool any_is_rejected(struct dice_batch batch, const uint bits[QUAD]) {
    uint least = UINT_MAX;
    EACH_LANE(lane) {
        least = min(least, bits[lane] * batch.span);
    }
    return least < batch.reject_below;
}

/* Draws one dice word for each game, and redraws as stream_accept_dice() does. */
INLINE void draw_dice(const struct work_group *group, const struct quad *quad, uint word,
                      uint bits[QUAD]) {
    struct dice_batch batch = group->task.dice.batch;
    draw_words(quad, SEQUENCE_DICE, word, 0, bits);
#pragma unroll 1
    for (uint attempt = 1; any_is_rejected(batch, bits) && attempt < DICE_ATTEMPTS; attempt++) {
        uint again[QUAD];
        draw_words(quad, SEQUENCE_DICE, word, attempt, again);
        EACH_LANE(lane) {
            bits[lane] = bits[lane] * batch.span < batch.reject_below ? again[lane] : bits[lane];
        }
    }
}

/* With `is_halved`, the low halves are left 0. See `doubtful_from` in struct graph_form. */
INLINE void draw_choices(const struct quad *quad, uint word, bool is_halved, ulong choices[QUAD]) {
    uint high[QUAD];
    uint low[QUAD] = {0, 0, 0, 0};
    draw_words(quad, SEQUENCE_CHOICE_HIGH, word, 0, high);
    if (!is_halved)
        draw_words(quad, SEQUENCE_CHOICE_LOW, word, 0, low);
    EACH_LANE(lane) {
        choices[lane] = upsample(high[lane], low[lane]);
    }
}

/* Takes the next roll of each game from its dice word, by the `faces` of struct dice_layout. */
INLINE void roll_odd_dice(const struct work_group *group, uint bits[QUAD],
                          struct dice_throw rolls[QUAD]) {
    const struct dice_layout *dice = &group->task.dice;
    __global const ushort *faces = TABLE(ushort, group->tables, dice->faces);
    EACH_LANE(lane) {
        rolls[lane] = (struct dice_throw){0, 0};
    }

#pragma unroll 1
    for (uint die = 0; die < dice->count; die++) {
        uint sides = *faces++;
        HOLD(faces);
        EACH_LANE(lane) {
            uint number = faces[stream_take_face(&bits[lane], sides)];
            rolls[lane] =
                die ? (struct dice_throw){rolls[lane].first_die, rolls[lane].others + number}
                    : (struct dice_throw){number, 0};
        }
        faces += sides;
    }

    if (!dice->columns)
        return;
    EACH_LANE(lane) {
        uint first = rolls[lane].first_die;
        rolls[lane].others =
            TABLE(ushort, group->tables, dice->columns)[first + rolls[lane].others] - first;
    }
}

/* Takes the next roll of each game from its dice word. */
INLINE void roll_dice(const struct work_group *group, uint bits[QUAD],
                      struct dice_throw rolls[QUAD]) {
    const struct dice_layout *dice = &group->task.dice;
    uint count = TWO_D6 ? 2 : dice->count;
    uint sides = TWO_D6 ? 6 : dice->sides[0];
    if (!TWO_D6 && dice->faces) {
        roll_odd_dice(group, bits, rolls);
        return;
    }

    EACH_LANE(lane) {
        rolls[lane] = (struct dice_throw){stream_take_face(&bits[lane], sides), 0};
    }
    if (count % 2 == 0) {
        EACH_LANE(lane) {
            rolls[lane].others = stream_take_face(&bits[lane], sides);
        }
    }

#pragma unroll 1
    for (uint left = count; left > 2; left -= 2) {
        EACH_LANE(lane) {
            uint face = stream_take_face(&bits[lane], sides);
            rolls[lane].others += face + stream_take_face(&bits[lane], sides);
        }
    }
}
