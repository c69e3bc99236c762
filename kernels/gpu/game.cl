/* Plays four games on the GPU from start to end, whether they follow a graph or are played
 * directly. In a variant that needs only one of the two, IS_DIRECT is a constant and the compiler
 * drops the other. */
#include "gpu/direct.cl"
#include "gpu/graph.cl"

/* A step through a graph with no choices costs less than its dice do. So this many such walks take
 * their steps together, on dice that are drawn once. */
#define WALKS_IN_STEP (LOCAL_TABLES && !DIRECT && !CHOICES && !MATCH ? MOST_WALKS_IN_STEP : 1)
#define EACH_WALK(w, group)                                                                        \
    _Pragma("unroll") for (uint w = 0; w < WALKS_IN_STEP && (!w || w < (group)->piece.walks); w++)

/* One walk's four games. */
struct walk_games {
    struct walk walk;  /* A private copy, so that the fields in use stay in registers. */
    uint starts[QUAD]; /* The `node` at which each game starts, in a graph. */
    struct graph_game graph[QUAD];
    struct direct_game direct[QUAD];
};

/* The job's walk that a piece plays at this index. With PAIRS, every piece starts with the job's
 * first walk, which the others are compared with. */
INLINE struct walk walk_at(const struct work_group *group, uint index) {
    return group->tables.walks[PAIRS && !index ? 0 : group->piece.first_walk + index];
}

INLINE void take_up_walk(const struct work_group *group, struct walk_games *games, uint index) {
    games->walk = walk_at(group, index);
    /* Only a plain board has direct play in local memory. Saying so drops the code for others. */
    games->walk.places = LOCAL_TABLES ? 0 : games->walk.places;
    uint start =
        LOCAL_TABLES && !DIRECT ? local_node(group, &games->walk, group->ends) : group->ends;
    EACH_LANE(lane) {
        games->starts[lane] = start;
    }
}

/* `wanted` has a bit for each game to play. The others are over at once. */
INLINE void begin_games(const struct work_group *group, struct walk_games *games, uint wanted) {
    const struct walk *walk = &games->walk;
    EACH_LANE(lane) {
        games->graph[lane].node = wanted >> lane & 1 ? games->starts[lane] : 0;
        games->graph[lane].is_settled = !group->piece.has_policy;
        games->graph[lane].trail = 0;
        games->direct[lane] =
            (struct direct_game){walk->start, walk->start_sum, -(wanted >> lane & 1)};
    }
}

INLINE uint end_of(const struct work_group *group, const struct walk_games *games, uint lane) {
    const struct direct_game *game = &games->direct[lane];
    return IS_DIRECT(&games->walk)
               ? direct_outcome(group->tables, &games->walk, game->open, game->sum)
               : games->graph[lane].node;
}

/* Takes a step in each game that is not over, and returns whether any of them goes on. */
INLINE bool take_steps(const struct work_group *group, struct walk_games *games,
                       const struct dice_throw rolls[QUAD], ulong choices[QUAD], bool is_halved,
                       const uint coins[QUAD], uint step) {
    if (IS_DIRECT(&games->walk))
        return take_direct_steps(group, &games->walk, games->direct, rolls, choices);
    uint highest = 0;
    EACH_LANE(lane) {
        struct graph_game *game = &games->graph[lane];
        uint coin = stream_coin(coins[lane], step);
        if (LOCAL_TABLES)
            take_local_step(group, &games->walk, game, rolls[lane], &choices[lane], is_halved,
                            coin);
        else if (game->node >= group->ends)
            take_global_step(group, &games->walk, game, rolls[lane], &choices[lane], coin);
        highest = max(highest, game->node);
    }
    return highest >= group->ends;
}

/* Plays the games of the walks that are in step on a quad's dice, until all are over. */
INLINE void play_to_the_end(const struct work_group *group, const struct quad *quad,
                            struct walk_games games[WALKS_IN_STEP], ulong choices[QUAD],
                            bool is_halved) {
    const struct piece *piece = &group->piece;
    uint rolls_per_word = TWO_D6 ? ROLLS_OF_2D6 : piece->dice.batch.rolls;
    uint bits[QUAD] = {0, 0, 0, 0}, coins[QUAD] = {0, 0, 0, 0}, choice_word = 0, next_choice = 0;
    bool has_one_choice = CHOICES && (is_halved || TWO_D6);
    if (has_one_choice)
        draw_choices(quad, 0, is_halved, choices);
#pragma unroll 1
    for (uint word = 0, step = 0; step < piece->dice.max_steps; word++) {
        if (TWO_D6 || piece->dice.count)
            draw_dice(group, quad, word, bits);
#if TWO_D6 && !TRAINING
#pragma unroll
#else
#pragma unroll 1
#endif
        for (uint i = 0; i < rolls_per_word; i++, step++) {
            if (CHOICES && !has_one_choice && step == next_choice) {
                draw_choices(quad, choice_word++, false, choices);
                next_choice += piece->dice.choice_steps;
            }
            if (TRAINING && piece->has_policy && step % 2 == 0)
                draw_words(quad, SEQUENCE_COINS, step / 2, 0, coins);
            struct dice_throw rolls[QUAD] = {{0, 0}, {0, 0}, {0, 0}, {0, 0}};
            bool goes_on = false;
            if (TWO_D6 || !CHOICES || piece->dice.count)
                roll_dice(group, bits, rolls);
            EACH_WALK(w, group) {
                goes_on |= take_steps(group, &games[w], rolls, choices, is_halved, coins, step);
            }
            /* A step through a fixed graph is so cheap that a test after each would not pay. */
            if (!goes_on && (CHOICES || !TWO_D6 || i == 2 || i == 4))
                return;
        }
    }
}

/* Plays the games that are `wanted`. A small graph is first played on the high halves of its
 * choices, and played again in the rare case that the low halves might have changed a pick. */
INLINE void play_games(const struct work_group *group, const struct quad *quad,
                       struct walk_games games[WALKS_IN_STEP], uint wanted) {
    ulong choices[QUAD] = {0, 0, 0, 0};
    if (CHOICES && LOCAL_TABLES && (TWO_D6 || games->walk.doubtful_from)) {
        begin_games(group, games, wanted);
        play_to_the_end(group, quad, games, choices, true);
        uint highest = 0;
        EACH_LANE(lane) {
            highest = max(highest, (uint)(choices[lane] >> 32));
        }
        if (highest >> 16 < games->walk.doubtful_from)
            return;
    }
    EACH_WALK(w, group) {
        begin_games(group, &games[w], wanted);
    }
    play_to_the_end(group, quad, games, choices, false);
}
